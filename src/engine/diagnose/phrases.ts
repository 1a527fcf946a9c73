import type { Phrase } from "../../catalog/errors/known-error.js";

/** The most that `...` stands for. Being bounded, it keeps a search linear in the text. */
const longestGap = 250;

/** Text in the form that phrases are looked for in. */
export function searchable(text: string): string {
  return text.toLowerCase().replace(/[\\`]/g, "").replace(/[“”]/g, '"').replace(/[‘’]/g, "'").replace(/\s+/g, " ");
}

const patterns = new WeakMap<readonly Phrase[], RegExp>();

/** Where the first of the phrases starts in searchable text; `Infinity` if none is there. */
export function findPhrase(phrases: readonly Phrase[], text: string): number {
  let pattern = patterns.get(phrases);
  if (!pattern) patterns.set(phrases, (pattern = new RegExp(phrases.map(patternOf).join("|"))));
  return pattern.exec(text)?.index ?? Infinity;
}

/** A line can be broken anywhere, even inside a word, so a space is optional between any two characters. */
function patternOf(phrase: Phrase): string {
  const pieces = searchable(phrase)
    .replaceAll(" ", "")
    .split("...")
    .map((piece) => Array.from(piece, (character) => character.replace(/[$()*+.?[\]^{|}]/, "\\$&")).join(" ?"));
  // `Unauthorized` is not the start of `UnauthorizedOperation`, nor 199 that of 1997.
  return pieces.join(`.{0,${longestGap}}?`) + (/\w$/.test(phrase) ? "(?![a-z\\d])" : "");
}
