import { describe, expect, it } from "vitest";
import { parseExpression } from "../../src/parser/expression.js";
import { evaluate } from "../../src/values/expression/evaluate.js";
import { symbolicEntry } from "../../src/values/expression/iteration.js";
import { through } from "../../src/values/origins.js";
import { identityOf } from "../../src/values/summary.js";
import { readableText } from "../../src/values/text.js";
import { effects, environmentWith, plain, valueOf } from "./expressions.js";

describe("values", () => {
  it.each([
    ['true ? 1 : "a"', "1"],
    ["true ? 1 : var.x", "?"],
    ['true ? { a = 1, b = "x" } : {}', { a: "1", b: "x" }],
    ['true ? ["b", "a"] : toset(["c"])', ["a", "b"]],
    ["true ? 1 : [][0]", 1],
    ['var.c ? "a" : "a"', "a"],
    ['var.c ? { kind = "X", n = 1 } : { kind = "X", n = 2 }', { kind: "X", n: "?" }],
    ['var.c ? { kind = "X", n = "1" } : { kind = "X" }', { kind: "X", "...": "?" }],
    ['var.c ? ["a", "b"] : ["a", "c"]', ["a", "?"]],
    ['1 == "1"', false],
    ['tolist(["a"]) == ["a"]', false],
    ["tolist([]) == tolist([])", "?"],
    ['"${var.x}-a" == ""', false],
    ["false && var.x", false],
    ["true && var.x", "?"],
    ['"2" * 1.5', 3],
    ["0.1 + 0.2", "?"],
    ["1 / 3", "?"],
    ["9007199254740991 + 2", "?"],
    ['"a-${var.x}-${1}"', "a-?-1"],
    ['"%{ for x in [1, 2] }${x},%{ endfor }"', "1,2,"],
    ["[for k, v in { b = 1, a = 2 } : k]", ["a", "b"]],
    ['{ for i, x in ["a", "b", "a"] : x => i... }', { a: [0, 2], b: [1] }],
    ['{ for x in ["a", "a"] : x => 1 }', "!"],
    ["[for x in [1, 2] : x if x == 1 || var.c]", [1, 2, "..."]],
    ['{ for x in ["a", "b"] : x => 1 if x == "a" || var.c }', { a: 1, "...": "?" }],
    ["{ (var.key) = 1, a = 2 }", { a: 2, "...": "?" }],
    ["{ a = 2, (var.key) = 1 }", { a: "?", "...": "?" }],
    ["{ __proto__ = 1 }.__proto__", 1],
    ["{}.constructor", "!"],
    ["null[*]", []],
    ["cluster[0].name", "main"],
    ['try(cluster[0].name, "none")', "?"],
    ['try({ a = {}.b }, "fallback")', "fallback"],
    ["can(var.x.y)", "?"],
    ["can({}.a)", false],
  ])("%s", (text, expected) => {
    expect(plain(valueOf(text))).toEqual(expected);
  });
});

describe("origins", () => {
  const [known, maybe, unknown] = ["known", "maybe-unknown", "unknown"];

  it.each([
    ["{ a = known.x, b = unknown.y }.a", { x: known }],
    ['known.c == "c" ? unknown.x : unknown.y', { c: known, x: unknown }],
    ["var.c ? unknown.x : var.y", { c: known, x: maybe, y: known }],
    ["var.c ? unknown.x : unknown.y", { c: known, x: unknown, y: unknown }],
    ['unknown.c ? "a" : "a"', { c: unknown }],
    ["(var.c ? { a = known.x, b = unknown.y } : null).a", { c: known, x: known }],
    ["try(var.x, unknown.y)", { x: known, y: maybe }],
    ["try(unknown.x, unknown.y)", { x: unknown }],
    ["try({ a = 1, b = unknown.y }, {}).a", { y: unknown }],
    ["coalesce(var.x, unknown.y)", { x: known, y: maybe }],
    ['coalesce("", unknown.y)', { y: unknown }],
    ["one(cluster[*].endpoint)", { endpoint: unknown }],
    ['join("", cluster[*].id)', { id: unknown }],
    ['element(concat(cluster[*].id, [""]), 0)', { id: maybe }],
    ["flatten(compact(toset(values(cluster)[*].id)))", { id: unknown }],
    ["[for x in var.list : { a = unknown.a, b = x }][0].b", { list: known }],
    ["merge({ a = known.x }, unknown.y).a", { x: known, y: unknown }],
    ["length([unknown.x])", {}],
    ["sha256(unknown.x)", { x: unknown }],
    ["transpose({ a = [unknown.x] })", { x: maybe }],
    ["unknown.x != null", { x: maybe }],
    ['yamldecode("a: 1\\nb: ${unknown.x}").a', { x: unknown }],
  ])("%s", (text, expected) => {
    expect(effects(valueOf(text))).toEqual(expected);
  });

  it("keeps the way to a hole", () => {
    const step = { label: "local.text", site: undefined };
    const [, hole] = readableText(through(valueOf('"a${unknown.x}"'), [step]));
    expect(hole.origins[0].via).toEqual([step]);
  });

  it.each([
    ['known.a == "a" ? 1 : (known.b == "b" ? 2 : 3)', ["a"]],
    ['[for x in [1] : x if known.a != ""]', ["a"]],
    ["{ a = 1 }[known.a]", ["a"]],
    ["lookup({}, known.a, 1)", ["a"]],
    ['coalesce(known.a, "b")', ["a"]],
    ['coalesce("", known.a)', []],
  ])("notes what chooses in %s", (text, expected) => {
    const choices = [];
    valueOf(text, { choices });
    expect(choices).toEqual(expected);
  });
});

describe("identity", () => {
  const identity = (text) => identityOf(valueOf(text));

  it.each([
    ['"${var.x}-a"', 'format("%s-a", var.x)'],
    ['"${var.x}-a"', 'join("-", [var.x, "a"])'],
    ['"${"${var.x}-"}a"', '"${var.x}-a"'],
    ["tostring(var.x)", "var.x"],
    ['try(var.x, "a")', "var.x"],
    ['var.x["a"]', "var.x.a"],
    ["1", '"1"'],
    ["sha1(var.x)", "sha1(var.x)"],
    ["base64decode(base64encode(var.x))", "var.x"],
  ])("%s is %s", (left, right) => {
    expect(identity(left)).toBe(identity(right));
  });

  it.each([
    ["uuid()", "uuid()"],
    ["sha1(var.x)", "sha1(var.y)"],
    ["null", '"null"'],
    ['["a,b"]', '["a", "b"]'],
    ['var.a ? "x" : "y"', 'var.b ? "x" : "y"'],
    ["[for x in [1] : x if var.a]", "[for x in [1] : x if var.b]"],
    ['{ a = "x", b = "y" }[var.a]', '{ a = "x", b = "y" }[var.b]'],
  ])("%s may not be %s", (left, right) => {
    expect(identity(left)).not.toBe(identity(right));
  });

  it("gives two blocks over one collection the same entry", () => {
    const [first, second] = [symbolicEntry(valueOf("toset(var.x)")), symbolicEntry(valueOf("toset(var.x)"))];
    expect(identityOf(first.key)).toBe(identityOf(second.value));
    expect(identityOf(first.key)).not.toBe(identityOf(symbolicEntry(valueOf("toset(var.y)")).key));
  });
});

describe("laziness", () => {
  it.each([
    "{ a = 1, b = trap }.a",
    "merge({ b = trap }, { a = 1 }).a",
    'lookup({ a = 1, b = trap }, "a", 0)',
    "{ for k, v in { a = 1, b = trap } : k => v }.a",
    "length(keys({ b = trap }))",
    'tonumber(true ? "1" : trap)',
  ])("%s reads nothing else", (text) => {
    expect(plain(valueOf(text))).toBe(1);
  });
});

describe("dynamic blocks", () => {
  const blocks = (collection) => {
    const content = parseExpression("{ name = it.value }");
    const dynamic = { kind: "dynamic", collection: parseExpression(collection), iterator: "it", content };
    return plain(evaluate({ kind: "tuple", items: [dynamic, parseExpression("{}")] }, environmentWith()));
  };

  it.each([
    ['["a", "b"]', [{ name: "a" }, { name: "b" }, {}]],
    ["[]", [{}]],
    ["var.x", [{ name: "?" }, {}, "..."]],
    ['var.c ? ["a"] : []', [{ name: "a" }, {}, "..."]],
  ])("over %s", (collection, expected) => {
    expect(blocks(collection)).toEqual(expected);
  });
});
