import { expect } from "vitest";
import { runCli } from "../support/cli.js";

/** Runs the built CLI under a 1 GB heap, and checks that whatever happened was no crash. */
export async function lintAsUser(cwd: string, args: string[] = [], env: Record<string, string> = {}) {
  const { status, stdout, stderr } = await runCli([...args, "--format", "json"], {
    cwd,
    env: { NODE_OPTIONS: "--max-old-space-size=1024", ...env },
  });
  expect(stderr).not.toMatch(/^\s+at |internal error|could not finish/m);
  const report = JSON.parse(stdout);
  const messages = (level: string) =>
    report.diagnostics.filter((each) => each.level === level).map((each) => each.message);
  return { status, ...report, problems: messages("error"), remarks: [...messages("warning"), ...messages("info")] };
}
