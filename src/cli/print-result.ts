import type { LintResult } from "../engine/result.js";
import type { Display, ReportContext } from "../report/context.js";
import { formats, type Format } from "../report/formats.js";
import { diagnosticLine } from "../report/text/diagnostic.js";
import { writeNamedFile } from "./files.js";
import { displayOf, fileDisplay, type Host } from "./host.js";

/** Sends the report to stdout, or to `output` with text on stdout. */
export async function printResult(
  result: LintResult,
  { format, output }: { readonly format: Format; readonly output?: string },
  context: Omit<ReportContext, "display">,
  host: Host,
): Promise<void> {
  const render = async (name: Format, display: Display): Promise<string> =>
    (await formats[name]())(result, { ...context, display });
  const shown = output === undefined ? format : "text";
  const errors = result.diagnostics.filter(({ level }) => level === "error");

  // Where nothing could be linted, the errors are all there is to tell a person.
  const onlyErrors = errors.length === result.diagnostics.length && result.findings.length === 0;
  const hasText = shown === "text" && !(onlyErrors && errors.length > 0 && result.summary.files === 0);
  if (hasText || shown !== "text") host.stdout.write(await render(shown, displayOf(host.stdout, host.env)));
  // Other formats go to a program, so exit code 2 would be left without a reason.
  if (!hasText) {
    const display = displayOf(host.stderr, host.env);
    for (const error of errors) host.stderr.write(`${diagnosticLine(error, display)}\n`);
  }

  if (output !== undefined) writeNamedFile(host.cwd(), output, await render(format, fileDisplay));
}
