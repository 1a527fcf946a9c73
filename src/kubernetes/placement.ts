import type { Origin } from "../values/origins.js";
import { differ, same, textOf } from "../values/read.js";
import { deepOrigins } from "../values/summary.js";
import type { Value } from "../values/value.js";
import { clustersBehind, clustersOf, isRemoteState, lookupAt, type Cluster } from "./clusters.js";
import type { Stack } from "./stack.js";

/** What we know of which cluster something is in. */
export interface Placement {
  readonly host?: Value | undefined;
  readonly context?: Value | undefined;
  /** Those of this root that it may be in. */
  readonly clusters: readonly Cluster[];
  readonly clusterName?: Value | undefined;
  /** Set when another state says where the cluster is. */
  readonly elsewhere?: boolean;
}

/** For the origins of a provider's address. */
export function placementBehind(stack: Stack, origins: readonly Pick<Origin, "source">[]): Placement {
  const clusterName = origins.map(({ source }) => lookupAt(stack, source)?.name).find(Boolean);
  const named = clustersNamed(stack, clusterName);
  const clusters = named.length > 0 ? named : clustersBehind(stack, origins);
  return {
    clusters,
    clusterName: clusterName ?? (clusters.length === 1 ? clusters[0]?.name : undefined),
    elsewhere: clusters.length === 0 && origins.some(({ source }) => isRemoteState(source)),
  };
}

/** For a cloud resource, such as an add-on or a node pool, that names its cluster in an argument. */
export function placementNamed(stack: Stack, reference: Value | undefined): Placement {
  const named = clustersNamed(stack, reference);
  const behind = placementBehind(stack, reference ? deepOrigins(reference) : []);
  return {
    ...behind,
    clusters: named.length > 0 ? named : behind.clusters,
    clusterName: behind.clusterName ?? reference,
  };
}

function clustersNamed(stack: Stack, name: Value | undefined): Cluster[] {
  return name ? clustersOf(stack).filter((cluster) => same(cluster.name, name)) : [];
}

/** Things are in the same cluster unless something shows that they are not. */
export function related(left: Placement, right: Placement): boolean {
  if (left === right) return true;
  const [leftHost, rightHost] = [hostOf(left), hostOf(right)];
  if (leftHost !== undefined && rightHost !== undefined) return leftHost === rightHost;
  if (differ(left.context, right.context)) return false;
  if (left.clusters.length > 0 && right.clusters.length > 0)
    return left.clusters.some((cluster) => right.clusters.includes(cluster));
  if ((left.elsewhere && right.clusters.length > 0) || (right.elsewhere && left.clusters.length > 0)) return false;
  return !differ(left.clusterName, right.clusterName);
}

export function placementOfCluster(cluster: Cluster): Placement {
  return { clusters: [cluster], clusterName: cluster.name };
}

function hostOf({ host }: Placement): string | undefined {
  const text = textOf(host)?.toLowerCase();
  return text ? text.replace(/^https:\/\//, "").replace(/(:443)?\/?$/, "") : undefined;
}
