// Checks the expression parser and the scanner against HashiCorp's parser, on real files.
// Usage: npx tsx lab/parser/check.ts FOLDER...
import { readFileSync } from "node:fs";
import fastGlob from "fast-glob";
import { DocumentParser } from "../../src/parser/parse-document.js";
import { argumentsIn, compareLocated, compareTrees } from "./compare.js";

const folders = process.argv.slice(2);
const files = folders.flatMap((cwd) =>
  fastGlob.sync("**/*.{tf,tofu,tfvars}", { cwd, absolute: true, followSymbolicLinks: false }).sort(),
);
if (files.length === 0) {
  console.error("No Terraform files found. Usage: npx tsx lab/parser/check.ts FOLDER...");
  process.exit(2);
}

const parser = new DocumentParser();
const texts = new Set<string>();
const expressions = new Set<string>();
const counts = { arguments: 0, disagreements: 0, invalidFiles: 0 };

for (const file of files) {
  const text = readFileSync(file, "utf8");
  if (texts.has(text)) continue;
  texts.add(text);
  const document = await parser.parse(file, text);
  for (const { range, message } of document.problems) console.log(`skipped ${file}:${range?.line}: ${message}`);
  if (document.problems.length > 0) {
    counts.invalidFiles++;
    continue;
  }
  for (const argument of argumentsIn(document)) {
    counts.arguments++;
    const isNew = !expressions.has(argument.source);
    expressions.add(argument.source);
    const disagreement = (await compareLocated(argument)) ?? (isNew ? await compareTrees(argument.source) : undefined);
    if (disagreement === undefined) continue;
    counts.disagreements++;
    console.log(`${file}:${argument.line}: ${disagreement.slice(0, 400)}`);
  }
}

console.log(
  `${files.length} files (${texts.size} distinct, ${counts.invalidFiles} not valid HCL), ` +
    `${counts.arguments} arguments, ${expressions.size} distinct expressions: ${counts.disagreements} disagreements`,
);
process.exit(counts.disagreements > 0 ? 1 : 0);
