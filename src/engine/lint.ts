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
  return resultOf(run, await survey(run));
}

function resultOf(run: Run, { reported, counts }: Survey): LintResult {
  const findings = reported.map(({ finding }) => finding);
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
    fixable: 0,
    fixed: 0,
  };
  return { version: 1, findings, diagnostics, summary };
}
