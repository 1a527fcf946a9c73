// Whatever is started or created here is stopped or removed when this process exits, however it does.
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";

export interface Invocation {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  /** Asked about each piece of output, with all of it so far. True stops the program. */
  readonly stopWhen?: (output: string) => boolean;
  readonly timeoutSeconds?: number;
}

export interface Exit {
  /** Null for a program that was stopped. */
  readonly code: number | null;
  readonly stdout: string;
  /** Both streams, as they came. */
  readonly output: string;
}

export interface Running {
  readonly exit: Promise<Exit>;
  readonly stop: () => Promise<Exit>;
}

const processGroups = new Set<number>();
const folders = new Set<string>();

process.on("exit", () => {
  processGroups.forEach(killGroup);
  folders.forEach(removeFolder);
});
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

export function start(program: string, args: readonly string[], invocation: Invocation): Running {
  const { cwd, env, stopWhen, timeoutSeconds } = invocation;
  // In a process group of its own, so that Terraform's providers go with it.
  const child = spawn(program, args, { cwd, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const kill = (): void => {
    if (child.pid !== undefined) killGroup(child.pid);
  };
  if (child.pid !== undefined) processGroups.add(child.pid);
  const timer = timeoutSeconds === undefined ? undefined : setTimeout(kill, timeoutSeconds * 1000);

  let stdout = "";
  let output = "";
  child.stdout.setEncoding("utf8").on("data", (text: string) => (stdout += text));
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output += text;
      if (stopWhen?.(output)) kill();
    });
  }

  const exit = new Promise<Exit>((resolve) => {
    child.on("error", (error) => (output += error.message));
    child.on("exit", kill);
    child.on("close", (code) => {
      clearTimeout(timer);
      resolve({ code, stdout, output });
    });
  });
  const stop = (): Promise<Exit> => {
    kill();
    return exit;
  };
  return { exit, stop };
}

/** Returns the standard output of a program that must succeed. */
export async function succeed(program: string, args: readonly string[], invocation: Invocation): Promise<string> {
  const { code, stdout, output } = await start(program, args, invocation).exit;
  if (code !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${output}`);
  return stdout;
}

export async function withTemporaryFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "lab-"));
  folders.add(folder);
  try {
    return await use(folder);
  } finally {
    removeFolder(folder);
  }
}

function killGroup(id: number): void {
  if (!processGroups.delete(id)) return;
  try {
    process.kill(-id, "SIGKILL");
  } catch {
    // Its last member has exited.
  }
}

function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  folders.delete(folder);
}
