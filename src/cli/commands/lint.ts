import { lint } from "../../engine/lint.js";
import type { LintResult } from "../../engine/result.js";
import { severityRank } from "../../report/severity.js";
import { rules } from "../../rules/index.js";
import { reportFiles } from "../files.js";
import { exitCodes, type ExitCode, type Host } from "../host.js";
import { lintOptionsOf, type LintFlags } from "../lint-flags.js";
import { version } from "../package.js";
import { printResult } from "../print-result.js";
import { withProgress } from "../progress.js";

export async function lintCommand(given: readonly string[], flags: LintFlags, host: Host): Promise<ExitCode> {
  const cwd = host.cwd();
  const paths = given.length > 0 ? given : ["."];
  const result = await withProgress(host, (onProgress) =>
    lint({ ...lintOptionsOf(flags), paths, cwd, env: host.env, onProgress }),
  );
  const context = { ...reportFiles(cwd, paths), rules, toolVersion: version, verbose: flags.verbose ?? false };
  await printResult(result, flags, context, host);
  return exitCodeOf(result, flags.failOn);
}

function exitCodeOf({ findings, diagnostics }: LintResult, failOn: LintFlags["failOn"]): ExitCode {
  if (diagnostics.some(({ level }) => level === "error")) return exitCodes.trouble;
  const fails = failOn !== "never" && findings.some(({ severity }) => severityRank[severity] >= severityRank[failOn]);
  return fails ? exitCodes.findings : exitCodes.passed;
}
