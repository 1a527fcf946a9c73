import { describe, expect, test } from "vitest";
import { nestedBlocks, syntheticDocument, topLevelBlocks } from "../../src/parser/blocks.js";
import { commentsIn } from "../../src/parser/comments.js";
import { locate } from "../../src/parser/locate.js";
import { outlineAt } from "../../src/parser/outline.js";
import { firstResource, parse, textAt } from "./support.js";

const located = ({ site }, steps) => textAt(site.document, locate(site, steps));

describe("in native syntax", () => {
  const text = `# resource "a" "b" { name = "comment" }
locals {
  decoy = <<EOT
resource "a" "b" {
  name = "heredoc"
}
EOT
}
resource a /* label */ "b" { # header
  name = "real" # trailing
  dynamic "set" {
    for_each = all
    content { value = made }
  }
  set { value = first }
  set { value = second }
  list = [zero, { "k" = ({ deep = 1 }) }]
  call = merge({ a = 1 })
}
`;

  test.each([
    [[], 'resource a /* label */ "b"'],
    [["absent", "name"], 'resource a /* label */ "b"'],
    [["name"], '"real"'],
    [["set"], 'dynamic "set"'],
    [["set", "value"], "made"],
    [["set", 0, "value"], "made"],
    [["set", 2, "value"], "second"],
    [["set", 9, "value"], "made"],
    [["dynamic", "set", 0, "for_each"], "all"],
    [["list", 0], "zero"],
    [["list", 1, "k", "deep", "further"], "1"],
    [["list", 2], '[zero, { "k" = ({ deep = 1 }) }]'],
    [["call", "a"], "merge({ a = 1 })"],
  ])("steps %j lead to %s", async (steps, expected) => {
    expect(located(await firstResource(text), steps)).toBe(expected);
  });

  test("a static block is found behind a dynamic one", async () => {
    const blocks = nestedBlocks((await firstResource(text)).body, "set");
    expect(blocks.map(({ body }) => located(body.get("value")))).toEqual(["first", "second"]);
  });

  test("a path through `dynamic` counts the dynamic blocks", async () => {
    const document = await parse('a {\n dynamic "b" { for_each = one }\n dynamic "b" { for_each = two }\n}');
    expect(located({ site: { document, path: ["a", 0, "dynamic", "b", 0, "for_each"] } })).toBe("one");
  });

  test("an argument named content is told from the content of its dynamic block", async () => {
    const { site } = await firstResource('resource "a" "b" {\n dynamic "part" {\n content { content = c }\n}\n}');
    expect(located({ site }, ["part", "content"])).toBe("c");
    expect(located({ site }, ["dynamic", "part", 0, "content"])).toBe("content");
  });

  test("the outline has the braces and children of a block", async () => {
    const block = outlineAt((await firstResource(text)).site);
    expect([block.openBrace, block.closeBrace]).toEqual([text.indexOf("{ # header"), text.lastIndexOf("}")]);
    expect(block.children.map((node) => node.name ?? node.type).join()).toBe("name,dynamic,set,set,list,call");
  });

  test("repeated blocks are told apart, also after a block was dropped", async () => {
    const document = await parse('provider "a" {}\nprovider "a" {\n  b {{\n}\nprovider "b" {}\nprovider "a" {}\n');
    expect(topLevelBlocks(document, "provider", 1).map(({ site }) => locate(site).line)).toEqual([1, 6, 5]);
  });

  test("columns count UTF-16 units, but no BOM and no carriage return", async () => {
    const { site } = await firstResource('\uFEFFresource "a" "b" {\r\n\t/* é😀 */ c = d\r\n}\r\n');
    expect(locate(site)).toEqual({ line: 1, column: 1, endLine: 1, endColumn: 17 });
    expect(locate(site, ["c"])).toEqual({ line: 2, column: 16, endLine: 2, endColumn: 17 });
  });
});

test.each([
  ["main.tf", 'provider "helm" {\n  kubernetes {\n    host = "h"\n  }\n}', 'provider "helm"'],
  ["main.tf", 'provider "helm" {\n  kubernetes = {\n    host = "h"\n  }\n}', 'provider "helm"'],
  ["main.tf.json", '{"provider": {"helm": {"kubernetes": {"host": "h"}}}}', '"helm"'],
  ["main.tf.json", '{"provider": [{"helm": [{"kubernetes": [{"host": "h"}]}]}]}', "{"],
  ["main.tf.json", '{"provider": {"helm": {"dynamic": {"kubernetes": {"content": {"host": "h"}}}}}}', '"helm"'],
  ["main.tf.json", '\uFEFF{"provider": {"a": {}}, "provider": {"helm": {"kubernetes": {"host": "h"}}}}', '"helm"'],
])("one path serves every form: %s %j", async (name, text, header) => {
  const provider = topLevelBlocks(await parse(text, name), "provider", 1).at(-1);
  expect(located(provider, ["kubernetes", "host"])).toBe('"h"');
  expect(located(provider, ["kubernetes", 0, "host"])).toBe('"h"');
  expect(located(provider, ["registry"])).toBe(header);
});

test("everything in a synthetic document is on line 1", () => {
  const [block] = topLevelBlocks(syntheticDocument("/sketch", { output: { a: { value: 1 } } }), "output", 1);
  expect(locate(block.site, ["value"])).toEqual({ line: 1, column: 1, endLine: 1, endColumn: 1 });
});

test("comments never come from strings or heredocs", async () => {
  const document = await parse('# one\r\na = "# no ${b /* two */}" // three\nc = <<E\n# no\nE\n/* four\n*/');
  const comments = commentsIn(document);
  expect(comments.map(({ text }) => text)).toEqual(["# one", "/* two */", "// three", "/* four\n*/"]);
  expect(comments.map(({ range }) => textAt(document, range))).toEqual(comments.map(({ text }) => text));
  expect(commentsIn(await parse('{"//": "# no"}', "main.tf.json"))).toEqual([]);
});
