import { checkRoot } from "./check-root.js";
import { mergeOccurrences } from "./findings.js";
import type { Occurrence } from "./occurrence.js";
import type { LintOptions } from "./options.js";
import type { Finding, LintResult } from "./result.js";
import { rootsOf } from "./roots.js";
import { startRun } from "./run.js";
import { createStack } from "./stack.js";

/**
 * Lints every root at or below the given paths. What is wrong with the input comes back as
 * diagnostics, beside the findings from the rest; only options that can't be used throw a `UsageError`.
 */
export async function lint(options: LintOptions = {}): Promise<LintResult> {
  const run = startRun(options);
  const occurrences: Occurrence[][] = [];
  const files = new Set<string>();
  for await (const root of rootsOf(run)) {
    occurrences.push(checkRoot(run, createStack(run, root)));
    for (const { config, provenance } of root.modules) {
      if (provenance === "local") for (const { file } of config.documents) files.add(file);
    }
  }

  const findings = mergeOccurrences(run, occurrences.flat()).map(({ finding }) => finding);
  const diagnostics = run.diagnostics.sorted();
  const graded = (wanted: Finding["severity"]): number => findings.filter(({ severity }) => severity === wanted).length;
  const summary = {
    roots: occurrences.length,
    files: files.size,
    errors: graded("error"),
    warnings: graded("warning"),
    notes: graded("note"),
    unresolved: diagnostics.filter(({ level }) => level === "info").length,
    ignored: 0,
    baselined: 0,
    stale: 0,
    fixable: 0,
    fixed: 0,
  };
  return { version: 1, findings, diagnostics, summary };
}
