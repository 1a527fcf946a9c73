import { groupBy, reach, secondsIn } from "../../base/index.js";
import { machineTypes, nodePrerequisites, podlessCharts } from "../../catalog/index.js";
import type { Node } from "../../graph/index.js";
import {
  addOnsOf,
  awsAuthPatchesOf,
  blocksOf,
  chartMatches,
  claimsOf,
  clustersOf,
  directionsOf,
  instancesOfType,
  mayHaveOwnNodes,
  namespaceOf,
  needsNodesToBeReady,
  objectsOfKind,
  opaqueCallsOf,
  poolsOf,
  presumedClusters,
  referredToBy,
  releasesOf,
  view,
  viewBy,
  volumeNameOf,
  waitsForPods,
  waitsUntilBound,
  waitsUntilReady,
  workloadsOf,
  type AddOn,
  type Cluster,
  type Release,
  type Stack,
} from "../../kubernetes/index.js";
import { at, identityOf, textOf } from "../../values/index.js";
import { faultsOf } from "../match.js";
import { needOf, type Need, type NeedKind, type Provision } from "../need.js";
import { clusterUsesOf } from "./cluster.js";

export interface NodeNeed extends Need {
  readonly cluster: Cluster;
  readonly noun: "release" | "workload" | "add-on" | "namespace" | "aws-auth" | "module";
}

/** What runs pods needs nodes, and a namespace with pods needs them to be deleted. A cluster's endpoint waits for no pool. */
export const nodeNeeds: NeedKind<NodeNeed> = {
  needs: (stack) =>
    clustersOf(stack).flatMap((cluster) => {
      const pools = blocksOf(poolsOf(stack, cluster));
      return (
        (pools.length > 0 ? needingNodes(stack) : [])
          .filter(({ placement }) => placement && presumedClusters(stack, placement).includes(cluster))
          // What a pool waits for is something that nodes need.
          .filter(({ block }) => !pools.some((pool) => stack.order.mayFollow(pool, block)))
          .map((need) => ({ ...need, cluster, soft: need.soft === true || mayHaveOwnNodes(cluster) }))
      );
    }),
  provisionsFor(stack, { cluster, block }) {
    // Everything in a cluster waits for the modules that feed it, which says nothing of nodes.
    const feeders = feedersOf(stack, cluster);
    return sourcesOfNodes(stack, cluster).filter(
      ({ blocks, doubtful }) =>
        !doubtful || blocks.some((each) => !feeders.has(each) || referredToBy(stack, block).has(each)),
    );
  },
};

const feedersOf = viewBy((stack, { instance }: Cluster) =>
  reach<Node>([instance.declaration], directionsOf(stack).apply.mayTake),
);

const sourcesOfNodes = viewBy((stack, cluster: Cluster): Provision[] => {
  // Self-managed machines, and modules that may hold pools of their own.
  const others = [
    ...blocksOf(instancesOfType(stack, machineTypes)),
    ...opaqueCallsOf(stack).filter(({ target }) => !target),
  ];
  return [
    ...blocksOf(poolsOf(stack, cluster)).map((pool) => ({ blocks: [pool] })),
    ...others
      .filter((each) => stack.order.mayFollow(each, cluster.instance.declaration))
      .map((each) => ({ blocks: [each], doubtful: true })),
  ];
});

/** Well above the few minutes that a pool takes, so that the pods have time to start as well. */
const secondsForNodesToJoin = 900;

const needingNodes = view((stack): Omit<NodeNeed, "cluster">[] => [
  ...releasesOf(stack)
    .filter((release) => !chartMatches(release, nodePrerequisites))
    .map((release) => ({
      ...needOf(release, "apply"),
      noun: "release" as const,
      soft: !waitsForItsPods(stack, release),
      patient: Number(textOf(at(release.instance.config, "timeout"))) >= secondsForNodesToJoin,
    })),
  ...workloadsOf(stack)
    .filter(({ name }) => !nodePrerequisites.test(textOf(name) ?? ""))
    .map((workload) => ({ ...needOf(workload, "apply"), noun: "workload" as const, soft: !waitsForPods(workload) })),
  ...addOnsOf(stack)
    .filter(
      ({ name, instance }) => name && !nodePrerequisites.test(name) && instance.declaration.name !== "before_compute",
    )
    .map((addOn) => ({ ...needOf(addOn, "apply"), noun: "add-on" as const, patient: waitsLongForNodes(addOn) })),
  ...objectsOfKind(stack, "Namespace").map((each) => ({
    ...needOf(each, "destroy"),
    noun: "namespace" as const,
    soft: !each.name || !namespacesWithPods(stack).has(identityOf(each.name)),
  })),
  ...awsAuthPatchesOf(stack).map((patch) => ({ ...needOf(patch, "apply"), noun: "aws-auth" as const })),
  ...clusterUsesOf(stack)
    .filter(({ block }) => block.kind === "call")
    .map((use) => ({ ...use, noun: "module" as const, soft: true })),
]);

/** The add-ons that belong before the nodes, among the instances of a block that the user wrote. */
export function earlyAddOnsIn(stack: Stack, { block }: NodeNeed): string[] {
  if (block.module.provenance !== "local") return [];
  return (addOnsByBlock(stack).get(block) ?? []).flatMap(({ name = "" }) => (nodePrerequisites.test(name) ? name : []));
}

const addOnsByBlock = view((stack) => groupBy(addOnsOf(stack), ({ instance }): Node => instance.declaration));

/** Add-ons are reported to fail with the default timeout too, so only one that the user chose counts. */
function waitsLongForNodes({ instance }: AddOn): boolean {
  return (secondsIn(textOf(at(instance.config, "timeouts", "create"))) ?? 0) >= secondsForNodesToJoin;
}

function waitsForItsPods(stack: Stack, release: Release): boolean {
  return needsNodesToBeReady(stack, release) && waitsUntilReady(release) === true;
}

const namespacesWithPods = view((stack) => {
  const running = [...workloadsOf(stack), ...releasesOf(stack).filter((each) => !chartMatches(each, podlessCharts))];
  return new Set(running.map((each) => identityOf(namespaceOf(each))));
});

/** Whether a block starts only after another that lacks nodes has waited for its pods, so that there are nodes by then. */
export function followsRunningPods(stack: Stack, { block, timing }: NodeNeed): boolean {
  return timing === "apply" && stack.order.mayFollowAny(block, waitingForPods(stack));
}

const waitingForPods = view(
  (stack) =>
    new Set(
      faultsOf(stack, nodeNeeds).flatMap(({ need }) =>
        need.timing === "apply" && need.noun !== "aws-auth" ? need.block : [],
      ),
    ),
);

/** Whether a block has the time to wait for nodes, or first waits for a volume, whose provisioning takes nodes too. */
export function outlastsNodesJoining(stack: Stack, { block, patient, cluster }: NodeNeed): boolean {
  // Patience is no use to what starts before there is a cluster.
  if (patient && stack.order.mayFollow(block, cluster.instance.declaration)) return true;
  return stack.order.mayFollowAny(block, waitingForVolumes(stack));
}

const waitingForVolumes = view(
  (stack) =>
    new Set(blocksOf(claimsOf(stack).filter((claim) => waitsUntilBound(claim) === true && !volumeNameOf(claim)))),
);
