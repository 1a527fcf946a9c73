import { openOneRoot } from "../engine/one-root.js";
import type { Run } from "../engine/run.js";
import type { Stack } from "../kubernetes/stack.js";
import type { Display } from "../report/context.js";
import { diagnosticLine } from "../report/text/diagnostic.js";
import { namesFile, writeNamedFile } from "./files.js";
import { displayOf, exitCodes, fileDisplay, type ExitCode, type Host } from "./host.js";
import { inputOptionsOf, type RootFlags } from "./lint-flags.js";

interface Description {
  readonly render: (display: Display) => string;
  /** Default: passed. */
  readonly exitCode?: ExitCode;
}

/** Runs a command that says something of one root. What could not be read goes to stderr, and fails the run. */
export async function describeRoot(
  path: string,
  flags: RootFlags,
  host: Host,
  describe: (run: Run, stack: Stack) => Description,
): Promise<ExitCode> {
  const { stdout, stderr, env } = host;
  const { run, stack } = await openOneRoot(path, { ...inputOptionsOf(flags), cwd: host.cwd(), env });
  const description = stack && describe(run, stack);
  if (description) {
    if (namesFile(flags.output)) writeNamedFile(host.cwd(), flags.output, description.render(fileDisplay));
    else stdout.write(description.render(displayOf(stdout, env)));
  }

  const errors = run.diagnostics.sorted().filter(({ level }) => level === "error");
  for (const error of errors) stderr.write(`${diagnosticLine(error, displayOf(stderr, env))}\n`);
  return !description || errors.length > 0 ? exitCodes.trouble : (description.exitCode ?? exitCodes.passed);
}
