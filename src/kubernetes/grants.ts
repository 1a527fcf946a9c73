import { grantTypes, type GrantType } from "../catalog/access.js";
import type { Resource } from "../terraform/model.js";
import type { Instance } from "../values/instance.js";
import { at, elementsOf, flagOf, same, textOf } from "../values/read.js";
import type { Value } from "../values/value.js";
import type { Cluster } from "./clusters.js";
import { settingValue, type Connection } from "./connections.js";
import { placementNamed, type Placement } from "./placement.js";
import { instancesOfType, isResource, viewBy } from "./stack.js";

/** The resources of this root that let a provider's own identity into its cluster. */
export const grantsFor = viewBy((stack, connection: Connection): Instance<Resource>[] => {
  if (settingValue(connection, "client_certificate")) return [];
  const role = assumedRole(connection);
  const byType = grantTypes.map((facts) =>
    instancesOfType(stack, [facts.type]).filter(({ config }) => {
      const principal = at(config, facts.principalArgument);
      const isOwn = role ? same(principal, role) : isCaller(principal, facts);
      const placement = isOwn ? placementNamed(stack, at(config, facts.clusterArgument)) : undefined;
      return (
        placement && isSameCluster(placement, connection.placement) && (role ?? !placement.clusters.some(admitsCreator))
      );
    }),
  );
  return byType.find((grants) => grants.length > 0) ?? [];
});

function assumedRole(connection: Connection): Value | undefined {
  const args = elementsOf(at(settingValue(connection, "exec"), "args"));
  const flag = args.findIndex((arg) => ["--role-arn", "--role", "-r"].includes(textOf(arg) ?? ""));
  return flag < 0 ? undefined : args[flag + 1];
}

function isCaller(principal: Value | undefined, { caller }: GrantType): boolean {
  const origins = principal?.origins ?? [];
  return origins.some(
    ({ source, attribute }) =>
      isResource(source, "data") && source.declaration.type === caller.type && attribute === caller.attribute,
  );
}

/** A grant names a cluster in so many words, so here being the same needs evidence. */
function isSameCluster(left: Placement, right: Placement): boolean {
  return left.clusters.some((cluster) => right.clusters.includes(cluster)) || same(left.clusterName, right.clusterName);
}

/** EKS makes whoever creates a cluster its administrator, unless told not to. */
function admitsCreator({ facts, instance }: Cluster): boolean {
  if (facts?.type !== "aws_eks_cluster") return false;
  const access = at(instance.config, "access_config");
  return !access || flagOf(at(access, "bootstrap_cluster_creator_admin_permissions"), false) !== false;
}
