/** Whether Terraform's output, whose lines are wrapped, contains the message. `...` in it stands for anything. */
export function mentions(output: string, message: string): boolean {
  const text = oneLine(output);
  let from = 0;
  for (const part of oneLine(message).split("...")) {
    const index = text.indexOf(part.trim(), from);
    if (index < 0) return false;
    from = index + part.trim().length;
  }
  return true;
}

/** The error that a finding's `failure` quotes, which may itself hold quotes. */
export function quotedError(failure: string): string | undefined {
  return /"(.+)"/.exec(failure)?.[1];
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}
