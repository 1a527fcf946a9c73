import { creatorEntryInput, creatorFlag } from "../catalog/index.js";
import { lockoutsOf } from "../kubernetes/index.js";
import { satisfies, versionsAllowedBy, type ModuleCall } from "../terraform/index.js";
import { at, textOf } from "../values/index.js";
import { setting } from "./repair.js";
import { defineRule } from "./rule.js";
import { addOnsInput, blameFor, eksModuleCall } from "./wording/eks-module.js";
import { nameOf, step } from "./wording/names.js";

const failure = `on the first apply from an empty state, as soon as the cluster is up: "Unauthorized"`;

export const clusterAccessMissing = defineRule({
  id: "cluster-access-missing",
  summary: "A new EKS cluster grants nothing to the identity that Terraform uses it with",
  description:
    "EKS makes a cluster's creator its administrator only if asked to. The EKS module from version 20 does not ask, " +
    "nor does an access_config block that omits the flag, so the cluster refuses this root's Kubernetes providers.",
  remedy:
    "Set enable_cluster_creator_admin_permissions = true on the module, or give Terraform's identity an access entry and a policy.",
  severity: "error",
  phase: "first-apply",
  fixable: true,

  messages: {
    noGrant: {
      message: "{block} gives Terraform no access to the new cluster, which will refuse {provider}",
      label: "{why}",
      failure,
      help: "{cure}",
    },
    noPolicy: {
      message:
        "Terraform's access entry on the cluster of {block} has no policy and no groups, so {provider} may do nothing there",
      failure: `on the first apply from an empty state, as soon as the cluster is up: "is forbidden"`,
      help: "associate a policy such as AmazonEKSClusterAdminPolicy with that entry in {entry}",
    },
    configMapOnly: {
      message:
        "{block} allows no access entries and does not make its creator an administrator, so nobody could get into a new cluster",
      failure: `on the first apply from an empty state: "bootstrapClusterCreatorAdminPermissions must be true if cluster authentication mode is set to CONFIG_MAP"`,
      help: 'set `authentication_mode = "API_AND_CONFIG_MAP"`, which can\'t be undone on a cluster that exists. Then {cure}',
    },
    possibleGrant: {
      severity: "note",
      doubtful: true,
      message:
        "{block} does not make its creator an administrator, so {provider} gets in only if {grant} is for the identity that runs Terraform",
      failure: `on the first apply from an empty state, if another identity runs it: "Unauthorized"`,
      help: "check that the identity which runs Terraform has an access entry with a policy. If it has none, {cure}",
    },
    byDefault: {
      severity: "note",
      doubtful: true,
      message: "while var.{variable} has its default, {block} gives Terraform no access to the new cluster",
      failure,
      help: "give var.{variable} a value that grants access to the identity that runs Terraform",
    },
    unpinned: {
      severity: "note",
      doubtful: true,
      message:
        "{block} is not pinned to one major version, and from version 20 it gives Terraform no access to the new cluster",
      failure,
      help: "pin the module's version. If that is 20 or later, {cure}",
    },
  },

  *check(stack) {
    for (const { cluster, connection, user, bareEntry, possibleGrant, variable } of lockoutsOf(stack)) {
      const { declaration, config } = cluster.instance;
      const call = eksModuleCall(declaration);
      const isWritten = at(config, "access_config", creatorFlag) !== undefined;
      const words = {
        provider: nameOf(connection.instance),
        why: call
          ? "from version 20, this module does not make the creator an administrator"
          : isWritten
            ? "the creator is not made an administrator"
            : `this block turns ${creatorFlag} off by leaving it out`,
        cure: call
          ? "set `enable_cluster_creator_admin_permissions = true`"
          : "add an aws_eks_access_entry and an aws_eks_access_policy_association for the identity that runs Terraform, and make the Kubernetes resources " +
            `depend on the association. If the cluster does not exist yet, \`${creatorFlag} = true\` will do; changing it later replaces the cluster`,
      };
      const report = {
        at: blameFor(declaration),
        place: call ? undefined : ["access_config"],
        cause: declaration,
        trace: [step(connection.instance, "signs in with IAM"), step(user, "uses that provider")],
      };
      if (textOf(at(config, "access_config", "authentication_mode")) === "CONFIG_MAP") {
        yield { ...report, messageId: "configMapOnly", words };
      } else if (possibleGrant) {
        const owner = blameFor(possibleGrant);
        const grant = owner === report.at ? "one of its `access_entries`" : `a grant in ${nameOf(owner)}`;
        yield { ...report, messageId: "possibleGrant", words: { ...words, grant } };
      } else if (variable !== undefined) {
        yield { ...report, messageId: "byDefault", words: { ...words, variable } };
      } else if (bareEntry) {
        yield { ...report, messageId: "noPolicy", words: { ...words, entry: nameOf(blameFor(bareEntry.declaration)) } };
      } else {
        const risk = "it makes whoever runs Terraform an administrator of the cluster";
        const repair = call && !isVersionGuessed(call) ? setting(call, [creatorEntryInput], true, risk) : undefined;
        const messageId = call && isVersionGuessed(call) ? "unpinned" : "noGrant";
        yield { ...report, messageId, words, preventedBy: ["aws", "eks", "create-access-entry"], repair };
      }
    }
  },
});

const lastWithCreatorAccess = "19.21.0";

/** A call with the input names of 20 may have been written for any earlier release that its version allows. */
function isVersionGuessed(call: ModuleCall): boolean {
  const { target, block, source = "" } = call;
  const allowed = versionsAllowedBy(source, block.body);
  const isPinned = allowed === undefined ? block.body.has("version") : !satisfies(lastWithCreatorAccess, allowed);
  return target?.sketch !== undefined && !isPinned && addOnsInput(call) === "cluster_addons";
}
