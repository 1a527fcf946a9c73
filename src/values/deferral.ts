import type { Actor, Certainty, Order } from "../graph/order.js";
import { nestedBlocks } from "../parser/blocks.js";
import type { Resource } from "../terraform/model.js";
import { callsLeadingTo } from "../terraform/module.js";
import { targetsOf, targetsOfBlock } from "../terraform/references.js";
import type { Instance } from "./instance.js";
import { effectOf, mergeOrigins, type Effect, type Origin } from "./origins.js";
import { deepOrigins } from "./summary.js";

/** Whether a plan from an empty state puts off reading a data source until apply. */
export interface Deferral {
  /** `known` when it is read while planning. */
  readonly effect: Effect;
  /** What puts it off. */
  readonly origins: readonly Origin[];
}

/** From an empty state every managed resource has a pending change, unless it has no instances. */
export function findDeferral(
  read: Instance<Resource>,
  order: Order,
  instancesOf: (actor: Actor) => readonly Instance[],
): Deferral {
  const unknownArguments = deepOrigins(read.config).filter(({ effect }) => effect !== "known");
  const pending = [...holdersOf(read.declaration, order)].flatMap(([actor, certainty]): Origin[] => {
    if (actor.kind === "resource" && actor.mode !== "managed") return [];
    // A sketch's resources speak for it.
    if (actor.kind === "call" && actor.target?.resources.size) return [];
    const effect = certainty === "certain" ? "unknown" : "maybe-unknown";
    return instancesOf(actor).map((source) => ({ source, effect, via: [] }));
  });
  const origins = mergeOrigins([unknownArguments, pending]);
  return { effect: effectOf(origins), origins };
}

/** The actors whose pending changes hold a read back. */
function holdersOf(data: Resource, order: Order): Map<Actor, Certainty> {
  const { module, block } = data;
  const { dependencies } = order;
  const conditions = nestedBlocks(block.body, "lifecycle").some(
    ({ body }) => body.has("precondition") || body.has("postcondition"),
  );
  if (conditions) return order.nearestActors(dependencies.of(data), () => true);

  const stated = [data, ...callsLeadingTo(module)].flatMap((declaration) =>
    dependencies.resolve(declaration.module, targetsOf(declaration.block.body.get("depends_on"))),
  );
  const direct = targetsOfBlock(block).filter(({ kind }) => kind === "resource");
  return order.nearestActors([...stated, ...dependencies.resolve(module, direct)]);
}
