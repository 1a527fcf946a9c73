import type { Document, Range } from "./document.js";
import { eachToken } from "./lexer.js";
import { rangeOf } from "./outline.js";
import { parsedText, perContent } from "./source.js";
import type { Span } from "./syntax.js";

export interface Comment {
  /** With its markers (`#`, `//`, or the pair around a block comment), and without the line break. */
  readonly text: string;
  readonly span: Span;
  readonly range: Range;
}

/** The comments of a file in native syntax, in order. */
export const commentsIn = perContent((document: Document): readonly Comment[] => {
  if (document.syntax === "json") return [];
  const text = parsedText(document);
  const comments: Comment[] = [];
  for (const { kind, start, end } of eachToken(text)) {
    if (kind !== "comment") continue;
    const span = { start, end };
    comments.push({ text: text.slice(start, end), span, range: rangeOf(document, span) });
  }
  return comments;
});
