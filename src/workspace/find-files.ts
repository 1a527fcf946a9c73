import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, posix, resolve } from "node:path";
import type FastGlob from "fast-glob";
import type { Confinement } from "./confinement.js";
import { kindOf, orUndefined, realPath } from "./paths.js";

/** A folder that links lead to more often than this is in a loop. */
const visitsPerFolder = 16;
/** Braces multiply: each group is expanded against all the others. */
const patternsAfterExpansion = 1000;

/** Terraform's `fileset`: sorted paths relative to `folder`, or `undefined` if the whole answer can't be had. */
export function findFiles(confinement: Confinement, folder: string, pattern: string): string[] | undefined {
  const groups = pattern.match(/\{[^{}]*/g) ?? [];
  const expansions = groups.reduce((product, group) => product * Math.max(group.split(",").length, 2), 1);
  // `{1..9}` is a range to fast-glob, but not to Terraform.
  if (expansions > patternsAfterExpansion || groups.some((group) => group.includes(".."))) return undefined;

  // Terraform's patterns have no groups and no negation.
  const glob = posix.join(".", pattern).replace(/\\.|[()|]|^!/g, (match) => (match.length > 1 ? match : `\\${match}`));
  const fastGlob = createRequire(import.meta.url)("fast-glob") as typeof FastGlob;
  const options = { cwd: folder, dot: true, extglob: false, fs: { readdirSync: confinedReaddir(confinement) } };
  const isReachable = ({ base }: FastGlob.Task): boolean => confinement.allows(nearestReal(resolve(folder, base)));
  const files = orUndefined(() =>
    fastGlob.generateTasks(glob, options).every(isReachable) ? fastGlob.sync(glob, options) : undefined,
  );
  return files?.every((file) => confinement.allows(realPath(resolve(folder, file)))) ? files.sort() : undefined;
}

function nearestReal(path: string): string {
  return kindOf(path) === "absent" && dirname(path) !== path ? nearestReal(dirname(path)) : realPath(path);
}

function confinedReaddir(confinement: Confinement): FastGlob.FileSystemAdapter["readdirSync"] {
  const visits = new Map<string, number>();
  const readdir = (folder: string, options: { withFileTypes: true }): unknown[] => {
    if (basename(folder) === ".git" || kindOf(folder) !== "folder") return [];
    const real = realPath(folder);
    const count = (visits.get(real) ?? 0) + 1;
    visits.set(real, count);
    if (count > visitsPerFolder || !confinement.allows(real)) throw new Error("The search must end here.");
    return readdirSync(folder, options);
  };
  return readdir as FastGlob.FileSystemAdapter["readdirSync"];
}
