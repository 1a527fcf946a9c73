import { mergeOccurrences } from "../findings.js";
import { startRunAbout } from "../named-path.js";
import type { LintOptions } from "../options.js";
import type { LintResult } from "../result.js";
import { surveyWithoutBaseline } from "../survey.js";

export type AllFindings = Pick<LintResult, "findings" | "diagnostics">;

/** Like `lint`, with the findings that a team has ignored or baselined: those explain a failure just as well. */
export async function allFindings(path: string, options: Omit<LintOptions, "paths">): Promise<AllFindings> {
  const run = await startRunAbout(path, options);
  const { all } = await surveyWithoutBaseline(run);
  return { findings: mergeOccurrences(run, all).map(({ finding }) => finding), diagnostics: run.diagnostics.sorted() };
}
