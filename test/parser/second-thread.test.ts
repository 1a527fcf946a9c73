import { setTimeout } from "node:timers/promises";
import { expect, it } from "vitest";
import { libraryPath } from "../../src/parser/hcl2json.js";
import { DocumentParser } from "../../src/parser/parse-document.js";
import { SecondThread } from "../../src/parser/second-thread.js";

it("hands over what it parsed, and leaves bad text to the caller", async () => {
  // Asking claims a text, so there are many to ask for until the thread has got there first.
  const spares = Array.from({ length: 600 }, (_, index) => `spare = ${index}\n`);
  const thread = new SecondThread(libraryPath(), [...spares, "bad {\n", "__proto__ = 1\n"]);
  while ((await thread.take(spares.shift())) === undefined && spares.length > 0) await setTimeout(100);

  expect(Object.entries(await thread.take("__proto__ = 1\n"))).toEqual([["__proto__", 1]]);
  expect(await thread.take("bad {\n")).toBeUndefined();
  expect(await thread.take("never = 1\n")).toBeUndefined();
});

it("changes no result, whichever thread gets to a file", async () => {
  const padding = `# ${"x".repeat(100)}\n`.repeat(100);
  const texts = Array.from({ length: 40 }, (_, index) => `${padding}locals { a${index} = "\${b}" }\n`);
  texts.push("locals {\n a = \n b = 1\n}\n", `a = ${"[".repeat(3000)}${"]".repeat(3000)}\n`, "a = <<X\nb\nX");
  const files = texts.map((text, index) => ({ file: `/${index}.tf`, text }));
  const parseAll = async (parser: DocumentParser) => {
    const documents = [];
    for (const { file, text } of files) documents.push(await parser.parse(file, text));
    return documents;
  };

  const helped = new DocumentParser();
  helped.expect(files);
  const alone = await parseAll(new DocumentParser());
  expect(await parseAll(helped)).toEqual(alone);
});
