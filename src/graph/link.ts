import type { Module, ModuleCall, Resource } from "../terraform/model.js";
import { callsLeadingTo } from "../terraform/module.js";
import { isPlaceholder } from "../terraform/providers.js";
import type { Actor, Order } from "./order.js";

/** The one `depends_on` that would order a block after another: both ends are in their nearest common module. */
export interface Link {
  readonly holder: Actor;
  readonly target: Actor;
  readonly obstacle: Obstacle | undefined;
}

export type Obstacle =
  /** The common module is not the user's to edit. */
  | { readonly kind: "foreign" }
  | { readonly kind: "cycle" }
  /** Terraform refuses `depends_on` on a call to a module that configures providers. */
  | { readonly kind: "provider"; readonly module: Module }
  /** It would put off reading this data source. */
  | { readonly kind: "data-source"; readonly read: Resource };

export function linkBetween(order: Order, later: Actor, earlier: Actor): Link {
  const [down, up] = [chainTo(later), chainTo(earlier)];
  const fork = down.findIndex((actor, depth) => actor !== up[depth]);
  const [holder, target] = [down[fork] ?? later, up[fork] ?? earlier];
  return { holder, target, obstacle: obstacleTo(order, holder, target) };
}

function chainTo(actor: Actor): Actor[] {
  return [...callsLeadingTo(actor.module), actor];
}

function obstacleTo(order: Order, holder: Actor, target: Actor): Obstacle | undefined {
  if (holder.module.provenance !== "local" || holder.undeclared) return { kind: "foreign" };
  if (holder === target || order.mayFollow(target, order.dependencies.entryOf(holder))) return { kind: "cycle" };
  const inside = holder.kind === "call" ? modulesUnder(holder) : [];
  const module = inside.find(({ providers }) => ![...providers.values()].every(isPlaceholder));
  if (module) return { kind: "provider", module };
  const read = inside.flatMap(({ resources }) => [...resources.values()]).find(({ mode }) => mode === "data");
  return read && { kind: "data-source", read };
}

function modulesUnder({ target }: ModuleCall): Module[] {
  return target ? [target, ...[...target.calls.values()].flatMap(modulesUnder)] : [];
}
