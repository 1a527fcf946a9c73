/**
 * A rough tree of HCL or JSON text. Unlike the parser it accepts anything, since secrets must also stay hidden in
 * files that are broken.
 */
export interface Piece {
  /** `literal` is text in a string or heredoc; their other children are the `group`s of interpolations. */
  readonly kind: "word" | "sign" | "comment" | "literal" | "string" | "heredoc" | "group";
  readonly start: number;
  readonly end: number;
  readonly children: readonly Piece[];
}

/** What is nested deeper is one `literal` piece to the end of the text. */
const deepestNesting = 200;

// Names are bounded, since megabytes of letters would overflow the stack of the regular expression engine.
const codeToken =
  /(?<comment>(?:#|\/\/).*|\/\*[^]*?(?:\*\/|$))|<<-?(?<marker>[\p{L}_][\p{L}\p{N}_-]{0,999})\r?\n|(?<word>[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,999})|(?<escaped>\\".*?(?:\\"|(?=\n)|$))|[=!<>]=|=>|\n|\S/gu;
const stringStop = /\\.|\$\$\{|%%\{|[$%]\{|["\n]/g;

export function outline(text: string): Piece {
  return readGroup(text, 0, 0, 0);
}

function piece(kind: Piece["kind"], start: number, end: number, children: readonly Piece[] = []): Piece {
  return { kind, start, end, children };
}

function nextMatch(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

function readGroup(text: string, start: number, from: number, depth: number): Piece {
  if (depth > deepestNesting) return piece("group", start, text.length, [piece("literal", from, text.length)]);
  const children: Piece[] = [];
  for (let token = nextMatch(codeToken, text, from); token;) {
    if (depth > 0 && /^[)\]}]$/.test(token[0])) return piece("group", start, token.index + 1, children);
    const child = readPiece(text, token, depth);
    children.push(child);
    token = nextMatch(codeToken, text, child.end);
  }
  return piece("group", start, text.length, children);
}

function readPiece(text: string, token: RegExpExecArray, depth: number): Piece {
  const start = token.index;
  const end = start + token[0].length;
  const { comment, marker, word, escaped } = token.groups ?? {};
  if (comment !== undefined) return piece("comment", start, end);
  if (word !== undefined) return piece("word", start, end);
  if (marker !== undefined) return readHeredoc(text, start, end, marker, depth);
  // A string inside an interpolation of a JSON string.
  if (escaped !== undefined) {
    return piece("string", start, end, [piece("literal", start + 2, escaped.endsWith('\\"') ? end - 2 : end)]);
  }
  if (token[0] === '"') return readString(text, start, depth);
  return /^[([{]$/.test(token[0]) ? readGroup(text, start, end, depth + 1) : piece("sign", start, end);
}

function readString(text: string, start: number, depth: number): Piece {
  const { children, stop } = readTemplate(text, start + 1, stringStop, (found) => /^["\n]$/.test(found), depth);
  return piece("string", start, text[stop] === '"' ? stop + 1 : stop, children);
}

function readHeredoc(text: string, start: number, from: number, marker: string, depth: number): Piece {
  const stops = new RegExp(String.raw`\$\$\{|%%\{|[$%]\{|^[ \t]*${marker}[ \t]*$`, "gm");
  const { children, stop } = readTemplate(text, from, stops, (found) => found.trim() === marker, depth);
  return piece("heredoc", start, stop < text.length ? text.indexOf(marker, stop) + marker.length : stop, children);
}

function readTemplate(
  text: string,
  from: number,
  stops: RegExp,
  isEnd: (found: string) => boolean,
  depth: number,
): { children: Piece[]; stop: number } {
  const children: Piece[] = [];
  let literalStart = from;
  let found = nextMatch(stops, text, from);
  while (found && !isEnd(found[0])) {
    let next = found.index + found[0].length;
    if (found[0] === "${" || found[0] === "%{") {
      const interpolation = readGroup(text, found.index, next, depth + 1);
      children.push(piece("literal", literalStart, found.index), interpolation);
      literalStart = next = interpolation.end;
    }
    found = nextMatch(stops, text, next);
  }
  const stop = found?.index ?? text.length;
  children.push(piece("literal", literalStart, stop));
  return { children, stop };
}
