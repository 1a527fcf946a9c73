import type { Expression } from "./syntax.js";

/** A number as a literal, or as `invalid` when a double would change it: Terraform's numbers have 512 bits. */
export function numberExpression(text: string): Expression {
  const value = Number(text);
  const exact =
    Math.abs(value) <= Number.MAX_SAFE_INTEGER &&
    (text === String(value) || digitsOf(text) === digitsOf(String(value)));
  return exact ? { kind: "literal", value } : { kind: "invalid", text };
}

function digitsOf(text: string): string {
  const digits = text.replace(/[eE].*|[-.]/g, "");
  return /[1-9](?:\d*[1-9])?/.exec(digits)?.[0] ?? "";
}
