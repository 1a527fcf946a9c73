import { topLevelBlocks } from "../../src/parser/blocks.js";
import { linesOf } from "../../src/parser/outline.js";
import { DocumentParser } from "../../src/parser/parse-document.js";

export const fuzzing = { seed: 20_260_101, numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
export const fuzzingTimeout = Math.max(120_000, fuzzing.numRuns * 30);

export function parse(text, name = "main.tf") {
  return new DocumentParser().parse(`/project/${name}`, text);
}

export async function firstResource(text, name = "main.tf") {
  return topLevelBlocks(await parse(text, name), "resource", 2)[0];
}

export function textAt(document, range) {
  const { start, end } = linesOf(document).spanOf(range);
  return document.text.slice(start, end);
}

/** An expression as a compact string that shows its structure. */
export function show(node) {
  const list = (nodes) => nodes.map(show).join(" ");
  switch (node.kind) {
    case "literal":
      return JSON.stringify(node.value);
    case "identifier":
      return node.name;
    case "splat-item":
      return "@";
    case "invalid":
      return "invalid";
    case "attribute":
      return `${show(node.target)}.${node.name}`;
    case "index":
      return `${show(node.target)}[${show(node.key)}]`;
    case "tuple":
      return `[${list(node.items)}]`;
    case "object":
      return `{${node.items.map(({ key, value }) => `${show(key)}=${show(value)}`).join(" ")}}`;
    case "call":
      return `${node.name}(${list(node.args)}${node.expandLast ? "..." : ""})`;
    default: {
      const { kind, operator, ...fields } = node;
      const parts = Object.entries(fields).filter(([name, value]) => name !== "span" && value !== false);
      const shown = parts.flatMap(([, value]) => value).map((part) => (part.kind ? show(part) : part));
      return `(${operator ?? kind} ${shown.join(" ")})`;
    }
  }
}
