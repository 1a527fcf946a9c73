import { resolve } from "node:path";
import { isConfigFile } from "../terraform/file-names.js";
import { realLocation } from "../workspace/paths.js";
import type { LintOptions } from "./options.js";
import { startRun, type Run } from "./run.js";

/** Starts a run that answers a question about one path. Excludes narrow the answer, unless they would leave nothing. */
export async function startRunAbout(path: string, options: Omit<LintOptions, "paths">): Promise<Run> {
  const run = startRun({ ...options, paths: [path] });
  if (await isExcluded(run, resolve(run.workspace.cwd, path))) run.scope.configs.liftExcludes();
  return run;
}

async function isExcluded({ workspace, scope }: Run, path: string): Promise<boolean> {
  if (workspace.kindOf(path) === "file") return scope.excludesFile(realLocation(path));
  if (scope.excludesFolder(workspace.realPath(path))) return true;
  return (await workspace.findFolders(path, isConfigFile)).every((folder) => scope.excludesFolder(folder));
}
