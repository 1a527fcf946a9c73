/** A regular expression in Go's syntax, as one that JavaScript matches in the same way and in bounded time. */
export interface Pattern {
  readonly source: string;
  readonly ignoreCase: boolean;
  /** The name of each capture group, or "" for one without. */
  readonly groups: readonly string[];
  /** Backtracking takes longer with each of these. */
  readonly repeats: number;
  readonly branches: number;
}

const maxSteps = 1e9;
const token = /\(\?P?<\w+>|\(\?:|\[\^?(?:\\.|[^\\[\]])+\]|\\.|(?:[*+?]|\{\d{1,3}(?:,\d{0,3})?\})\??|./gsu;
const space = "\\t\\n\\f\\r ";

function literal(character: string): string {
  return `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`;
}

function escaped(character: string, inClass: boolean): string | undefined {
  if (/[dDwWnrtf]/.test(character)) return `\\${character}`;
  if (character === "s") return inClass ? space : `[${space}]`;
  if (/[ -/:-@[-`{-~]/.test(character)) return literal(character);
  return inClass ? undefined : { S: `[^${space}]`, b: "\\b", A: "^", z: "$" }[character];
}

function characterClass(text: string): string | undefined {
  if (text === "[^]" || /\\s-[^\]]|-\\s/.test(text)) return undefined;
  const pieces = text.split(/(\\.)/s).map((piece) => (piece.startsWith("\\") ? escaped(piece.slice(1), true) : piece));
  return pieces.includes(undefined) ? undefined : pieces.join("");
}

function atom(text: string, flags: string): string | undefined {
  if (text.startsWith("\\")) return text.length === 2 ? escaped(text.slice(1), false) : undefined;
  if (text.startsWith("[")) return text.length > 1 ? characterClass(text) : undefined;
  if (text === ".") return flags.includes("s") ? "[^]" : "[^\\n]";
  if (text === "^") return flags.includes("m") ? "(?<![^\\n])" : "^";
  if (text === "$") return flags.includes("m") ? "(?![^\\n])" : "$";
  return text === "{" ? undefined : literal(text);
}

/** `undefined` for a pattern that is invalid, that the two may read differently, or that repeats a group. */
export function translate(pattern: string): Pattern | undefined {
  const [prefix = "", flags = ""] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  const groups: string[] = [];
  /** For each open group, whether it certainly consumes a character: the two differ on an empty optional group. */
  const consuming: { sure: number; branches: boolean }[] = [];
  let [source, previous, repeats, branches, closedConsumes] = ["", "", 0, 1, false];
  for (const [text] of pattern.slice(prefix.length).matchAll(token)) {
    const group = consuming.at(-1) ?? { sure: 0, branches: false };
    let piece: string | undefined = text;
    if (text.startsWith("(")) {
      if (text !== "(?:") groups.push(text.replace(/^\((\?P?<)?|>$/g, ""));
      consuming.push({ sure: 0, branches: false });
      piece = text === "(?:" ? text : "(";
    } else if (text === ")") {
      closedConsumes = group.sure > 0 && !group.branches;
      consuming.pop();
    } else if (text === "|") {
      group.branches = true;
      branches *= 2;
    } else if (/^[*+?]|^\{./.test(text)) {
      const optional = text.startsWith("?");
      if (previous.startsWith("(") || (previous === ")" && !(optional && closedConsumes))) return undefined;
      if (optional) branches *= 2;
      else if (!/^\{\d+\}/.test(text)) repeats++;
      if (previous !== ")" && !text.startsWith("+")) group.sure--;
    } else {
      piece = atom(text, flags);
      if (!/^(\^|\$|\\[bAz])$/.test(text)) group.sure++;
    }
    if (piece === undefined) return undefined;
    source += piece;
    previous = text;
  }
  return { source, ignoreCase: flags.includes("i"), groups, repeats, branches };
}

/** The matches that Go finds. `undefined` if looking for them could take long. */
export function matchesOf(
  { source, ignoreCase, repeats, branches }: Pattern,
  text: string,
): RegExpExecArray[] | undefined {
  if (stepsFor(text.length, repeats) * branches * (source.length + 1) > maxSteps) return undefined;
  if (ignoreCase && !/^[\t-~]*$/.test(text)) return undefined;
  let expression: RegExp;
  try {
    expression = new RegExp(source, ignoreCase ? "giu" : "gu");
  } catch {
    return undefined;
  }
  const matches: RegExpExecArray[] = [];
  let end = -1;
  for (const match of text.matchAll(expression)) {
    // Go skips an empty match that touches the one before.
    if (match[0] !== "" || match.index !== end) matches.push(match);
    end = match.index + match[0].length;
  }
  return matches;
}

/** The ways to choose where a match starts and where each repeat ends. */
function stepsFor(length: number, repeats: number): number {
  let ways = 1;
  for (let chosen = 1; chosen <= repeats + 1; chosen++) ways = (ways * (length + chosen)) / chosen;
  return ways;
}
