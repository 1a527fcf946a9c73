import type { Actor } from "../graph/index.js";
import { blocksOf, callersWhilePlanning, objectsOf, sameRunLink, view } from "../kubernetes/index.js";
import { clusterNeeds, matchesOf } from "../needs/index.js";
import { defineRule } from "./rule.js";
import { nameOf, step } from "./wording/names.js";
import { linkSteps } from "./wording/same-run.js";

const noCluster = {
  message: "{block} calls the cluster while planning, but {provider} can't connect until {creator} is applied",
  shared: "these call the cluster while planning, but their provider can't connect until {creator} is applied",
};

const messageIds = { managed: "manifest", data: "read", ephemeral: "ephemeral" } as const;

const customObjectsOf = view(
  (stack) => new Set<Actor>(blocksOf(objectsOf(stack).filter(({ kind, builtIn }) => kind !== undefined && !builtIn))),
);

export const planNeedsLiveCluster = defineRule({
  id: "plan-needs-live-cluster",
  summary: "A manifest or data source calls, while planning, a cluster that the same run creates",
  description:
    "kubernetes_manifest asks the API server for its schema during plan, whatever depends_on says, and a data " +
    "source is read during plan unless something defers it. From an empty state there is no server to ask.",
  remedy: "Use a typed resource or a chart, move the block to a later root, or apply the cluster first with -target.",
  severity: "error",
  phase: "first-plan",
  fixable: false,

  messages: {
    manifest: {
      ...noCluster,
      label: "asks the API server while planning",
      failure: `on the first plan from an empty state: "Failed to construct REST client"`,
      help:
        "declare the object {typed}in a small chart, or move it to a root that is applied after {creator}; " +
        "depends_on does not help. To keep it as it is, apply in the -target steps that `tf-k8s-lint stages` prints",
    },
    read: {
      ...noCluster,
      label: "is read while planning",
      failure: `on the first plan from an empty state: "{error}"`,
      help:
        "give it a depends_on that names {creator} and whatever creates the object that it reads, so that it is read during apply; " +
        "if a count or for_each uses its result, move both to a root that is applied afterwards instead",
    },
    ephemeral: {
      ...noCluster,
      label: "is opened while planning",
      failure: `on the first plan from an empty state: "{error}"`,
      help:
        "give it an argument that is unknown until {creator} is applied, or move it to a later root; " +
        "depends_on puts it off only in OpenTofu",
    },
  },

  *check(stack) {
    for (const {
      need: { block, connection },
    } of matchesOf(stack, clusterNeeds, "same-run")) {
      const link = sameRunLink(stack, connection);
      if (!link || link.kind === "possible" || !callersWhilePlanning(stack).has(block)) continue;
      yield {
        at: block,
        messageId: block.kind === "resource" ? messageIds[block.mode] : "read",
        words: {
          creator: nameOf(link.source),
          provider: nameOf(connection.instance),
          typed: customObjectsOf(stack).has(block) ? "" : "as a typed resource if its kind has one, or ",
          error: connection.facts.disconnected,
        },
        trace: [step(connection.instance, "is its provider"), ...linkSteps(stack, link)],
        cause: link.source,
      };
    }
  },
});
