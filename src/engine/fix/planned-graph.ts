import { edgesOf } from "../../graph/link.js";
import type { Edge, Node } from "../../graph/nodes.js";
import type { Actor, Certainty, Order } from "../../graph/order.js";
import type { Dependency } from "./change.js";
import type { Sharing, Use } from "./sharing.js";

interface PlannedEdge extends Edge {
  readonly change?: Dependency;
}

/** The graphs of all roots as they would be after some changes. No two roots have a vertex in common. */
export class PlannedGraph {
  readonly #sharing: Sharing;
  readonly #planned = new Map<Node, PlannedEdge[]>();

  constructor(sharing: Sharing) {
    this.#sharing = sharing;
  }

  add(change: Dependency): void {
    for (const { from, edges } of this.#effectsOf(change))
      this.#planned.set(from, [...(this.#planned.get(from) ?? []), ...edges.map((edge) => ({ ...edge, change }))]);
  }

  remove(change: Dependency): void {
    for (const { from } of this.#effectsOf(change))
      this.#planned.set(from, this.#planned.get(from)?.filter((edge) => edge.change !== change) ?? []);
  }

  /** Where a change that has been added closes a cycle. */
  cycleThrough(change: Dependency): Use<Actor> | undefined {
    return this.#effectsOf(change).find(({ use, from }) => this.route(use.stack.order, from, from, "possible"))?.use;
  }

  /** The changes on the shortest way by which `later` would wait for `earlier`, if there is one. */
  route(order: Order, later: Node, earlier: Node, certainty: Certainty): Dependency[] | undefined {
    const routes = new Map<Node, Dependency[]>([[later, []]]);
    for (const [node, route] of routes) {
      const edges: PlannedEdge[] = [...order.dependencies.of(node), ...(this.#planned.get(node) ?? [])];
      for (const { to, certain, change } of edges) {
        if (!certain && certainty === "certain") continue;
        const longer = change ? [...route, change] : route;
        if (to === earlier) return longer;
        if (!routes.has(to)) routes.set(to, longer);
      }
    }
    return undefined;
  }

  #effectsOf({ holder, entry }: Dependency): { use: Use<Actor>; from: Node; edges: Edge[] }[] {
    return this.#sharing.usesOf(holder).map((use) => {
      const { order } = use.stack;
      const edges = edgesOf(order, { holder: use.declaration, entry });
      return { use, from: order.dependencies.entryOf(use.declaration), edges };
    });
  }
}
