import { describe, expect, it } from "vitest";
import { fieldOf } from "../../src/values/members.js";
import { identityOf } from "../../src/values/summary.js";
import { scalar } from "../../src/values/value.js";
import { yamlDocuments } from "../../src/values/yaml.js";
import { effects, plain, valueOf } from "./expressions.js";

const open = { "...": "?" };
const heredoc = (text) => valueOf(`<<EOT\n${text}\nEOT\n`);

describe("known text", () => {
  it.each([
    ["", []],
    ["---\n# none\n---\na: 1\n---\n", [{ a: 1 }]],
    ["\ufeffa: 1\r\nb: |\r\n  x\r\n", [{ a: 1, b: "x\n" }]],
    ["a: 1\na: 2", [{ a: 2 }]],
    ["a: &x { b: 1, c: 1 }\nd:\n  <<: *x\n  c: 2", [{ a: { b: 1, c: 1 }, d: { b: 1, c: 2 } }]],
    [
      "[yes, 'yes', 0644, 1.2.3, 10Gi, 0x1F, ~, 2001-01-01]",
      [[true, "yes", 420, "1.2.3", "10Gi", "?", null, "2001-01-01"]],
    ],
    ["kind: A\n---\na: [", [{ kind: "A" }, "?"]],
    ["a: [", undefined],
    ["a: *absent", undefined],
    ["a: &x [*x]", undefined],
    ["[".repeat(5000) + "]".repeat(5000), undefined],
  ])("reads case %#", (text, expected) => {
    expect(yamlDocuments(scalar(text))?.map(plain)).toEqual(expected);
  });

  it("refuses aliases that multiply", () => {
    const levels = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
    expect(yamlDocuments(scalar(["a0: &a0 x", ...levels].join("\n")))).toBeUndefined();
  });
});

describe("text with holes", () => {
  it.each([
    ["kind: X\nname: ${var.x}", { kind: "X", name: "?" }],
    ['name: a-${var.x}\nb: "${var.x}:c"', { name: "a-?", b: "?:c" }],
    ["kind: X\n${var.key}: 1", { kind: "X", ...open }],
    ["kind: X\n${var.lines}", { kind: "X", ...open }],
    ["${var.lines}\nkind: X", { kind: "X", ...open }],
    [
      "kind: X\nmetadata:\n  name: a\n  ${var.lines}\nspec: {}",
      { kind: "X", metadata: { name: "a", ...open }, spec: {} },
    ],
    ["labels:\n  ${indent(2, yamlencode(var.labels))}\nkind: X", { labels: "?", kind: "X" }],
    ["labels:\n  ${indent(2, yamlencode({ a = var.x, b = [1] }))}\nkind: X", { labels: { a: "?", b: [1] }, kind: "X" }],
    ["items:\n  - a\n  ${var.lines}", { items: ["a", "?", "..."] }],
    ["script: |\n  a\n  ${var.x}\n  b", { script: "a\n?\nb\n" }],
    [
      "kind: X\nspec:\n  a: 1\n%{ if var.c ~}\n  b: 2\n%{ endif ~}\n  c: 3",
      { kind: "X", spec: { a: 1, c: 3, ...open }, ...open },
    ],
    [
      "kind: X\nspec:\n  a: 1\n  %{~ if var.c ~}\n  b: 2\n  %{~ endif ~}\n  c: 3",
      { kind: "X", spec: { a: 1, c: 3, ...open }, ...open },
    ],
    ["kind: X\nhosts:\n%{ for host in var.hosts }\n  - ${host}\n%{ endfor }", { kind: "X", hosts: "?", ...open }],
    ["kind: X\nspec:\n  a: 1\n  %{ if var.c }b: 2%{ endif }", { kind: "X", spec: { a: 1, ...open } }],
  ])("%j", (text, expected) => {
    expect(yamlDocuments(heredoc(text))?.map(plain)).toEqual([expected]);
  });

  it.each([
    '"a: ${unknown.a}\\nb: ${known.b}\\nkind: X"',
    'trimspace("kind: X\\nb: ${known.b}\\na: ${unknown.a}\\n")',
    'yamlencode({ a = unknown.a, b = known.b, kind = "X" })',
    'jsonencode({ a = unknown.a, b = known.b, kind = "X" })',
    '"---\\n${yamlencode({ a = unknown.a, b = known.b, kind = "X" })}"',
  ])("keeps each hole of %s to its own field", (text) => {
    const [document] = yamlDocuments(valueOf(text));
    expect(identityOf(fieldOf(document, "a"))).toBe("unknown.a");
    expect(effects(fieldOf(document, "a")).a).toBe("unknown");
    expect(effects(fieldOf(document, "b"))).toEqual({ b: "known" });
    expect(effects(fieldOf(document, "kind")).a).toBeUndefined();
  });

  it("reads encoded documents that were joined", () => {
    const text = 'join("---\\n", [for kind in ["A", "B"] : yamlencode({ kind = kind, n = var.n })])';
    expect(yamlDocuments(valueOf(text)).map(plain)).toEqual([
      { kind: "A", n: "?" },
      { kind: "B", n: "?" },
    ]);
  });

  it("keeps a document that is all a hole", () => {
    expect(yamlDocuments(heredoc("kind: A\n---\n${var.x}")).map(plain)).toEqual([{ kind: "A" }, "?"]);
    expect(yamlDocuments(valueOf("var.x"))).toBeUndefined();
    expect(yamlDocuments(heredoc("${var.x}"))).toBeUndefined();
  });
});
