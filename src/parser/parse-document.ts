import { availableParallelism } from "node:os";
import { encryptionProblem } from "./causes.js";
import type { Document, Problem } from "./document.js";
import type { Parsed } from "./fault.js";
import { libraryPath } from "./hcl2json.js";
import { Lines } from "./lines.js";
import { findOverload } from "./overload.js";
import { parseJson } from "./parse-json.js";
import { parseNative } from "./parse-native.js";
import { SecondThread } from "./second-thread.js";
import { rememberRepair } from "./source.js";

type Content = Omit<Document, "file">;

/** In characters. Less is parsed before a second thread has started. */
const worthSecondThread = 250_000;
/** Two very large files at once would take twice the memory. */
const largestShared = 250_000;

/** Parses configuration, variable and lock files. Bad input gives `problems`, never an exception. */
export class DocumentParser {
  private readonly contents = {
    native: new Map<string, Promise<Content>>(),
    json: new Map<string, Promise<Content>>(),
  };

  private secondThread: SecondThread | undefined;

  /** Says which files will be wanted, in order, so that a second core can take on a share of them. */
  expect(files: readonly { readonly file: string; readonly text: string }[]): void {
    const native = new Set(files.filter(({ file }) => syntaxOf(file) === "native").map(({ text }) => text));
    const fresh = [...native].filter((text) => !this.contents.native.has(text));
    const characters = fresh.reduce((total, text) => total + text.length, 0);
    if (characters < worthSecondThread || availableParallelism() < 2) return;
    const harmless = fresh.filter((text) => text.length < largestShared && !findOverload(text));
    this.secondThread = new SecondThread(libraryPath(), harmless);
  }

  async parse(file: string, text: string): Promise<Document> {
    const syntax = syntaxOf(file);
    const pending = this.contents[syntax].get(text) ?? parseContent(text, syntax, this.secondThread);
    this.contents[syntax].set(text, pending);
    const content = await pending;
    return { ...content, file, problems: content.problems.map((problem) => ({ ...problem, file })) };
  }
}

function syntaxOf(file: string): Document["syntax"] {
  return file.endsWith(".json") ? "json" : "native";
}

async function parseContent(text: string, syntax: Document["syntax"], other?: SecondThread): Promise<Content> {
  const native = async (): Promise<Parsed> => {
    const json = await other?.take(text);
    return json ? { json, faults: [] } : parseNative(text);
  };
  const { json, faults, repairedText } = encrypted(text) ?? (syntax === "json" ? parseJson(text) : await native());
  if (repairedText !== undefined) rememberRepair(json, repairedText);
  if (faults.length === 0) return { text, syntax, json, problems: [] };
  const lines = new Lines(text);
  const problems = faults.map(({ message, span }): Problem => ({ message, range: lines.rangeOf(span) }));
  return { text, syntax, json, problems };
}

function encrypted(text: string): Parsed | undefined {
  const message = encryptionProblem(text);
  return message ? { json: {}, faults: [{ message, span: { start: 0, end: 0 } }], repairedText: "" } : undefined;
}
