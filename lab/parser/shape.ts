// Brings our syntax trees and HashiCorp's into one form, in which equal meaning is deep equality.
import type { DynamicBlocks, Expression } from "../../src/parser/syntax.js";

export type Shape = string | number | boolean | null | readonly Shape[];

/** A node as `getExpressionAst` returns it. */
export interface HclNode {
  readonly type: string;
  readonly children: readonly HclNode[];
  readonly meta?: {
    readonly type?: string;
    readonly value?: string;
    readonly name?: string;
    readonly operator?: string;
    readonly expandedFinalArgument?: boolean;
    readonly keyVar?: string;
    readonly valVar?: string;
    readonly groupedValue?: boolean;
    readonly traversal?: readonly { readonly type: string; readonly segment?: string }[];
  };
}

const operators: Readonly<Record<string, string>> = {
  logicalOr: "||",
  logicalAnd: "&&",
  logicalNot: "!",
  equal: "==",
  notEqual: "!=",
  greaterThan: ">",
  greaterThanOrEqual: ">=",
  lessThan: "<",
  lessThanOrEqual: "<=",
  add: "+",
  subtract: "-",
  multiply: "*",
  divide: "/",
  modulo: "%",
  negate: "-",
};

const inexact = ["inexact number"];

/** HashiCorp's tree holds text undecoded and no bare keys, so the "structure" leaves both out. */
export function ourShape(node: Expression | DynamicBlocks, detail: "value" | "structure"): Shape {
  const of = (child: Expression | DynamicBlocks): Shape => ourShape(child, detail);
  switch (node.kind) {
    case "literal":
      return detail === "structure" && typeof node.value === "string" ? "" : node.value;
    case "invalid":
      return /^-?[\d.]+(e[+-]?\d+)?$/i.test(node.text) ? inexact : ["invalid", node.text];
    case "template":
      return template(node.parts.map(of));
    case "template-join":
      return template([["join", of(node.items)]]);
    case "identifier":
      return ["name", node.name];
    case "attribute":
      return ["attribute", of(node.target), node.name];
    case "index":
      return index(of(node.target), of(node.key));
    case "splat":
      return ["splat", of(node.target), of(node.each)];
    case "splat-item":
      return ["item"];
    case "parentheses":
      return ["parentheses", of(node.inner)];
    case "call":
      return ["call", node.name, node.expandLast, ...node.args.map(of)];
    case "tuple":
      return ["tuple", ...node.items.map(of)];
    case "object": {
      const items = node.items.map(({ key, value }) => [of(key), of(value)] as const);
      if (detail === "structure") return object(items);
      const byKey = new Map(items.map(([key, value]) => [JSON.stringify(template([key])), value]));
      return ["object", ...[...byKey].sort(([a], [b]) => (a < b ? -1 : 1))];
    }
    case "conditional":
      return ["if", of(node.condition), of(node.whenTrue), of(node.whenFalse)];
    case "binary":
      return [node.operator, of(node.left), of(node.right)];
    case "unary":
      return unary(node.operator, of(node.operand));
    case "for": {
      const parts = [node.collection, node.key, node.value, node.condition].filter((part) => part !== undefined);
      return ["for", node.keyName ?? "", node.valueName, node.grouped, ...parts.map(of)];
    }
    case "dynamic":
      return ["dynamic", node.iterator, of(node.collection), of(node.content)];
  }
}

export function hclShape({ type, children, meta = {} }: HclNode): Shape {
  if (type === "object") {
    // A key comes wrapped, and the wrapper of a bare name is empty.
    const shapes = children.map((child, at) => (at % 2 ? child : child.children[0])).map((n) => (n ? hclShape(n) : ""));
    return object(shapes.flatMap((key, at) => (at % 2 ? [] : [[key, shapes[at + 1] ?? null] as const])));
  }
  const parts = children.map(hclShape);
  const [first = null] = parts;
  const operator = operators[meta.operator ?? ""] ?? "unknown operator";
  switch (type) {
    case "literalValue":
      return meta.type === "string" ? "" : literal(meta.value ?? "");
    case "template":
      return template(parts);
    case "templateWrap":
      return first;
    case "templateJoin":
      return template([["join", first]]);
    case "scopeTraversal":
      return traverse(["name", meta.traversal?.[0]?.segment ?? ""], meta.traversal?.slice(1));
    case "relativeTraversal":
      return traverse(first, meta.traversal);
    case "function":
      return ["call", meta.name ?? "", meta.expandedFinalArgument ?? false, ...parts];
    case "conditional":
      return ["if", ...parts];
    case "binaryOp":
      return [operator, ...parts];
    case "unaryOp":
      return unary(operator, first);
    case "for":
      return ["for", meta.keyVar ?? "", meta.valVar ?? "", meta.groupedValue ?? false, ...parts];
    case "index":
      return index(first, parts[1] ?? null);
    case "":
      return parts.length === 0 ? ["item"] : ["parentheses", first];
    default:
      return [type, ...parts];
  }
}

function traverse(start: Shape, steps: NonNullable<HclNode["meta"]>["traversal"] = []): Shape {
  return steps.reduce<Shape>(
    (target, { type, segment = "" }) =>
      type === "nameTraversal"
        ? ["attribute", target, segment]
        : index(target, /^\d/.test(segment) ? literal(segment) : ""),
    start,
  );
}

/** HashiCorp's tree leaves out a key that is a bool or null. */
function index(target: Shape, key: Shape): Shape {
  return ["index", target, typeof key === "boolean" || key === null ? "" : key];
}

function literal(text: string): Shape {
  if (!/^\d/.test(text)) return JSON.parse(text) as Shape;
  return Number(text) > Number.MAX_SAFE_INTEGER ? inexact : Number(text);
}

function unary(operator: string, operand: Shape): Shape {
  if (operator === "-" && typeof operand === "number") return 0 - operand;
  return operator === "!" && typeof operand === "boolean" ? !operand : [operator, operand];
}

function object(items: readonly (readonly [Shape, Shape])[]): Shape {
  const isComputed = (key: Shape): boolean => Array.isArray(key) && key[0] !== "attribute";
  return ["object", ...items.map(([key, value]) => [isComputed(key) ? key : "", value])];
}

/** Flattens inner templates and joins text. Inside a template, `c ? a : b` and `%{ if c }` mean the same. */
function template(parts: readonly Shape[]): Shape {
  const flat: Shape[] = [];
  for (const part of parts.flatMap(templateParts)) {
    const last = flat.at(-1);
    if (typeof part === "string" && typeof last === "string") flat[flat.length - 1] = last + part;
    else if (part !== "") flat.push(part);
  }
  return flat.every((part) => typeof part === "string") ? flat.join("") : ["template", ...flat];
}

function templateParts(part: Shape): readonly Shape[] {
  if (typeof part !== "object" || part === null) return [String(part)];
  const [kind, condition = null, ...branches] = part;
  if (kind === "template") return part.slice(1);
  return [kind === "if" ? ["if", condition, ...branches.map((branch) => template([branch]))] : part];
}
