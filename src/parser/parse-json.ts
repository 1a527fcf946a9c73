import type { Json } from "../catalog/json.js";
import { limits } from "../catalog/limits.js";
import { type Parsed, tooDeep } from "./fault.js";
import { jsonOf, readJsonTree } from "./json-tree.js";
import { isObject } from "./json-values.js";
import type { Span } from "./syntax.js";

export function parseJson(text: string): Parsed {
  const { keys, tooDeepAt } = survey(text);
  if (tooDeepAt) return { json: {}, faults: [tooDeep(tooDeepAt)], repairedText: "" };
  const quick = parseStrictly(text);
  // JSON.parse keeps only the last of a repeated key.
  if (isObject(quick) && countKeys(quick) === keys) return { json: quick, faults: [] };
  const { root, faults } = readJsonTree(text);
  const json = jsonOf(root);
  if (isObject(json)) return { json, faults };
  const start = root.span?.start ?? 0;
  return { json: {}, faults: [{ message: "the top level must be a JSON object", span: { start, end: start + 1 } }] };
}

function survey(text: string): { keys: number; tooDeepAt?: Span } {
  const closers: string[] = [];
  let keys = 0;
  let inString = false;
  for (let offset = 0; offset < text.length; offset++) {
    const char = text[offset];
    if (inString) {
      if (char === "\\") offset++;
      else inString = char !== '"' && char !== "\n";
    } else if (char === '"') inString = true;
    else if (char === ":") keys++;
    else if (char === "{" || char === "[") closers.push(char === "{" ? "}" : "]");
    else if (char === closers.at(-1)) closers.pop();
    if (closers.length > limits.nesting) return { keys, tooDeepAt: { start: offset, end: offset + 1 } };
  }
  return { keys };
}

function parseStrictly(text: string): Json | undefined {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, "")) as Json;
  } catch {
    return undefined;
  }
}

function countKeys(json: Json): number {
  if (typeof json !== "object" || json === null) return 0;
  const values: readonly Json[] = Object.values(json);
  return values.reduce<number>((sum, value) => sum + countKeys(value), isObject(json) ? values.length : 0);
}
