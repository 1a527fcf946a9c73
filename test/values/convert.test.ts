import { expect, it } from "vitest";
import { parseExpression } from "../../src/parser/expression.js";
import { convertTo } from "../../src/values/convert.js";
import { fromJson } from "../../src/values/from-json.js";
import { fieldOf } from "../../src/values/members.js";
import { effects, environmentWith, plain, valueOf } from "./expressions.js";

const converted = (text, type) => convertTo(valueOf(text), parseExpression(type), environmentWith());

it.each([
  ["1", "string", "1"],
  ['"true"', "bool", true],
  ['"x"', "number", "?"],
  ["[1]", "string", "?"],
  ["null", "list(string)", null],
  ["[10, 9, 9]", "set(string)", ["10", "9"]],
  ['[1, "a"]', "list(any)", ["1", "a"]],
  ['{ a = 1, b = "x" }', '"map"', { a: "1", b: "x" }],
  ["[1]", '"list"', [1]],
  ['[1, "2"]', "tuple([string, number])", ["1", 2]],
  [
    "{ a = 1, extra = 2 }",
    "object({ a = string, b = optional(string), c = optional(number, 3) })",
    { a: "1", b: null, c: 3 },
  ],
  ["{ a = null }", "object({ a = optional(object({ b = optional(bool, true) }), {}) })", { a: { b: true } }],
  ["{}", "object({ a = string })", { a: "?" }],
  ["merge(var.x, { a = 1 })", "object({ a = number, b = optional(number, 2) })", { a: 1, b: "?" }],
  ["concat([1], var.x)", "list(string)", ["1", "?", "..."]],
])("%s as %s", (text, type, expected) => {
  expect(plain(converted(text, type))).toEqual(expected);
});

it("converts only the field that is read, and keeps its origins", () => {
  expect(effects(fieldOf(converted("{ a = unknown.x, b = trap }", "map(string)"), "a"))).toEqual({ x: "unknown" });
});

it("reads JSON, but not a number that was rounded", () => {
  expect(plain(fromJson(JSON.parse('{"a": [1, null], "b": 12345678901234567890}')))).toEqual({ a: [1, null], b: "?" });
});
