import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { lint, type Finding } from "../../src/index.js";
import { readFixture, type Expectation } from "./expectations.js";

const fixtures = fileURLToPath(new URL("../fixtures", import.meta.url));

const foldersIn = (...path: string[]) =>
  readdirSync(join(fixtures, ...path), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);

function standsAt({ rule, location: { file, line } }: Finding, wanted: Expectation) {
  return rule === wanted.rule && file === wanted.file && line >= wanted.first && line <= wanted.last;
}

/** Fails with every way in which the linter departs from the fixture's comments. */
async function expectToHold(folder: string, ownRule?: string) {
  const fixture = readFixture(folder);
  const judged = ownRule ? [ownRule, ...fixture.judged] : fixture.judged;
  expect(judged).not.toEqual([]);
  // Every rule runs, so that one that fails on another's fixture is caught too.
  const { findings, diagnostics } = await lint({ cwd: folder, env: {} });
  const unclaimed = findings.filter(({ rule }) => judged.includes(rule));

  const problems = diagnostics
    .filter(({ level }) => level === "error")
    .map(({ message, location }) => `error at ${location?.file}:${location?.line}: ${message}`);
  for (const wanted of fixture.expected) {
    const where = `${wanted.rule} at ${wanted.file}:${wanted.first}`;
    const found = unclaimed.find((finding) => standsAt(finding, wanted));
    if (!found) {
      problems.push(`missed ${where}`);
      continue;
    }
    unclaimed.splice(unclaimed.indexOf(found), 1);
    if (found.severity !== wanted.severity) problems.push(`${where} is ${found.severity}, not ${wanted.severity}`);
    const words = [found.message, found.failure, found.help, ...found.trace.map(({ message }) => message)].join("\n");
    for (const text of wanted.says) if (!words.includes(text)) problems.push(`${where} does not say "${text}"`);
  }
  for (const { rule, severity, message, location } of unclaimed) {
    problems.push(`unexpected ${rule} ${severity} at ${location.file}:${location.line}: ${message}`);
  }
  expect(problems, problems.join("\n")).toEqual([]);
}

describe("cases", () => {
  it.each(foldersIn("cases"))("%s", async (name) => {
    await expectToHold(join(fixtures, "cases", name));
  });
});

describe.each(foldersIn("rules"))("%s", (rule) => {
  it.each(foldersIn("rules", rule))("%s", async (name) => {
    await expectToHold(join(fixtures, "rules", rule, name), rule);
  });
});
