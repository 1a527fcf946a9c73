import { Command } from "commander";
import { messageOf, positiveInteger, runCommand } from "../harness/command.js";
import { inParallel } from "../harness/pool.js";
import { installTools } from "../tools/install.js";
import { compareTree, writeTree } from "./compare.js";
import { configurableProvider } from "./generate.js";

const { count, seed, jobs, keep } = new Command("npm run lab:graph --")
  .description('Compares "A waits for B", for every pair in generated module trees, with Terraform and OpenTofu')
  .option("--count <count>", "trees to generate", positiveInteger, 300)
  .option("--seed <seed>", "the seed of the first tree; the next has the next", positiveInteger, 1)
  .option("--jobs <count>", "trees to compare at once", positiveInteger, 1)
  .option("--keep <folder>", "write each tree that we disagree on to FOLDER/SEED")
  .parse()
  .opts<{ count: number; seed: number; jobs: number; keep?: string }>();

await runCommand(async () => {
  installTools([configurableProvider]);
  const total = { yes: 0, no: 0, possible: 0, failed: 0 };
  const forms = new Set<string>();

  const seeds = Array.from({ length: count }, (_, index) => seed + index);
  await inParallel(seeds, jobs, async (each) => {
    const { tree, pairs, disagreements } = await compareTree(each).catch((error: unknown) => {
      throw new Error(`tree ${each}: ${messageOf(error)}`);
    });
    for (const answer of ["yes", "no", "possible"] as const) total[answer] += pairs[answer];
    for (const form of tree.forms) forms.add(form);
    if (disagreements.length === 0) return;
    total.failed++;
    console.log([`FAIL  tree ${each}, ${disagreements.length} pairs:`, ...disagreements.slice(0, 3)].join("\n      "));
    if (keep !== undefined) writeTree(tree, `${keep}/${each}`);
  });

  const pairs = `${total.yes} ordered, ${total.no} unordered, ${total.possible} on which Terraform and OpenTofu differ`;
  console.log(`${count} trees with ${forms.size} forms of reference. Pairs: ${pairs}`);
  console.log(`${count - total.failed} passed, ${total.failed} failed`);
  return total.failed > 0 ? 1 : 0;
});
