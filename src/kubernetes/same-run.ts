import { satisfies, type Resource } from "../terraform/index.js";
import { effectOf, flagOf, type Instance, type Origin, type Step } from "../values/index.js";
import { clusterAt } from "./clusters.js";
import { execSkipsKubeconfig, settingValue, type Connection, type ConnectionSetting } from "./connections.js";
import { isCall, isResource, viewBy, type Stack } from "./stack.js";

/** How a provider's connection depends on something that its own root creates. */
export interface SameRunLink {
  /** `unknown`: on some other resource's unknown attribute. `possible`: on something that we can't read. */
  readonly kind: "cluster" | "file" | "unknown" | "possible";
  readonly setting: ConnectionSetting;
  readonly source: Instance;
  readonly via: readonly Step[];
}

const strongestFirst: readonly SameRunLink["kind"][] = ["file", "cluster", "unknown", "possible"];

export const sameRunLink = viewBy((stack, { settings }: Connection): SameRunLink | undefined => {
  const links = settings.flatMap((setting): SameRunLink[] => {
    const { writer, origins } = setting;
    if (writer)
      return [
        { kind: "file", setting, source: writer, via: origins.find(({ source }) => source === writer)?.via ?? [] },
      ];
    return origins.flatMap((origin) => {
      const kind = kindOf(stack, origin);
      return kind && origin.source.kind === "instance" ? { kind, setting, source: origin.source, via: origin.via } : [];
    });
  });
  return strongestFirst.map((wanted) => links.find(({ kind }) => kind === wanted)).find(Boolean);
});

function kindOf(stack: Stack, { source, effect }: Origin): SameRunLink["kind"] | undefined {
  if (source.kind !== "instance") return undefined;
  if (clusterAt(stack, source)) return "cluster";
  if (effect === "known") return undefined;
  // The catalog vouches for the other known modules: they create no cluster.
  if (isCall(source)) return source.declaration.target ? undefined : "possible";
  return effect === "unknown" && isResource(source, "managed") ? "unknown" : "possible";
}

/** Whether all that it takes from its own root is an IAM role to sign in with, which is hardly ever replaced. */
export function takesOnlyRole(stack: Stack, { settings }: Connection): boolean {
  const isRole = ({ source }: Origin): boolean =>
    source.kind === "instance" && source.declaration.kind === "resource" && source.declaration.type === "aws_iam_role";
  return settings.every(
    ({ writer, origins }) => !writer && origins.every((origin) => isRole(origin) || !kindOf(stack, origin)),
  );
}

/** The data source from which a provider has its address, if a mere change to what it waits for puts off its read. */
export function deferrableLookupOf({ values }: Stack, { settings }: Connection): Instance<Resource> | undefined {
  return settings
    .filter(({ name }) => name === "host")
    .flatMap(({ origins }) => origins.flatMap(({ source }) => (isResource(source, "data") ? source : [])))
    .find((read) => values.deferralOf(read).awaited.some(({ effect }) => effect === "unknown"));
}

/** Why a provider can't even be configured in a plan from an empty state. */
export type FirstPlanFault = "known-trust-for-unknown-host" | "eager-client" | "absent-kubeconfig";

export function firstPlanFault(stack: Stack, connection: Connection): FirstPlanFault | undefined {
  const { facts, settings, instance } = connection;
  const { source } = instance.declaration;
  const { version } = stack.versionOf(source);
  const setting = (wanted: string): ConnectionSetting | undefined => settings.find(({ name }) => name === wanted);
  const has = (wanted: string, effect: Origin["effect"]): boolean => {
    const found = setting(wanted);
    return found !== undefined && effectOf(found.origins) === effect;
  };

  if (facts.kind === "kustomization")
    return setting("kubeconfig_path")?.writer && has("kubeconfig_path", "known") ? "absent-kubeconfig" : undefined;
  // A provider that has an address, given or in a file, can be configured whatever else is unknown.
  const addresses = settings.filter(({ name }) => name === "host" || name.startsWith("config_path"));
  if (addresses.length === 0 || addresses.some(({ name }) => !has(name, "unknown"))) return undefined;
  if (
    source === "hashicorp/kubernetes" &&
    setting("host") &&
    (version === undefined || satisfies(version, ">= 2.0.0"))
  ) {
    const insecure = flagOf(settingValue(connection, "insecure"), false);
    return insecure || has("cluster_ca_certificate", "known") ? "known-trust-for-unknown-host" : undefined;
  }
  const isEager = version !== undefined && facts.eagerClient !== undefined && satisfies(version, facts.eagerClient);
  return isEager && flagOf(settingValue(connection, "lazy_load"), false) === false ? "eager-client" : undefined;
}

/** What a provider is left with in a plan that replaces its cluster. */
export type Fallback = "no-address" | "kubeconfig" | "no-credentials" | "old-address" | "old-file";

export function fallbackOf(stack: Stack, connection: Connection): Fallback {
  const isKept = ({ origins, writer }: ConnectionSetting): boolean =>
    !writer && origins.every((origin) => kindOf(stack, origin) === undefined);
  const named = (start: string): ConnectionSetting[] =>
    connection.settings.filter(({ name }) => name.startsWith(start));
  if (named("host").some(isKept)) return "no-credentials";
  if (named("host").some(({ origins }) => effectOf(origins) === "known")) return "old-address";
  const isPerhapsKnown = (file: ConnectionSetting): boolean => !isKept(file) && effectOf(file.origins) !== "unknown";
  if (named("host").length === 0 && named("config_path").some(isPerhapsKnown)) return "old-file";
  // Settings are laid over the file one by one, and an unknown one counts as unset.
  const { version } = stack.versionOf(connection.instance.declaration.source);
  const isOff = flagOf(settingValue(connection, "load_config_file"), true) === false;
  const loadsFile = connection.facts.kind !== "argocd" && !isOff && !execSkipsKubeconfig(connection, version);
  return loadsFile && named("config_path").some(isKept) ? "kubeconfig" : "no-address";
}
