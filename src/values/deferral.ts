import { exceeds, limits } from "../catalog/index.js";
import type { Actor, Certainty, Edge, Order } from "../graph/index.js";
import {
  callsLeadingTo,
  isForOpenTofu,
  lifecycleOf,
  targetsOf,
  targetsOfBlock,
  type Declaration,
  type Resource,
  type Target,
} from "../terraform/index.js";
import type { Instance } from "./instance.js";
import { effectOf, mergeOrigins, type Effect, type Origin } from "./origins.js";
import { deepOrigins } from "./summary.js";

/** Whether a plan from an empty state puts off reading a data source, or opening an ephemeral resource, until apply. */
export interface Deferral {
  /** `known` when it is read while planning. */
  readonly effect: Effect;
  /** What puts it off. */
  readonly origins: readonly Origin[];
  /** Those of them that put it off in every plan that changes them, even if all its arguments are known. */
  readonly awaited: readonly Origin[];
}

/** From an empty state every managed resource has a pending change, unless it has no instances. */
export function findDeferral(
  read: Instance<Resource>,
  order: Order,
  instancesOf: (actor: Actor) => readonly Instance[],
): Deferral {
  const unknownArguments = deepOrigins(read.config).filter(({ effect }) => effect !== "known");
  const holders = waitsForChanges(read.declaration) ? holdersOf(read.declaration, order) : [];
  const pending = [...holders].flatMap(([actor, certainty]): Origin[] => {
    if (actor.kind === "resource" && actor.mode !== "managed") return [];
    // A sketch's resources speak for it.
    if (actor.kind === "call" && actor.target?.resources.size) return [];
    const effect = certainty === "certain" ? "unknown" : "maybe-unknown";
    return instancesOf(actor).map((source) => ({ source, effect, via: [] }));
  });
  const origins = mergeOrigins([unknownArguments, pending]);
  return { effect: effectOf(origins), origins, awaited: pending };
}

/** The read itself, or the module call around it, whose `depends_on` puts it off. */
export function dependsOnBehind(read: Resource, { awaited }: Deferral, order: Order): Declaration | undefined {
  const certain = awaited.filter(({ effect }) => effect === "unknown");
  return [read, ...callsLeadingTo(read.module)].find((holder) => {
    const edges = order.dependencies.resolve(holder.module, dependsOn(holder));
    const listed: ReadonlyMap<Declaration, Certainty> = allBehind(edges, order);
    return certain.some(({ source }) => source.kind === "instance" && listed.has(source.declaration));
  });
}

/** Terraform opens an ephemeral resource whenever its arguments are known. OpenTofu treats it as a data source. */
function waitsForChanges({ mode, module }: Resource): boolean {
  return mode === "data" || isForOpenTofu(module);
}

/** The actors whose pending changes hold a read back. */
function holdersOf(data: Resource, order: Order): Map<Actor, Certainty> {
  const { module, block } = data;
  const { dependencies } = order;
  const conditions = ["precondition", "postcondition"].some((name) => lifecycleOf(block.body).has(name));
  if (conditions) return allBehind(dependencies.of(data), order);

  // Terraform looks no further than a resource that the read names itself. Behind anything else, it takes them all.
  const isResource = ({ kind }: Target): boolean => kind === "resource";
  const named = dependencies.resolve(module, targetsOfBlock(block).filter(isResource));
  const indirect = [
    ...dependencies.resolve(
      module,
      dependsOn(data).filter((target) => !isResource(target)),
    ),
    ...callsLeadingTo(module).flatMap((call) => dependencies.resolve(call.module, dependsOn(call))),
  ];
  // What the read names itself comes first, since that is what a finding will blame.
  const holders = new Map(order.nearestActors(named));
  for (const [actor, certainty] of allBehind(indirect, order)) {
    if (holders.get(actor) !== "certain") holders.set(actor, certainty);
  }
  return holders;
}

/** In a chain of modules each read waits for all that came before, so without a limit the work grows with its square. */
function allBehind(edges: readonly Edge[], order: Order): Map<Actor, Certainty> {
  const actors = order.nearestActors(edges, () => true, limits.blocksBeforeRead + 1);
  return exceeds(actors.size, "blocksBeforeRead") ? new Map([...actors].slice(0, -1)) : actors;
}

function dependsOn({ block }: Declaration): readonly Target[] {
  return targetsOf(block.body.get("depends_on"));
}
