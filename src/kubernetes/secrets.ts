import { secretMakers } from "../catalog/kinds.js";
import type { Resource } from "../terraform/model.js";
import type { Instance } from "../values/instance.js";
import { at, isSet, same, textOf } from "../values/read.js";
import { clientAt } from "./connections.js";
import { field, namespaceOf, objectsOf, type KubernetesObject } from "./objects.js";
import { related } from "./placement.js";
import { instancesOfType, view, type Stack } from "./stack.js";

export function secretReadsOf(stack: Stack): Instance<Resource>[] {
  const generic = instancesOfType(stack, ["kubernetes_resource"], "data");
  return [
    ...instancesOfType(stack, ["kubernetes_secret", "kubernetes_secret_v1"], "data"),
    ...generic.filter(({ config }) => textOf(at(config, "kind")) === "Secret"),
  ];
}

const promisedSecrets = view((stack) =>
  objectsOf(stack).flatMap((maker) => {
    const facts = secretMakers.find(({ group, kind }) => group === maker.group && kind === maker.kind);
    return facts ? { maker, name: facts.nameAt.map((path) => field(maker, path)).find(isSet) } : [];
  }),
);

/** The object of this root from which a controller makes the Secret that a data source reads. */
export function makerOfSecret(stack: Stack, read: Instance<Resource>): KubernetesObject | undefined {
  const placement = clientAt(stack, read.declaration)?.placement;
  const namespace = namespaceOf({ namespace: at(read.config, "metadata", "namespace") });
  return promisedSecrets(stack).find(
    ({ maker, name }) =>
      placement &&
      related(maker.placement, placement) &&
      same(name, at(read.config, "metadata", "name")) &&
      same(namespaceOf(maker), namespace),
  )?.maker;
}
