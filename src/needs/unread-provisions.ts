import { applyingCommand } from "../catalog/index.js";
import type { Actor } from "../graph/index.js";
import { blocksOf, isUnreadable, objectsOf, scriptsRunning, view, type Stack } from "../kubernetes/index.js";
import { knownTextOf } from "../values/index.js";
import type { Provision } from "./need.js";

/** A manifest that we can't read, such as a downloaded one, may hold anything. So may what a script applies. */
export function unreadProvisionsBefore(stack: Stack, block: Actor): Provision[] {
  return possibleProvisionsBefore(stack, block, unreadAppliersOf(stack));
}

/** One of the candidates that a block follows, as what may provide anything that it needs. */
export function possibleProvisionsBefore(stack: Stack, block: Actor, candidates: ReadonlySet<Actor>): Provision[] {
  const earlier = stack.order.mayFollowAny(block, candidates)
    ? [...candidates].find((each) => stack.order.mayFollow(block, each))
    : undefined;
  return earlier ? [{ blocks: [earlier], doubtful: true }] : [];
}

export const unreadAppliersOf = view(
  (stack) => new Set<Actor>([...blocksOf(objectsOf(stack).filter(isUnreadable)), ...applyingScriptsOf(stack)]),
);

/** The blocks whose provisioners put objects into a cluster. */
export const applyingScriptsOf = view((stack): Actor[] =>
  scriptsRunning(stack, (command) => applyingCommand.test(knownTextOf(command))),
);
