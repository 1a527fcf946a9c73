import { concatenate, maySpanLines, type Part } from "../text.js";
import type { Value } from "../value.js";

/** A hole that stands for whole lines, and so for keys or items that we can't see. */
export interface Gap {
  readonly hole: Value;
  /** Where the text before it ends, and where the text after it starts, not counting blank space and comments. */
  readonly from: number;
  readonly to: number;
  /** It adds nothing to a collection that is indented less than this. */
  readonly column: number;
  /** Whether it is missing from the stencil, even as a comment. */
  readonly erased: boolean;
}

/** Partly known text as text that a YAML parser accepts, with a marker for each hole. */
export interface Stencil {
  readonly text: string;
  readonly holes: readonly Value[];
  readonly gaps: readonly Gap[];
}

const marker = /(?:#\ue002)?\ue000(\d+)\ue001/;

export function stencilOf(parts: readonly Part[]): Stencil {
  const holes: Value[] = [];
  const places: (Omit<Gap, "from" | "to"> & { offset: number })[] = [];
  let [text, line] = ["", ""];
  const write = (more: string): void => {
    text += more;
    line = more.includes("\n") ? more.slice(more.lastIndexOf("\n") + 1) : line + more;
  };
  for (const [index, part] of parts.entries()) {
    if (typeof part === "string") {
      write(part);
      continue;
    }
    const next = parts[index + 1] ?? "\n";
    const startsLine = line.trim() === "";
    const name = `\ue000${holes.push(part) - 1}\ue001`;
    if (maySpanLines(part)) {
      places.push({ hole: part, offset: text.length, column: 0, erased: startsLine });
      if (!startsLine) write(name);
    } else if (
      startsLine &&
      (typeof next !== "string" || /^[ \t]*(\r?\n|#|$)/.test(next)) &&
      !endsInKey(parts, index)
    ) {
      places.push({ hole: part, offset: text.length, column: line.length, erased: line === "" });
      // As a comment it disturbs no structure, and inside a block scalar it stays in place.
      if (line !== "") write(`#\ue002${name}`);
    } else {
      write(name);
    }
  }
  return {
    text,
    holes,
    gaps: places.map(({ offset, ...gap }) => ({
      ...gap,
      from: contentEnd(text, offset),
      to: contentStart(text, offset),
    })),
  };
}

/** Whether the line that starts with this hole goes on, after more holes, to other text. */
function endsInKey(parts: readonly Part[], index: number): boolean {
  const next = parts.slice(index, index + 16).find((part) => typeof part === "string");
  return next !== undefined && !/^[ \t]*(\r?\n|#|$)/.test(next);
}

function contentEnd(text: string, offset: number): number {
  let end = offset;
  for (;;) {
    while (end > 0 && /\s/.test(text.charAt(end - 1))) end--;
    const start = text.lastIndexOf("\n", end - 1) + 1;
    const comment = text.slice(start, end).search(/(^|\s)#/);
    if (end === 0 || comment < 0) return end;
    end = start + comment;
  }
}

function contentStart(text: string, offset: number): number {
  const blank = /(?:\s|#.*)*/y;
  blank.lastIndex = offset;
  return offset + (blank.exec(text)?.[0].length ?? 0);
}

/** The hole that this text is, if it is nothing else. */
export function loneHole({ holes }: Stencil, text: string): Value | undefined {
  const match = holes.length > 0 ? marker.exec(text) : null;
  return match?.[0] === text ? holes[Number(match[1])] : undefined;
}

/** The string that this piece of the stencil stands for. `undefined` if it has no hole. */
export function filled({ holes }: Stencil, text: string): Value | undefined {
  if (holes.length === 0 || !marker.test(text)) return undefined;
  return concatenate(
    text.split(marker).map((piece, index) => (index % 2 === 0 ? piece : (holes[Number(piece)] ?? piece))),
  );
}
