// Writes dist/types: the declarations of src/index.ts and of the files that they import.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import ts from "typescript";

const sources = new URL("../src/", import.meta.url);
const types = new URL("../dist/types/", import.meta.url);

rmSync(types, { recursive: true, force: true });
const modules = new Set([new URL("index.js", sources).href]);
for (const module of modules) {
  const name = module.slice(sources.href.length, -".js".length);
  // File by file is quick, and refuses an export whose type would have to be inferred.
  const { outputText, diagnostics } = ts.transpileDeclaration(readFileSync(new URL(`${name}.ts`, sources), "utf8"), {
    fileName: `${name}.ts`,
  });
  if (diagnostics.length > 0) {
    throw new Error(`src/${name}.ts: ${ts.flattenDiagnosticMessageText(diagnostics[0].messageText, " ")}`);
  }
  const target = new URL(`${name}.d.ts`, types);
  mkdirSync(new URL(".", target), { recursive: true });
  writeFileSync(target, outputText);
  for (const { fileName } of ts.preProcessFile(outputText).importedFiles) {
    if (fileName.startsWith(".")) modules.add(new URL(fileName, module).href);
  }
}
