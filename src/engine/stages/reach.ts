import type { Edge, Node } from "../../graph/nodes.js";
import { groupBy, view } from "../../kubernetes/stack.js";
import { actorsOf } from "./actors.js";

export type Next<T = Node> = (node: T) => Iterable<T>;

/** What a target takes along: in an apply what it waits for, in a destroy what waits for it. */
export interface Direction {
  readonly mayTake: Next;
  readonly takes: Next;
}

/** All that `starts` lead to, themselves included, each with the vertex that it was first reached from. */
export function reach<T>(starts: Iterable<T>, next: Next<T>): Map<T, T | undefined> {
  const cameFrom = new Map<T, T | undefined>([...starts].map((start) => [start, undefined]));
  for (const node of cameFrom.keys()) {
    for (const to of next(node)) if (!cameFrom.has(to)) cameFrom.set(to, node);
  }
  return cameFrom;
}

export function invert<T>(nodes: Iterable<T>, next: Next<T>): Next<T> {
  const edges = [...nodes].flatMap((from) => [...next(from)].map((to) => ({ from, to })));
  const byEnd = groupBy(edges, ({ to }) => to);
  return (node) => byEnd.get(node)?.map(({ from }) => from) ?? [];
}

export const directionsOf = view((stack): { nodes: Node[]; apply: Direction; destroy: Direction } => {
  // That a module we can't read may use a provider is a need. As an edge it would tie every module to the cluster.
  const edgesOf = (node: Node): Edge[] =>
    stack.order.dependencies.of(node).filter(({ to }) => node.kind !== "call" || to.kind !== "provider");
  const apply: Direction = {
    mayTake: (node) => edgesOf(node).map(({ to }) => to),
    takes: (node) => edgesOf(node).flatMap(({ to, certain }) => (certain ? to : [])),
  };
  const nodes = [...reach<Node>(actorsOf(stack), apply.mayTake).keys()];
  return { nodes, apply, destroy: { mayTake: invert(nodes, apply.mayTake), takes: invert(nodes, apply.takes) } };
});
