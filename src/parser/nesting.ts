import { limits } from "../catalog/limits.js";
import { depthChange, tokenize } from "./lexer.js";
import type { Span } from "./syntax.js";

/** Where a text first nests past the limit, which must be known before the recursive parser sees it. */
export function findExcessNesting(text: string): Span | undefined {
  if (!hasManyOpeners(text)) return undefined;
  let depth = 0;
  for (const token of tokenize(text)) {
    depth = Math.max(depth + depthChange(token), 0);
    if (depth > limits.nesting) return token;
  }
  return undefined;
}

function hasManyOpeners(text: string): boolean {
  const opener = /[[({]/g;
  let count = 0;
  while (count <= limits.nesting && opener.test(text)) count++;
  return count > limits.nesting;
}
