import type { DynamicBlocks, Expression } from "./syntax.js";

/** Reads a `dynamic` block from its members. */
export function dynamicBlocks(type: string, member: (name: string) => Expression | undefined): DynamicBlocks {
  const iterator = member("iterator");
  const content = member("content");
  const body = content?.kind === "tuple" ? content.items[0] : content;
  return {
    kind: "dynamic",
    collection: member("for_each") ?? { kind: "invalid", text: "" },
    iterator: (iterator && nameIn(iterator)) ?? type,
    content: body?.kind === "object" ? body : { kind: "object", items: [] },
  };
}

/** The blocks of one type, after whatever else the body holds under that name. */
export function withBlocks(value: Expression | undefined, blocks: readonly (Expression | DynamicBlocks)[]): Expression {
  if (!value) return { kind: "tuple", items: blocks };
  if (blocks.length === 0) return value;
  if (value.kind === "tuple") return { kind: "tuple", items: [...value.items, ...blocks] };
  if (value.kind === "object") return { kind: "tuple", items: [value, ...blocks] };
  return { kind: "call", name: "concat", args: [value, { kind: "tuple", items: blocks }], expandLast: false };
}

function nameIn(iterator: Expression): string | undefined {
  if (iterator.kind === "identifier") return iterator.name;
  return iterator.kind === "literal" && typeof iterator.value === "string" ? iterator.value : undefined;
}
