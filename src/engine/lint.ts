import { planFixes } from "./fix/plan.js";
import type { LintOptions } from "./options.js";
import { resultOf } from "./result-of.js";
import type { LintResult } from "./result.js";
import { startRun } from "./run.js";
import { survey } from "./survey.js";

/**
 * Lints every root at or below the given paths. What is wrong with the input comes back as
 * diagnostics, beside the findings from the rest; only options that can't be used throw a `UsageError`.
 */
export async function lint(options: LintOptions = {}): Promise<LintResult> {
  const run = startRun(options);
  const surveyed = await survey(run);
  return resultOf(run, surveyed, planFixes(run, surveyed));
}
