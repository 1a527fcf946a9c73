import { listed } from "../base/index.js";
import {
  clientsUsing,
  connectionsOf,
  deferrableLookupOf,
  fallbackOf,
  firstPlanFault,
  isIdle,
  isUnlikelyUsed,
  isUnused,
  mayBeFragment,
  neverConnects,
  onlyPossibleUsersOf,
  sameRunLink,
  servesOnlyAwsAuth,
  takesOnlyRole,
  talksToKubernetes,
  type Connection,
  type Fallback,
  type SameRunLink,
  type Stack,
} from "../kubernetes/index.js";
import { realDeclaration, satisfies } from "../terraform/index.js";
import { defineRule } from "./rule.js";
import { nameOf } from "./wording/names.js";
import { linkSteps } from "./wording/same-run.js";

const split =
  "move {users} to a separate root that is applied after {source}; " +
  "until then, apply in the -target steps that `tf-k8s-lint stages` prints";

const fromCluster = {
  message: "{block} connects to a cluster that the same run creates",
  label: "comes from {source}",
  failure: "on a later plan that replaces the cluster{orChanges}, since the provider then has no address: {outcome}",
  help: split,
  shared: "these providers all connect to the cluster that {source} creates",
};

const absentFile = `on a later plan, when the kubeconfig is absent or stale, as on another machine: "{error}"`;

const unused = {
  ...fromCluster,
  failure: `once a resource uses the provider, on a later plan that replaces {source}: "{error}"`,
  help: "nothing here uses this provider yet: remove it, and put Kubernetes resources in a separate root from {source}",
};

const firstPlan = { ...fromCluster, severity: "error", phase: "first-plan" } as const;

export const providerFromManagedResource = defineRule({
  id: "provider-from-managed-resource",
  summary: "A provider is configured from a cluster or kubeconfig that the same run creates",
  description:
    "Terraform configures providers before it plans. While the cluster's address is unknown, as when the cluster " +
    "is replaced, the provider starts with an empty configuration and refreshes its resources against localhost.",
  remedy: "Keep the cluster and what runs on it in separate roots, or apply the cluster first with -target.",
  severity: "warning",
  phase: "later-plan",
  fixable: false,

  messages: {
    cluster: fromCluster,
    kubeconfig: {
      ...fromCluster,
      failure:
        "on a later plan that replaces the cluster{orChanges}, since the provider then falls back on `config_path` " +
        "and refreshes against whichever cluster that file selects, with no warning",
    },
    "no-credentials": {
      ...fromCluster,
      failure: "on a later plan that replaces the cluster, since the provider then connects without its {setting}",
    },
    "old-address": {
      ...fromCluster,
      failure:
        "on an apply that replaces the cluster, since the address is looked up while planning " +
        "and the provider goes on calling the old cluster",
    },
    "old-file": { ...fromCluster, failure: absentFile },
    file: {
      message: "{block} reads a kubeconfig that the same run writes",
      label: "written by {source}",
      failure: absentFile,
      help: split,
      shared: "these providers all read the kubeconfig that {source} writes",
    },
    unknown: {
      message: "{block} takes its {setting} from {source}, which the same run creates",
      label: "unknown until apply",
      failure: "on a later plan that replaces {source}{orChanges}: {outcome}",
      help: split,
      shared: "these providers all take settings from {source}, which the same run creates",
    },
    role: {
      severity: "note",
      message: "{block} signs in with {source}, which the same run creates",
      label: "unknown until apply",
      failure: "on a later plan that replaces {source}, since the provider then connects without its {setting}",
      help: "write the role's ARN from its name, so that it is known while planning",
      shared: "these providers all sign in with {source}, which the same run creates",
    },
    possible: {
      severity: "note",
      doubtful: true,
      message: "{block} takes its {setting} from {source}, so it may be unknown until apply",
      label: "comes from {source}",
      failure: `on a later plan, if {source} creates the cluster and is replaced: "{error}"`,
      help: `if {source} only looks up a cluster that exists, nothing is wrong. Otherwise ${split}`,
      shared: "these providers all take settings from {source}, so those may be unknown until apply",
    },
    awsAuthOnly: {
      ...fromCluster,
      severity: "note",
      message: "{block} connects to a cluster that the same run creates, but only to write the aws-auth ConfigMap",
      help:
        "put any other Kubernetes resources in a separate root; " +
        "with access entries in place of aws-auth (EKS module 20 or later), this provider can be removed",
    },
    perhapsUnused: {
      ...fromCluster,
      severity: "note",
      doubtful: true,
      message: `${fromCluster.message}, but only a module that is not downloaded might use it`,
      help: `if nothing uses this provider, remove it. Otherwise ${split}`,
    },
    unusedInFragment: { ...unused, message: "{block} is configured from {source}, which the same run creates" },
    unused: {
      ...unused,
      severity: "note",
      message: "{block} is configured from {source}, which the same run creates, but nothing uses it yet",
    },
    "known-trust-for-unknown-host": {
      ...firstPlan,
      message: "{block} has a known CA certificate or `insecure = true`, but its host is unknown until apply",
      failure: `on the first plan from an empty state: "invalid configuration: default cluster has no server defined"`,
      help: `to get past the first plan, take the CA certificate from the same place as the host and remove \`insecure\`. Then ${split}`,
    },
    "eager-client": {
      ...firstPlan,
      message: "{block} needs its address while planning, but that is unknown until {source} is applied",
      failure: `on the first plan from an empty state: "invalid provider configuration: invalid configuration: no configuration has been provided"`,
      help: `to get past the first plan, pin alekc/kubectl to "~> 2.4" and set \`lazy_load = true\`. Then ${split}`,
    },
    "absent-kubeconfig": {
      ...firstPlan,
      message: "{block} opens its kubeconfig while planning, but {source} writes that file only during apply",
      label: "written by {source}",
      failure: `on the first plan from an empty state: "no such file or directory"`,
      help: `to get past the first plan, pass the file's content as \`kubeconfig_raw\`. Then ${split}`,
    },
  },

  *check(stack) {
    for (const connection of connectionsOf(stack).filter(talksToKubernetes)) {
      const link = sameRunLink(stack, connection);
      if (!link || isUnused(stack, connection)) continue;
      const fault = firstPlanFault(stack, connection);
      if (!fault && !isIdle(stack, connection) && neverConnects(stack, connection)) continue;
      const lookup = deferrableLookupOf(stack, connection);
      yield {
        at: connection.instance,
        place: link.setting.path,
        messageId: doubtfulUseOf(stack, connection, link) ?? fault ?? laterPlanMessageOf(stack, connection, link),
        words: {
          setting: link.setting.name,
          source: nameOf(link.source),
          error: connection.facts.disconnected,
          outcome: outcomeOf(stack, connection),
          orChanges: lookup ? ` or changes anything that ${nameOf(lookup)} waits for` : "",
          users: usersOf(stack, connection, link),
        },
        trace: linkSteps(stack, link),
        cause: link.source,
      };
    }
  },
});

function outcomeOf(stack: Stack, { facts, instance }: Connection): string {
  const { version } = stack.versionOf(instance.declaration.source);
  if (facts.kind !== "helm" || version === undefined || !satisfies(version, ">= 3.0.0"))
    return `"${facts.disconnected}"`;
  return `helm 3 takes its releases for gone and plans to create them again. Where they still exist, the apply ends in "cannot re-use a name that is still in use"`;
}

/** What makes even a failure of the first plan a note: Terraform does not start a provider that nothing uses. */
function doubtfulUseOf(
  stack: Stack,
  connection: Connection,
  link: SameRunLink,
): "unused" | "possible" | "perhapsUnused" | undefined {
  if (link.kind === "possible") return undefined;
  const { declaration } = link.source;
  const isUndeclared = declaration.kind !== "provider" && declaration.undeclared === true;
  // A called module is no pasted fragment: it does not create what it does not declare.
  if (isUndeclared && declaration.module.call) return "possible";
  if (!isIdle(stack, connection)) {
    // Nor does a larger folder, such as one of files to copy elsewhere. A unit's source may declare what we don't see.
    if (isUndeclared && !mayBeFragment(stack) && !stack.root.unit) return "possible";
    return isUnlikelyUsed(stack, connection) ? "perhapsUnused" : undefined;
  }
  if (!mayBeFragment(stack)) return "unused";
  // A pasted fragment is one file. In several, a provider that refers to nothing declared is a leftover.
  return isUndeclared && stack.root.module.config.documents.length > 1 ? "possible" : undefined;
}

function laterPlanMessageOf(
  stack: Stack,
  connection: Connection,
  link: SameRunLink,
): "unusedInFragment" | "awsAuthOnly" | "role" | SameRunLink["kind"] | Exclude<Fallback, "no-address"> {
  if (link.kind !== "possible" && isIdle(stack, connection)) return "unusedInFragment";
  if (servesOnlyAwsAuth(stack, connection)) return "awsAuthOnly";
  if (takesOnlyRole(stack, connection)) return "role";
  const fallback = fallbackOf(stack, connection);
  return link.kind === "cluster" && fallback !== "no-address" ? fallback : link.kind;
}

function usersOf(stack: Stack, connection: Connection, { source }: SameRunLink): string {
  const calls = onlyPossibleUsersOf(stack, connection).filter((call) => call !== realDeclaration(source.declaration));
  if (calls.length > 0) return `${listed(calls.map(nameOf))}, which may use this provider,`;
  const users = clientsUsing(stack, connection).map(({ resource }) => resource);
  const [first, ...others] = new Set(users.map(realDeclaration));
  if (!first) return "whatever uses this provider";
  if (others.length === 0) return `${nameOf(first)}, which uses this provider,`;
  const noun = users.every(({ type, module }) => type === "helm_release" && !module.sketch) ? "release" : "block";
  return `the ${others.length + 1} ${noun}s that use this provider`;
}
