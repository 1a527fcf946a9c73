import { groupBy, type Stack } from "../../kubernetes/stack.js";
import { nameOf } from "../../rules/wording/names.js";
import { worstFirst, type Occurrence } from "../occurrence.js";
import { openRoot } from "../roots.js";
import type { Run } from "../run.js";
import { createStack } from "../stack.js";
import type { Survey } from "../survey.js";
import { audit, stacksAtStake, withTexts } from "./audit.js";
import type { Change } from "./change.js";
import { planFixes, type Plan, type Refusals } from "./plan.js";
import { rewriteFor, type Rewrite } from "./rewrite.js";
import type { Sharing } from "./sharing.js";
import { spliced } from "./splice.js";

/** A plan whose result has been linted in memory: it cures what it says, and adds or worsens no finding. */
export async function verifiedPlan(run: Run, surveyed: Survey): Promise<Plan> {
  const stacks = await stacksAtStake(run, surveyed);
  const before = new Map(stacks.map((stack) => [stack, audit(run, stack)]));
  const known = { stacks, all: [...before.values()].flat(), reported: surveyed.reported };
  const refusals = new Map<string, string>();
  for (;;) {
    const plan = planFixes(run, known, refusals);
    const found = await refusalsOf(run, plan, before);
    if (found.size === 0) return plan;
    for (const [key, reason] of found) refusals.set(key, reason);
  }
}

export function changesIn({ fixes }: Plan): Change[] {
  return [...new Set([...fixes.values()].flat())];
}

export function textsOf(rewrite: Rewrite): Map<string, string> {
  return new Map([...rewrite].map(([file, { document, splices }]) => [file, spliced(document.text, splices)]));
}

/** At most one change for each root, since one change may be behind all that goes wrong there. */
async function refusalsOf(run: Run, plan: Plan, before: ReadonlyMap<Stack, readonly Occurrence[]>): Promise<Refusals> {
  const { sharing } = plan;
  const effects = changesIn(plan).flatMap((change) =>
    [...new Set(sharing.usesOf(change.holder).map(({ stack }) => stack))].map((stack) => ({ stack, change })),
  );
  const refusals = new Map<string, string>();
  const remaining = new Set<string>();
  for (const [stack, inRoot] of groupBy(effects, (each) => each.stack)) {
    const changes = inRoot.map(({ change }) => change);
    const attempt = (count: number): Promise<Outcome> =>
      outcomeOf(run, sharing, stack, before.get(stack) ?? [], changes.slice(0, count));
    const { harms, after } = await attempt(changes.length);
    const [harm] = harms;
    if (harm === undefined) {
      for (const occurrence of after) remaining.add(wordsOf(occurrence));
      continue;
    }
    const culprit =
      changes[await firstWith(changes.length, async (count) => (await attempt(count)).harms.includes(harm))];
    if (culprit) refusals.set(sharing.keyOf(culprit), harm);
  }
  for (const { finding, occurrences } of plan.fixes.keys()) {
    if (occurrences.some((each) => remaining.has(wordsOf(each))))
      refusals.set(finding.fingerprint, "the edit would not cure it");
  }
  return refusals;
}

/** The index of an item that makes `holds` true of the items up to it, given that it is false of none and true of all. */
async function firstWith(length: number, holds: (count: number) => Promise<boolean>): Promise<number> {
  let [without, within] = [0, length];
  while (within - without > 1) {
    const middle = Math.floor((without + within) / 2);
    if (await holds(middle)) within = middle;
    else without = middle;
  }
  return without;
}

interface Outcome {
  readonly harms: readonly string[];
  readonly after: readonly Occurrence[];
}

async function outcomeOf(
  run: Run,
  sharing: Sharing,
  { root }: Stack,
  before: readonly Occurrence[],
  changes: readonly Change[],
): Promise<Outcome> {
  const trial = withTexts(run, textsOf(rewriteFor(changes, sharing)));
  const stack = createStack(trial, await openRoot(trial, root.folder));
  const broken = stack.root.modules
    .flatMap(({ config }) => config.documents)
    .filter(({ problems }) => problems.length > 0);
  if (broken.length > 0)
    return { harms: broken.map(({ file }) => `${run.workspace.display(file)} would no longer parse`), after: [] };

  const earlier = groupBy(before, subjectOf);
  const after = audit(trial, stack);
  const harms = after.flatMap((occurrence) => {
    const same = earlier.get(subjectOf(occurrence));
    if (same?.some((each) => rankOf(each) <= rankOf(occurrence))) return [];
    const { rule, severity, draft } = occurrence;
    const finding = `${severity === "error" ? "an" : "a"} ${severity} from ${rule.id}`;
    return `the edit would give ${nameOf(draft.at)} ${finding}, in root ${run.workspace.display(root.folder)}`;
  });
  return { harms, after };
}

/** What only another value of a variable brings about ranks below any note. */
function rankOf({ severity, onlyIf }: Occurrence): number {
  return worstFirst.indexOf(severity) + Number(onlyIf !== undefined);
}

function subjectOf({ stack, rule, draft }: Occurrence): string {
  return [stack.root.folder, rule.id, draft.at.declaration.address].join("\0");
}

/** A rule may have more to say of a block once its first complaint is met. That is progress, and in other words. */
function wordsOf(occurrence: Occurrence): string {
  return `${subjectOf(occurrence)}\0${occurrence.draft.message}`;
}
