import { Command } from "commander";
import { Random } from "../graph/random.js";
import { positiveInteger, runCommand } from "../harness/command.js";
import { compareDeferrals, generateReads } from "./deferrals.js";
import { compareExpressions, type Verdict, type Verdicts } from "./expressions.js";
import { functionsWithoutForms, generateSample, subjectCount } from "./generate.js";

const batchSize = 500;
const blocksPerBatch = 150;

const { count, seed } = new Command("npm run lab:values --")
  .description("Compares values with terraform console, and what is unknown or deferred with a plan")
  .option("--count <count>", "expressions to generate", positiveInteger, 2000)
  .option("--seed <seed>", "the seed of the whole run", positiveInteger, 1)
  .parse()
  .opts<{ count: number; seed: number }>();

/** Prints the disagreements and a line of totals, and says how many disagreements there were. */
function report(subject: string, verdicts: readonly Verdict[]): number {
  const disagreements = verdicts
    .flatMap(({ disagreement }) => disagreement ?? [])
    .sort((left, right) => left.length - right.length);
  for (const disagreement of disagreements.slice(0, 20)) console.log(`FAIL  ${disagreement}`);
  const share = (100 * verdicts.filter(({ determined }) => determined).length) / Math.max(1, verdicts.length);
  console.log(`${verdicts.length} ${subject}: ${disagreements.length} disagree, ${share.toFixed(1)}% determined`);
  return disagreements.length;
}

await runCommand(async () => {
  const untested = functionsWithoutForms();
  if (untested.length > 0) {
    console.log(`FAIL  lab/values/forms.ts has no form for ${untested.join(", ")}`);
    return 1;
  }
  const random = new Random(seed);
  const batches: Verdicts[] = [];
  const reads: Verdict[] = [];
  for (let done = 0; done < count; done += batchSize) {
    const samples = Array.from({ length: Math.min(batchSize, count - done) }, (_, index) =>
      generateSample(random, done + index),
    );
    batches.push(await compareExpressions(random, samples));
    reads.push(...(await compareDeferrals(generateReads(random, blocksPerBatch))));
  }

  const values = batches.flatMap((batch) => batch.values);
  const failures = [
    report(
      "expressions over known inputs",
      values.filter(({ sample }) => !sample.partial),
    ),
    report(
      "expressions over inputs hidden from us",
      values.filter(({ sample }) => sample.partial),
    ),
    report(
      "planned outputs, known or unknown",
      batches.flatMap((batch) => batch.effects),
    ),
    report("data sources, read or deferred", reads),
  ];
  console.log(
    `${new Set(values.map(({ sample }) => sample.subject)).size} of ${subjectCount} functions, operators and forms of syntax`,
  );
  return failures.some((failed) => failed > 0) ? 1 : 0;
});
