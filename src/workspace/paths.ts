import { lstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

export type PathKind = "file" | "folder" | "other" | "absent";

/** Follows links; one that leads nowhere is absent. */
export function kindOf(path: string): PathKind {
  const stats = orUndefined(() => statSync(path, { throwIfNoEntry: false }));
  if (!stats) return "absent";
  if (stats.isFile()) return "file";
  return stats.isDirectory() ? "folder" : "other";
}

export function isLink(path: string): boolean {
  return orUndefined(() => lstatSync(path, { throwIfNoEntry: false }))?.isSymbolicLink() ?? false;
}

/** The path itself if it is absent. */
export function realPath(path: string): string {
  return orUndefined(() => realpathSync.native(path)) ?? path;
}

/** The real path of the folder, with the last name left as it is. */
export function realLocation(path: string): string {
  return join(realPath(dirname(path)), basename(path));
}

/** Whether `path` is `folder` or lies below it. */
export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

export function relativeWithSlashes(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

export function orUndefined<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}
