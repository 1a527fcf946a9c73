import type { Stack } from "../kubernetes/stack.js";
import { checkRoot } from "./check-root.js";
import { mergeOccurrences, type Merged } from "./findings.js";
import { fileOf, type Occurrence } from "./occurrence.js";
import type { Summary } from "./result.js";
import { rootsOf } from "./roots.js";
import type { Run } from "./run.js";
import { createStack } from "./stack.js";

/** What one pass over the roots found. Making it changes no file. */
export interface Survey {
  readonly stacks: readonly Stack[];
  /** What the enabled rules said, before ignore comments, excludes and the baseline. */
  readonly all: readonly Occurrence[];
  /** What is left for the user to see. */
  readonly reported: readonly Merged[];
  readonly counts: Pick<Summary, "roots" | "files" | "ignored" | "baselined" | "stale">;
}

export async function survey(run: Run): Promise<Survey> {
  const stacks: Stack[] = [];
  const all: Occurrence[] = [];
  for await (const root of rootsOf(run)) {
    const stack = createStack(run, root);
    stacks.push(stack);
    all.push(...checkRoot(run, stack));
  }
  const counts = { roots: stacks.length, files: countFiles(stacks), ignored: 0, baselined: 0, stale: 0 };
  const included = all.filter((each) => !run.settingsFor(each.stack.root.folder).excludes(fileOf(each)));
  return { stacks, all, reported: mergeOccurrences(run, included), counts };
}

function countFiles(stacks: readonly Stack[]): number {
  const modules = stacks.flatMap(({ root }) => root.modules).filter(({ provenance }) => provenance === "local");
  return new Set(modules.flatMap(({ config }) => config.documents.map(({ file }) => file))).size;
}
