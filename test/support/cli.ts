import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const bin = fileURLToPath(new URL("../../bin/tf-k8s-lint.js", import.meta.url));

/** A temporary folder holding `files`, removed when the calling test ends. A name that ends in `/` is a folder. */
export function makeProject(files: Record<string, string | Uint8Array> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "tf-k8s-lint-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(name.endsWith("/") ? path : dirname(path), { recursive: true });
    if (!name.endsWith("/")) writeFileSync(path, content);
  }
  return folder;
}

interface CliOptions {
  cwd?: string;
  /** Added to an environment that has only `PATH`, so that the developer's own settings change nothing. */
  env?: Record<string, string>;
  /** Sent to stdin. */
  input?: string;
}

/** Starts the built CLI (`npm run compile`), for tests that need the process itself. */
export function startCli(args: string[], { cwd, env, input }: CliOptions = {}) {
  const child = spawn(process.execPath, [bin, ...args], { cwd, env: { PATH: process.env.PATH, ...env } });
  // A test that times out must not leave its process running.
  onTestFinished(() => void child.kill());
  child.stdin.on("error", () => {
    // The CLI need not read its input.
  });
  child.stdin.end(input);
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const finished = new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve, reject) => {
    child.on("error", reject).on("close", (status) => resolve({ status, ...output }));
  });
  return { child, finished };
}

/** Runs the built CLI to its end. */
export function runCli(args: string[], options?: CliOptions) {
  return startCli(args, options).finished;
}
