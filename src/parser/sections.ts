import { depthChange, eachToken, type TokenKind } from "./lexer.js";
import type { Span } from "./syntax.js";

const topLevelHeader =
  /(?:(?:resource|data|ephemeral|module|provider|variable|output|check)[ \t]+["\w][^\n={]*|(?:locals|terraform|moved|import|removed)[ \t]*)\{/y;

/**
 * Cuts a text with syntax errors into its top-level blocks and arguments, as whole lines.
 * Where a bracket is left open, an unindented header starts the next one.
 */
export function sectionsOf(text: string): Span[] {
  const starts = [0];
  let depth = 0;
  let previous: TokenKind | undefined;
  let lineStart: number | undefined;
  for (const token of eachToken(text)) {
    if (token.kind === "newline") {
      lineStart = token.end;
    } else if (token.kind !== "comment") {
      topLevelHeader.lastIndex = token.start;
      if (token.start === lineStart && topLevelHeader.test(text)) depth = 0;
      // A brace on a line of its own belongs to the header above it.
      const continuesHeader = token.kind === "{" && previous !== "}" && /\s/.test(text.charAt(token.end));
      if (lineStart !== undefined && depth === 0 && !continuesHeader) starts.push(lineStart);
      previous = token.kind;
      // A heredoc that never ends has taken the newline of its first line.
      lineStart = token.kind === "template-end" && text[token.end - 1] === "\n" ? token.end : undefined;
      depth = Math.max(depth + depthChange(token), 0);
    }
  }
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? text.length }));
}
