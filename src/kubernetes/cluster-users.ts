import { rancherClusterUsers } from "../catalog/gates.js";
import type { Resource } from "../terraform/model.js";
import type { Instance } from "../values/instance.js";
import { at } from "../values/read.js";
import type { Cluster } from "./clusters.js";
import { objectsOf, type KubernetesObject } from "./objects.js";
import { placementNamed } from "./placement.js";
import { releasesOf, type Release } from "./releases.js";
import { instancesOfType, view, type Stack } from "./stack.js";

export const deployedOf = view((stack): (KubernetesObject | Release)[] => [...objectsOf(stack), ...releasesOf(stack)]);

/** What is certainly created in a cluster of this root, through its API or through Rancher. */
export function usersOf(stack: Stack, cluster: Cluster): Instance<Resource>[] {
  const throughRancher = instancesOfType(stack, rancherClusterUsers).map((instance) => ({
    instance,
    placement: placementNamed(stack, at(instance.config, "cluster_id") ?? at(instance.config, "project_id")),
  }));
  return [...deployedOf(stack), ...throughRancher]
    .filter(({ placement }) => placement.clusters.includes(cluster))
    .map(({ instance }) => instance);
}
