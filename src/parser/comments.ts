import type { Document, Range } from "./document.js";
import { tokenize } from "./lexer.js";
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
  return tokenize(text)
    .filter((token) => token.kind === "comment")
    .map(({ start, end }) => ({
      text: text.slice(start, end),
      span: { start, end },
      range: rangeOf(document, { start, end }),
    }));
});
