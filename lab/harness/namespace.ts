import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";

// The user namespace lets anybody make the others. When the first process of a PID namespace ends, Linux ends the rest.
const unshare = [
  ...["--user", "--map-root-user", "--net", "--pid", "--fork", "--kill-child"],
  ...["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh"],
];

/** Why this machine gives us no network namespace, if it doesn't. */
export function namespaceObstacle(): string | undefined {
  const { error, status, stderr } = spawnSync("unshare", [...unshare, "true"], { encoding: "utf8" });
  return status === 0 ? undefined : (error?.message ?? stderr.trim());
}

/** Runs a script, in namespaces of its own if `isolated`, and returns its exit code. The script must call `followParent`. */
export async function runScript(script: string, args: readonly string[], isolated: boolean): Promise<number> {
  const nodeArgs = [...process.execArgv, script, ...args];
  const child = spawn(
    isolated ? "unshare" : process.execPath,
    isolated ? [...unshare, process.execPath, ...nodeArgs] : nodeArgs,
    { stdio: ["pipe", "inherit", "inherit"] },
  );
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.stdin.end());
  await once(child, "exit");
  return child.exitCode ?? 130;
}

/** Exits when the parent closes our standard input, which it also does by being killed. */
export function followParent(): void {
  process.stdin.on("end", () => process.exit(130)).resume();
  process.stdin.unref();
}
