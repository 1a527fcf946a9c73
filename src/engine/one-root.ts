import { resolve } from "node:path";
import type { Stack } from "../kubernetes/stack.js";
import type { LoadedRoot } from "../terraform/load-root.js";
import { UsageError, type LintOptions } from "./options.js";
import { rootsOf } from "./roots.js";
import { startRun, type Run } from "./run.js";
import { createStack } from "./stack.js";

const mostRootsListed = 12;

/**
 * The root that a path stands for: the folder itself if it has Terraform files, else the only root below it.
 * Without a stack, the run's diagnostics say why there is none.
 */
export async function openOneRoot(path: string, options: LintOptions): Promise<{ run: Run; stack?: Stack }> {
  const search = startRun({ ...options, paths: [path] });
  const folder = resolve(search.workspace.cwd, path);
  const isRoot = search.workspace.kindOf(folder) === "folder" && search.loader.hasConfig(folder);
  const run = isRoot ? { ...search, options: { ...search.options, recursive: false } } : search;

  const roots: LoadedRoot[] = [];
  for await (const root of rootsOf(run)) roots.push(root);
  if (roots.length > 1) {
    const names = roots.slice(0, mostRootsListed).map((root) => run.workspace.display(root.folder));
    const more = roots.length > names.length ? `, and ${roots.length - names.length} more` : "";
    throw new UsageError(`${path} leads to ${roots.length} roots; name one of them: ${names.join(", ")}${more}`);
  }
  const [root] = roots;
  return { run, stack: root && createStack(run, root) };
}
