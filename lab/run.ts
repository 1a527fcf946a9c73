import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { positiveInteger, runCommand } from "./harness/command.js";
import { namespaceObstacle, runScript } from "./harness/namespace.js";
import { loadScenarios } from "./harness/scenario.js";
import type { Job } from "./harness/worker.js";
import { findProvider } from "./tools/environment.js";
import { installTools } from "./tools/install.js";

const program = new Command("npm run lab --")
  .description("Checks the linter's predictions against Terraform and a Kubernetes control plane")
  .argument("[scenario...]", "folders of lab/scenarios (default: all)")
  .option("--jobs <count>", "scenarios to run at once", positiveInteger, 1)
  .option("--patient", "let each hang run until the provider gives up, which takes 20 minutes", false)
  .parse();

await runCommand(async () => {
  const all = await loadScenarios();
  const names = all.map(({ name }) => name);
  const unknown = program.args.find((name) => !names.includes(name));
  if (unknown !== undefined) throw new Error(`there is no scenario ${unknown}. Choose from:\n  ${names.join("\n  ")}`);
  const chosen = all.filter(({ name }) => program.args.length === 0 || program.args.includes(name));

  const obstacle = namespaceObstacle();
  if (obstacle !== undefined) console.error(`Running on this machine's loopback, for want of a namespace: ${obstacle}`);
  const skipped = chosen.filter(({ dialsLocalhost }) => dialsLocalhost && obstacle !== undefined);
  for (const { name } of skipped) console.log(`skip  ${name}: it dials localhost:80, so it needs a network namespace`);
  const runnable = chosen.filter((scenario) => !skipped.includes(scenario));

  installTools(runnable.flatMap(({ providers }) => providers.map(findProvider)));
  const options = program.opts<Pick<Job, "jobs" | "patient">>();
  const job: Job = { ...options, names: runnable.map(({ name }) => name), skipped: skipped.length };
  const worker = fileURLToPath(new URL("harness/worker.ts", import.meta.url));
  return runScript(worker, [JSON.stringify(job)], obstacle === undefined);
});
