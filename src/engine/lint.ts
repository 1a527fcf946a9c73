import { withFix } from "./fix/offer.js";
import { planFixes, type Plan } from "./fix/plan.js";
import type { LintOptions } from "./options.js";
import type { Finding, LintResult } from "./result.js";
import { startRun, type Run } from "./run.js";
import { survey, type Survey } from "./survey.js";

/**
 * Lints every root at or below the given paths. What is wrong with the input comes back as
 * diagnostics, beside the findings from the rest; only options that can't be used throw a `UsageError`.
 */
export async function lint(options: LintOptions = {}): Promise<LintResult> {
  const run = startRun(options);
  const surveyed = await survey(run);
  return resultOf(run, surveyed, planFixes(run, surveyed));
}

export function resultOf(run: Run, { reported, counts }: Survey, plan: Plan): LintResult {
  const findings = reported.map((merged) => withFix(run, plan, merged));
  const diagnostics = run.diagnostics.sorted();
  const graded = (wanted: Finding["severity"]): number => findings.filter(({ severity }) => severity === wanted).length;
  const summary = {
    roots: counts.roots,
    files: counts.files,
    errors: graded("error"),
    warnings: graded("warning"),
    notes: graded("note"),
    unresolved: diagnostics.filter(({ level }) => level === "info").length,
    ignored: counts.ignored,
    baselined: counts.baselined,
    stale: counts.stale,
    fixable: plan.fixes.size,
    fixed: 0,
  };
  return { version: 1, findings, diagnostics, summary };
}
