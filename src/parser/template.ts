import type { Expression, ForExpression } from "./syntax.js";
import { decodeLines, decodeQuoted, removeIndentation } from "./template-text.js";
import { NotAnExpression, type TokenStream } from "./token-stream.js";

export type ForHeader = Pick<ForExpression, "keyName" | "valueName" | "collection">;

/** What a template needs from the expression parser. */
export interface CodeReader {
  expression(): Expression;
  /** Reads `k, v in collection`. */
  forHeader(): ForHeader;
}

type Sequence =
  | { readonly kind: "value" | "if"; readonly expression: Expression }
  | { readonly kind: "for"; readonly header: ForHeader }
  | { readonly kind: "else" | "endif" | "endfor" };

type Piece = string | Sequence;

/** Reads a template up to, but not including, its end. */
export function readTemplate(stream: TokenStream, code: CodeReader, style: "quoted" | "bare" | "indented"): Expression {
  const pieces = readPieces(stream, code, style === "quoted");
  const [first] = pieces;
  if (pieces.length === 1 && typeof first === "object" && first.kind === "value") return first.expression;
  if (style === "indented") removeIndentation(pieces);
  const { body, closer } = readBody(stream, pieces.values());
  if (closer) throw new NotAnExpression();
  return body;
}

function readPieces(stream: TokenStream, code: CodeReader, quoted: boolean): Piece[] {
  const pieces: Piece[] = [];
  let stripNext = false;
  while (stream.peek() && !stream.at("template-end")) {
    const token = stream.next();
    const text = stream.textOf(token);
    if (token.kind === "text") {
      for (const line of quoted ? [decodeQuoted(text)] : decodeLines(text)) {
        pieces.push(stripNext ? line.trimStart() : line);
        stripNext = false;
      }
      continue;
    }
    if (token.kind !== "${" && token.kind !== "%{") throw new NotAnExpression();
    const previous = pieces.at(-1);
    if (text.endsWith("~") && typeof previous === "string") pieces[pieces.length - 1] = previous.trimEnd();
    stripNext = stream.withNewlines(false, () => {
      pieces.push(token.kind === "${" ? { kind: "value", expression: code.expression() } : readDirective(stream, code));
      return stream.expect("sequence-end").startsWith("~");
    });
  }
  return pieces;
}

function readDirective(stream: TokenStream, code: CodeReader): Sequence {
  const kind = stream.expect("name");
  if (kind === "if") return { kind, expression: code.expression() };
  if (kind === "for") return { kind, header: code.forHeader() };
  if (kind === "else" || kind === "endif" || kind === "endfor") return { kind };
  throw new NotAnExpression();
}

/** Takes pieces up to the directive that closes the body, or to the end. */
function readBody(stream: TokenStream, pieces: Iterator<Piece>): { body: Expression; closer?: Sequence["kind"] } {
  const parts: Expression[] = [];
  const inner = (): ReturnType<typeof readBody> => stream.nested(() => readBody(stream, pieces));
  for (let next = pieces.next(); !next.done; next = pieces.next()) {
    const piece = next.value;
    if (typeof piece === "string") {
      appendText(parts, piece);
    } else if (piece.kind === "value") {
      parts.push(piece.expression);
    } else if (piece.kind === "if") {
      const whenTrue = inner();
      const whenFalse = whenTrue.closer === "else" ? inner() : { body: join([]), closer: whenTrue.closer };
      if (whenFalse.closer !== "endif") throw new NotAnExpression();
      const branches = { whenTrue: whenTrue.body, whenFalse: whenFalse.body };
      parts.push({ kind: "conditional", condition: piece.expression, ...branches });
    } else if (piece.kind === "for") {
      const { body, closer } = inner();
      if (closer !== "endfor") throw new NotAnExpression();
      parts.push({ kind: "template-join", items: { kind: "for", ...piece.header, value: body, grouped: false } });
    } else {
      return { body: join(parts), closer: piece.kind };
    }
  }
  return { body: join(parts) };
}

function appendText(parts: Expression[], text: string): void {
  const last = parts.at(-1);
  if (last && isText(last)) parts[parts.length - 1] = { kind: "literal", value: last.value + text };
  else if (text !== "") parts.push({ kind: "literal", value: text });
}

function join(parts: readonly Expression[]): Expression {
  if (!parts.every(isText)) return { kind: "template", parts };
  return { kind: "literal", value: parts.map((part) => part.value).join("") };
}

function isText(expression: Expression): expression is { kind: "literal"; value: string } {
  return expression.kind === "literal" && typeof expression.value === "string";
}
