/** What moves a terminal's cursor, reorders or breaks a line, or is no character at all. */
const unprintable = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufeff\ufffe\uffff]/gu;

/** GitHub runs a line that starts with `::`. It, Azure Pipelines and TeamCity also run `##[` and the like anywhere. */
const commandStart = /:(?=:)(?<=^[^\S\n]*:)|#(?=#\w*\[)/gm;

/** Text from input as one harmless line. The escapes are also valid in a JSON string. */
export function printable(text: string): string {
  return text.replace(unprintable, escapeCharacter);
}

/** Like `printable`, for text whose line breaks are meant. */
export function printableLines(text: string): string[] {
  return text.split(/\r?\n/).map(printable);
}

/** Finished output that no CI runner can take for a command. */
export function withoutCiCommands(output: string): string {
  return output.replace(commandStart, escapeCharacter);
}

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
