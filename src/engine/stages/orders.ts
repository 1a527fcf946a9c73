import type { Node } from "../../graph/nodes.js";
import type { Actor } from "../../graph/order.js";
import { isOn, opaqueCallsOf, view, type Stack } from "../../kubernetes/stack.js";
import { membersOf, unitOf } from "./actors.js";
import { callersWhilePlanning } from "./cluster-needs.js";
import type { Need } from "./need.js";
import { needsOf } from "./needs.js";
import { directionsOf } from "./reach.js";
import { schedule, type Precedence, type Refusal, type Schedule } from "./schedule.js";
import { targetsOf } from "./targets.js";

export interface StagedOrder extends Schedule {
  /** For each step. */
  readonly targets: readonly (readonly Actor[])[];
}

const firmestFirst: readonly Need["when"][] = ["to-plan", "earlier", "no-later"];

export const applyOrder = view((stack): StagedOrder => {
  const { nodes, apply } = directionsOf(stack);
  const precedences = activeNeeds(stack).map((need): Precedence => ({
    first: unitOf(stack, need.needed),
    // A module that we can read is no vertex: its count holds back each of its members.
    then: need.subjects.flatMap((subject) => (subject.kind === "call" ? membersOf(subject) : subject)),
    strict: need.when !== "no-later",
    need,
  }));
  const steps = schedule(nodes, apply, precedences);
  // These may need a CRD that we know nothing of, so they wait for the last stage if they can.
  const risky = new Set<Node>([...callersWhilePlanning(stack), ...opaqueCallsOf(stack)]);
  return { ...steps, targets: targetsOf(steps, apply, risky) };
});

/** Why no sequence of applies can be planned. */
export function conflictsOf(stack: Stack): Refusal[] {
  return applyOrder(stack).refusals.filter(({ precedence }) => precedence.need.when === "to-plan");
}

export function destroyOrder(stack: Stack): StagedOrder {
  const { nodes, destroy } = directionsOf(stack);
  const precedences = activeNeeds(stack).flatMap((need) =>
    need.subjects
      .filter((subject) => (subject.kind === "call" || subject.mode === "managed") && isOn(stack, subject))
      .map((subject): Precedence => ({
        first: unitOf(stack, subject),
        then: [need.needed],
        strict: need.outlives,
        need,
      })),
  );
  const steps = schedule(nodes, destroy, [
    ...precedences.filter(({ strict }) => strict),
    ...precedences.filter(({ strict }) => !strict),
  ]);
  return { ...steps, targets: targetsOf(steps, destroy, new Set()) };
}

/** Without the blocks that are switched off, and the firmest first. */
export function activeNeeds(stack: Stack): Need[] {
  return firmestFirst
    .flatMap((when) => needsOf(stack).filter((need) => need.when === when && isOn(stack, need.needed)))
    .map((need) => (need.evenIfOff ? need : { ...need, subjects: need.subjects.filter((each) => isOn(stack, each)) }));
}
