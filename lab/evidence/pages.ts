import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { format, resolveConfig } from "prettier";
import { rules } from "../../src/rules/index.js";
import { loadScenarios, type Scenario } from "../harness/scenario.js";

const repairs = { fix: "`--fix`", stages: "`stages`", edit: "an edit" };

/** The text that each page must have, by path, for what it says of the lab to agree with the scenarios. */
export async function evidencePages(): Promise<Map<string, string>> {
  const scenarios = await loadScenarios();
  const byRule = rules.map(({ id }) => ({ id, own: scenarios.filter(({ rule }) => rule === id) }));
  const ruleRows = byRule.map(({ id, own }) => [`[\`${id}\`](rules/${id}.md)`, howKnown(own)]);
  const scenarioRows = scenarios.map(({ name, phase, story, repair }) => [
    `\`${name}\``,
    phase,
    story,
    repairs[repair],
  ]);

  const pages = await Promise.all([
    rewrite("evidence.md", {
      Rules: table(["Rule", "How it is known"], ruleRows),
      Scenarios: table(["Scenario", "Fails in", "What happens", "Repaired by"], scenarioRows),
    }),
    ...byRule.map(({ id, own }) =>
      rewrite(`rules/${id}.md`, { "How it is known": `${howKnown(own)}.${commandFor(own)}` }),
    ),
  ]);
  return new Map(pages);
}

function howKnown(scenarios: readonly Scenario[]): string {
  if (scenarios.length === 0) return "From source and reports only";
  if (scenarios.some(({ standIns }) => standIns.length === 0)) return "Reproduced";
  const names = new Set(scenarios.flatMap(({ standIns }) => standIns.map(({ name }) => `the ${name}`)));
  return `Reproduced with ${names.size > 1 ? "stand-ins" : "a stand-in"} for ${new Intl.ListFormat("en-GB").format(names)}`;
}

function commandFor([first]: readonly Scenario[]): string {
  return first ? ` ${first.story} In a clone of this project, \`npm run lab ${first.name}\` shows it.` : "";
}

function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Replaces the first paragraph under each of the headings. */
async function rewrite(page: string, paragraphs: Readonly<Record<string, string>>): Promise<[string, string]> {
  const filepath = fileURLToPath(new URL(`../../docs/${page}`, import.meta.url));
  let text = readFileSync(filepath, "utf8");
  for (const [heading, paragraph] of Object.entries(paragraphs)) {
    const place = new RegExp(`(?<=^#+ ${heading}\n\n)(.+\n)+`, "m");
    if (!place.test(text)) throw new Error(`docs/${page} has no paragraph under a heading "${heading}"`);
    text = text.replace(place, () => `${paragraph}\n`);
  }
  return [filepath, await format(text, { ...(await resolveConfig(filepath)), filepath })];
}
