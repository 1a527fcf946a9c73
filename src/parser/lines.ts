import type { Range } from "./document.js";
import type { Span } from "./syntax.js";

/** Converts between offsets into a text and lines and columns. A BOM has an offset but no column. */
export class Lines {
  private readonly starts: number[];

  constructor(private readonly text: string) {
    this.starts = [text.startsWith("\uFEFF") ? 1 : 0];
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.starts.push(at + 1);
  }

  rangeOf({ start, end }: Span): Range {
    const line = this.lineAt(start);
    const endLine = this.lineAt(end);
    return { line, column: this.columnAt(line, start), endLine, endColumn: this.columnAt(endLine, end) };
  }

  spanOf({ line, column, endLine, endColumn }: Range): Span {
    return { start: this.startOf(line) + column - 1, end: this.startOf(endLine) + endColumn - 1 };
  }

  /** A line without its line break. */
  lineSpan(line: number): Span {
    const start = this.startOf(line);
    const end = (this.starts[line] ?? this.text.length + 1) - 1;
    return { start, end: end > start && this.text[end - 1] === "\r" ? end - 1 : end };
  }

  lineAt(offset: number): number {
    let low = 1;
    let high = this.starts.length;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.startOf(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  private startOf(line: number): number {
    return this.starts[line - 1] ?? this.text.length;
  }

  private columnAt(line: number, offset: number): number {
    return Math.max(offset - this.startOf(line), 0) + 1;
  }
}
