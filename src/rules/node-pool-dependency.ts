import { listed } from "../base/index.js";
import { poolsOf } from "../kubernetes/index.js";
import {
  earlyAddOnsIn,
  faultsOf,
  followsRunningPods,
  nodeNeeds,
  outlastsNodesJoining,
  type NodeNeed,
} from "../needs/index.js";
import { defineRule } from "./rule.js";
import { nameOf } from "./wording/names.js";
import { missingOrder } from "./wording/ordering.js";

const noNodes = {
  message: "{block} does not wait for any node pool of {cluster}",
  failure: `on the first apply from an empty state, if the nodes take longer than its timeout: "{error}"`,
  help: "{order}",
  shared: "these do not wait for any node pool of {cluster}",
};

const errors: Partial<Record<NodeNeed["noun"], string>> = {
  workload: "Waiting for rollout to finish",
  "add-on": "last state: 'DEGRADED', timeout: 20m0s",
};

function errorOf({ block, noun }: NodeNeed): string {
  if (block.kind === "resource" && block.type.startsWith("kubernetes_stateful_set"))
    return "is not finished rolling out";
  return errors[noun] ?? "context deadline exceeded";
}

export const nodePoolDependency = defineRule({
  id: "node-pool-dependency",
  summary: "Something that needs nodes is not ordered after the cluster's node pools",
  description:
    "A cluster's endpoint does not wait for separate node pools. Pods then have nowhere to run while Terraform " +
    "waits for them, and destroy can take the nodes away from under finalizers and uninstall hooks.",
  remedy: "Make it depend on a node pool, unless the nodes themselves need it, as they do the network plugin.",
  severity: "warning",
  phase: "first-apply",
  fixable: true,

  messages: {
    noNodes,
    inTime: { ...noNodes, severity: "note" },
    poolsInModule: { ...noNodes, severity: "note" },
    "aws-auth": {
      ...noNodes,
      failure: `on the first apply from an empty state, since EKS makes the aws-auth ConfigMap only with the first pool: "The ConfigMap "aws-auth" does not exist"`,
    },
    namespace: {
      ...noNodes,
      severity: "note",
      phase: "destroy",
      failure: `on destroy, if the nodes are removed before the pods in this namespace: "{error}"`,
    },
  },

  *check(stack) {
    for (const match of faultsOf(stack, nodeNeeds)) {
      const { cluster, noun } = match.need;
      // The edge that cures that other block orders this one too.
      if (followsRunningPods(stack, match.need)) continue;
      const early = earlyAddOnsIn(stack, match.need);
      const words = {
        cluster: nameOf(cluster.instance),
        error: errorOf(match.need),
        ...(early.length > 0 && {
          order: `move ${listed(early)}, which nodes use from the start, to a separate aws_eks_addon block, and make only the other add-ons wait for ${nameOf(match.needed[0])}`,
        }),
      };
      const areSketched = poolsOf(stack, cluster).every(({ declaration }) => declaration.module.sketch);
      const isInTime = match.verdict === "unordered" && outlastsNodesJoining(stack, match.need);
      yield {
        ...missingOrder(stack, match, "gives the cluster its nodes", words),
        messageId:
          noun === "namespace" || noun === "aws-auth"
            ? noun
            : areSketched
              ? "poolsInModule"
              : isInTime
                ? "inTime"
                : "noNodes",
        cause: cluster.instance,
      };
    }
  },
});
