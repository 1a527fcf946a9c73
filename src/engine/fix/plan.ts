import { linkBetween } from "../../graph/link.js";
import { groupBy, type Stack } from "../../kubernetes/stack.js";
import { nameOf } from "../../rules/wording/names.js";
import { harmOf } from "../../rules/wording/ordering.js";
import type { Declaration } from "../../terraform/model.js";
import type { Merged } from "../findings.js";
import { worstFirst } from "../occurrence.js";
import type { Run } from "../run.js";
import type { Survey } from "../survey.js";
import type { Change, Dependency } from "./change.js";
import { goalsOf, hasRepair, trapsIn, type Goal, type Trap } from "./goals.js";
import { Objections } from "./objections.js";
import { PlannedGraph } from "./planned-graph.js";
import { Sharing } from "./sharing.js";

export interface Plan {
  readonly sharing: Sharing;
  /** For each finding that can be cured, the changes that cure it by themselves. Findings share changes. */
  readonly fixes: ReadonlyMap<Merged, readonly Change[]>;
  /** For each other finding that its rule has a repair for, the reason. */
  readonly declined: ReadonlyMap<Merged, string>;
}

/** Reasons that only trying a plan has shown: by the key of a change, or by the fingerprint of a finding. */
export type Refusals = ReadonlyMap<string, string>;

/** Finds few changes that cure many findings. It only asks the graph, and so is cheap enough for every run. */
export function planFixes(
  run: Run,
  { stacks, all, reported }: Pick<Survey, "stacks" | "all" | "reported">,
  refusals: Refusals = new Map(),
): Plan {
  const candidates = reported.filter(hasRepair);
  const sharing = new Sharing(run.workspace, candidates.length > 0 ? stacks : []);
  const planner = new Planner(sharing, new Objections(run, sharing, all), trapsIn(all), refusals);
  const wanted = new Map<Merged, Goal[]>();
  const declined = new Map<Merged, string>();
  for (const merged of inOrderOfPlanning(candidates)) {
    const goals = refusals.get(merged.finding.fingerprint) ?? goalsOf(merged);
    if (typeof goals === "string") declined.set(merged, goals);
    else wanted.set(merged, goals);
  }

  // The second pass is for a finding that has no safe edit of its own, and that a later one's edit cures.
  for (const isRetry of [false, true]) {
    for (const [merged, goals] of wanted) {
      if (isRetry && !declined.has(merged)) continue;
      const reason = planner.reach(goals);
      if (reason === undefined) declined.delete(merged);
      else declined.set(merged, reason);
    }
  }
  planner.prune();
  const cured = [...wanted].filter(([merged]) => !declined.has(merged));
  return { sharing, declined, fixes: new Map(cured.map(([merged, goals]) => [merged, planner.changesFor(goals)])) };
}

/** The worse finding wins where two edges exclude each other, and an edge on an early block serves all that follow. */
function inOrderOfPlanning(findings: readonly Merged[]): Merged[] {
  return findings
    .map((merged) => {
      const [{ severity, stack, draft }] = merged.occurrences;
      const depth = stack.order.ancestors(draft.at.declaration, "certain").length;
      return { merged, rank: worstFirst.indexOf(severity), depth };
    })
    .sort((left, right) => left.rank - right.rank || left.depth - right.depth)
    .map(({ merged }) => merged);
}

class Planner {
  readonly #sharing: Sharing;
  readonly #objections: Objections;
  readonly #refusals: Refusals;
  readonly #traps: ReadonlyMap<Stack["root"], readonly Trap[]>;
  readonly #graph: PlannedGraph;
  readonly #changes = new Map<string, Change>();
  /** The changes that each goal reached so far rests on. */
  readonly #means = new Map<Goal, readonly Change[]>();

  constructor(sharing: Sharing, objections: Objections, traps: readonly Trap[], refusals: Refusals) {
    this.#sharing = sharing;
    this.#objections = objections;
    this.#refusals = refusals;
    this.#traps = groupBy(traps, ({ stack }) => stack.root);
    this.#graph = new PlannedGraph(sharing);
  }

  /** Plans for all of the goals or, with a reason, for none. */
  reach(goals: readonly Goal[]): string | undefined {
    const planned = this.#changes.size;
    for (const goal of goals) {
      const means = this.#routeFor(goal) ?? this.#plan(goal);
      if (typeof means === "string") {
        for (const change of [...this.#changes.values()].slice(planned)) this.#drop(change);
        for (const each of goals) this.#means.delete(each);
        return means;
      }
      this.#means.set(goal, means);
    }
    return undefined;
  }

  /** Drops each edge that the others make redundant. */
  prune(): void {
    for (const change of [...this.#changes.values()].reverse()) {
      if (change.kind !== "depend") continue;
      this.#graph.remove(change);
      const served = [...this.#means].filter(([, means]) => means.includes(change));
      const detours = served.flatMap(([goal]) => {
        const route = this.#routeFor(goal);
        return route ? [{ goal, route }] : [];
      });
      if (detours.length < served.length) this.#graph.add(change);
      else for (const { goal, route } of detours) this.#means.set(goal, route);
    }
  }

  changesFor(goals: readonly Goal[]): Change[] {
    return [...new Set(goals.flatMap((goal) => this.#means.get(goal) ?? []))];
  }

  /** Only a `depends_on` of its own puts off the reading of a data source. */
  #routeFor(goal: Goal): Change[] | undefined {
    if (goal.kind !== "order" || (goal.later.kind === "resource" && goal.later.mode === "data")) return undefined;
    return this.#graph.route(goal.stack.order, goal.later, goal.earlier, "certain");
  }

  #plan(goal: Goal): Change[] | string {
    if (goal.kind !== "order") return this.#adopt(goal, goal.holder);
    const { stack, later, earlier } = goal;
    if (stack.order.follows(earlier, later))
      return `the edit would make a cycle, as ${nameOf(earlier)} waits for ${nameOf(later)}`;
    const { holder, entry } = linkBetween(stack.order, later, earlier);
    return this.#adopt({ kind: "depend", holder, entry }, later);
  }

  #adopt(change: Change, subject: Declaration): Change[] | string {
    const key = this.#sharing.keyOf(change);
    const known = this.#changes.get(key);
    if (known) return [known];
    const objection = this.#refusals.get(key) ?? this.#objections.to(change, subject);
    if (objection !== undefined) return objection;
    this.#changes.set(key, change);
    if (change.kind !== "depend") return [change];
    this.#graph.add(change);
    return this.#clashOf(change) ?? [change];
  }

  #clashOf(change: Dependency): string | undefined {
    const cycle = this.#graph.cycleThrough(change);
    if (cycle)
      return `${harmOf(change, { kind: "cycle" })} with the other edits, ${this.#objections.where(cycle.stack)}`;
    const trap = this.#sharing
      .usesOf(change.holder)
      .flatMap(({ stack }) => this.#traps.get(stack.root) ?? [])
      .find(({ stack, later, earlier }) => this.#graph.route(stack.order, later, earlier, "possible"));
    return trap && `the edit would also order ${nameOf(trap.later)} after ${nameOf(trap.earlier)}, and ${trap.reason}`;
  }

  #drop(change: Change): void {
    this.#changes.delete(this.#sharing.keyOf(change));
    if (change.kind === "depend") this.#graph.remove(change);
  }
}
