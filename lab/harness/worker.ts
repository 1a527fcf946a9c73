// The part of `npm run lab` that runs inside the namespaces. Its one argument is a Job, as JSON.
import { messageOf } from "./command.js";
import { followParent } from "./namespace.js";
import { inParallel } from "./pool.js";
import { loadScenarios } from "./scenario.js";
import { tryScenario } from "./trial.js";

export interface Job {
  readonly names: readonly string[];
  readonly skipped: number;
  readonly jobs: number;
  readonly patient: boolean;
}

followParent();
const { names, skipped, jobs, patient } = JSON.parse(process.argv[2] ?? "") as Job;
const scenarios = (await loadScenarios()).filter(({ name }) => names.includes(name));

let failed = 0;
await inParallel(scenarios, jobs, async (scenario) => {
  const started = Date.now();
  const problems = await tryScenario(scenario, patient).catch((error: unknown) => [messageOf(error)]);
  const seconds = Math.round((Date.now() - started) / 1000);
  if (problems.length > 0) failed++;
  console.log(`${problems.length > 0 ? "FAIL" : "ok  "}  ${scenario.name} (${scenario.phase}, ${seconds} s)`);
  for (const problem of problems) console.log(problem.replace(/^/gm, "      "));
});
console.log(`${scenarios.length - failed} passed, ${failed} failed, ${skipped} skipped`);
process.exitCode = failed > 0 ? 1 : 0;
