import { basename, dirname, join, resolve } from "node:path";
import { configNames, variablesAnywhereIn, type Config } from "../config/index.js";
import { isConfigFile, isTerragruntFile } from "../terraform/index.js";
import { bearsOnTerraform, wasFile } from "./file-arguments.js";
import type { Run } from "./run.js";
import { hasTerragruntFile } from "./terragrunt/entry.js";

/** What the paths on the command line come to. */
export interface Targets {
  /** The folders with Terraform files at or below the given ones. */
  readonly folders: readonly string[];
  /** The folders with a Terragrunt unit, parent or stack there. */
  readonly terragruntFolders: readonly string[];
  /** The folders that were given themselves. */
  readonly named: ReadonlySet<string>;
  readonly files: readonly string[];
}

const unreadable = "permission to read the folder is denied";

export async function findTargets(run: Run): Promise<Targets> {
  const { workspace, diagnostics, selection } = run;
  const folders = new Set<string>();
  const terragruntFolders = new Set<string>();
  const named = new Set<string>();
  const files: string[] = [];
  const allExcluded: string[] = [];
  const addIncluded = (found: readonly string[]): number => {
    const withCode = found.filter((folder) => run.loader.hasConfig(folder) && !selection.excludesFolder(folder));
    const withTerragrunt = found.filter((folder) =>
      workspace.fileNames(folder).some((name) => isTerragruntFile(name) && !selection.excludesFile(join(folder, name))),
    );
    for (const folder of withCode) folders.add(folder);
    for (const folder of withTerragrunt) terragruntFolders.add(folder);
    return withCode.length + withTerragrunt.length;
  };
  const refuse = (path: string, why: string): void => {
    diagnostics.add({ level: "error", message: `${path}: ${why}` });
  };

  const isAmongFiles = run.paths.some(
    (path) => bearsOnTerraform(path) || workspace.kindOf(resolve(workspace.cwd, path)) === "file",
  );
  const passedOver: string[] = [];
  for (const path of run.paths) {
    const absolute = resolve(workspace.cwd, path);
    const present = workspace.kindOf(absolute);
    const isDeleted = present === "absent" && !/[/\\]$/.test(path) && wasFile(workspace, absolute, isAmongFiles);
    const kind = isDeleted ? "file" : present;
    if (present === "absent" && workspace.isUnreadable(dirname(absolute))) refuse(path, unreadable);
    else if (kind === "absent") refuse(path, "no such file or folder");
    else if (kind === "other") refuse(path, "not a regular file or folder");
    else if (kind === "file" && configNames.includes(basename(absolute))) {
      const start = workspace.realPath(dirname(absolute));
      // It is checked even if there is nothing below it to lint.
      selection.configs.over(start);
      const found = await foldersUnder(run, start);
      if (typeof found !== "string") addIncluded(found);
    } else if (kind === "file") {
      if (!bearsOnTerraform(absolute)) passedOver.push(path);
      else if (!selection.excludesFile(workspace.realLocation(absolute))) {
        files.push(absolute);
        if (isDeleted && isConfigFile(basename(absolute))) warnIfGone(run, dirname(absolute));
      }
    } else {
      const start = workspace.realPath(absolute);
      const found = await foldersUnder(run, start);
      if (typeof found === "string") refuse(path, found);
      else if (addIncluded(found) === 0) allExcluded.push(path);
      named.add(start);
    }
  }

  if (passedOver.length === run.paths.length) {
    const which = passedOver.length === 1 ? `${passedOver.join()} is not` : "none of the files given is";
    diagnostics.add({ level: "warning", message: `${which} a Terraform file, so nothing is linted` });
  }
  addIncluded(await foldersConfiguredWith(run, files));

  // A broken configuration excludes everything, and has its own message.
  if (selection.configs.problems.every(({ level }) => level !== "error")) {
    const level = folders.size + terragruntFolders.size + files.length > 0 ? "warning" : "error";
    for (const path of allExcluded)
      diagnostics.add({ level, message: `${path}: all of its Terraform files are excluded` });
  }
  return { folders: [...folders].sort(), terragruntFolders: [...terragruntFolders].sort(), named, files };
}

/** It may as well be a mistyped path, which must not pass in silence. */
function warnIfGone({ workspace, loader, diagnostics }: Run, folder: string): void {
  if (loader.hasConfig(folder)) return;
  const message = `${workspace.display(folder)} has no Terraform files, so only the roots that still call it are linted`;
  diagnostics.add({ level: "warning", message });
}

/** The folders to which a configuration gives one of these files as a variable file, which may lie anywhere. */
async function foldersConfiguredWith({ workspace, selection }: Run, files: readonly string[]): Promise<string[]> {
  const given = new Set(files.map((file) => workspace.realLocation(file)));
  const usesOver = (folder: string): Config["inputs"] =>
    selection.configs
      .over(folder)
      .inputs.filter((inputs) => variablesAnywhereIn(inputs).some((each) => "file" in each && given.has(each.file)));
  if (![...given].some((file) => usesOver(dirname(file)).length > 0)) return [];
  const folders = await workspace.findFolders(workspace.cwd, makesRoot);
  return folders.filter(
    (folder) => !selection.excludesFolder(folder) && usesOver(folder).some(({ appliesTo }) => appliesTo(folder)),
  );
}

/** The folders with Terraform or Terragrunt files, or why there are none. */
async function foldersUnder(run: Run, start: string): Promise<string[] | string> {
  const { workspace, loader, options, diagnostics, selection } = run;
  if (workspace.isUnreadable(start)) return unreadable;
  const recursive = options.recursive ?? true;
  const onUnreadable = (folder: string): void => {
    // Its files can't be known, so any name stands for them.
    if (!selection.excludesFile(join(folder, "main.tf")))
      diagnostics.add({
        level: "error",
        message: `${workspace.display(folder)}: ${unreadable}; allow it or exclude it`,
      });
  };
  const found = recursive ? await workspace.findFolders(start, makesRoot, onUnreadable) : [start];
  const folders = found.filter((folder) => loader.hasConfig(folder) || hasTerragruntFile(workspace, folder));
  return folders.length > 0
    ? folders
    : `no Terraform files in ${recursive ? "or below this folder, apart from any that git ignores" : "this folder"}`;
}

function makesRoot(fileName: string): boolean {
  return isConfigFile(fileName) || isTerragruntFile(fileName);
}
