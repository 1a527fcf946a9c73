import {
  builtInKinds,
  deletingCommand,
  preinstalledObjects,
  scriptCommand,
  shippedKinds,
  type BuiltInKind,
  type Preinstalled,
} from "../catalog/index.js";
import type { Actor } from "../graph/index.js";
import { at, flagOf, readableText, textOf, type Instance, type Value } from "../values/index.js";
import { isSketched } from "./actors.js";
import { shippedOfKind, type Shipped } from "./charts/questions.js";
import type { Cluster } from "./clusters.js";
import { namespacedKey } from "./namespaced-index.js";
import { annotation, namespaceOf, objectsOf, type Deployed, type KubernetesObject } from "./objects.js";
import { presumedClusters } from "./placement.js";
import { releasesOf, type Release } from "./releases.js";
import { view, type Stack } from "./stack.js";
import { scriptsRunning } from "./unread-work.js";

/** Who brings which object into a cluster, and whether they mind finding it there. */

export interface Creation extends Deployed {
  /** A Kubernetes kind, or `release` for a Helm release itself. */
  readonly kind: string;
  readonly builtIn?: BuiltInKind | undefined;
  /** Equal for the same object. */
  readonly key: string;
  /** By a resource of its own, as a release, by a release's chart, or by `create_namespace`. */
  readonly by: "resource" | "release" | "chart" | "create_namespace";
  /** For an object of a chart: equal for releases of one name and namespace, which Helm takes for one owner. */
  readonly owner?: string | undefined;
  /** For an object of a chart in the catalog: the name of that chart. */
  readonly chart?: string | undefined;
  /** Set when it takes over an object that exists, or may. */
  readonly adopts: boolean;
  /** Set when the object may be marked as a release's own, so that Helm takes it over. */
  readonly isMarkedForHelm?: boolean;
}

/** A sketch is too coarse to say what its module creates. */
export const creationsOf = view((stack): Creation[] =>
  [
    ...releasesOf(stack).flatMap(creationsByArguments),
    ...objectsOf(stack).flatMap(creationOfObject),
    ...shippedKinds.flatMap((kind) => shippedOfKind(stack, kind)).flatMap(creationOfShipped),
  ].filter(({ instance: { declaration } }) => !isSketched(declaration) && !declaration.undeclared),
);

function creation(made: Omit<Creation, "key">, group = ""): Creation[] {
  const { kind, name, namespace } = made;
  const builtIn = builtInKinds.find((row) => row.kind === kind && row.group === group);
  const key = namespacedKey(name, builtIn?.namespaced === false ? undefined : namespace);
  return key === undefined ? [] : [{ key: [group, kind, key].join("\0"), ...made, builtIn }];
}

function mayBeOn({ config }: Instance, argument: string): boolean {
  return flagOf(at(config, argument), false) !== false;
}

function creationsByArguments(release: Release): Creation[] {
  const { instance } = release;
  const namespace = { ...release, kind: "Namespace", name: namespaceOf(release), by: "create_namespace" } as const;
  return [
    ...creation({ ...release, kind: "release", by: "release", adopts: mayBeOn(instance, "upgrade_install") }),
    ...(flagOf(at(instance.config, "create_namespace"), false) ? creation({ ...namespace, adopts: true }) : []),
  ];
}

export function creationOfObject(object: KubernetesObject): Creation[] {
  const { instance, kind, builtIn } = object;
  const group = builtIn?.group ?? object.group;
  if (kind === undefined || group === undefined) return [];
  if (instance.declaration.type === "helm_release") {
    // Helm replaces a hook, and skips what is there already of a chart's `crds/` folder.
    const isLenient = annotation(object, "helm.sh/hook") !== undefined || kind === "CustomResourceDefinition";
    return creation({ ...object, kind, by: "chart", adopts: isLenient || mayBeOn(instance, "take_ownership") }, group);
  }
  const adopts = instance.declaration.type === "kubectl_manifest";
  const isMarkedForHelm = annotation(object, "meta.helm.sh/release-name") !== undefined;
  return creation({ by: "resource", adopts, isMarkedForHelm, ...object, kind }, group);
}

function ownerOf({ name, namespace }: Release): string | undefined {
  return namespacedKey(name, namespace);
}

function creationOfShipped({ release, object, name }: Shipped): Creation[] {
  const { kind, made } = object;
  const namespace = object.field("namespace") ?? release.namespace;
  const adopts = mayBeOn(release.instance, "take_ownership");
  const group = builtInKinds.find((row) => row.kind === kind)?.group;
  const chart = object.site ? undefined : release.chart;
  return made
    ? []
    : creation({ ...release, kind, name, namespace, chart, by: "chart", owner: ownerOf(release), adopts }, group);
}

/** What says that the cluster has the object from the start. */
export function preinstalledAs(stack: Stack, made: Creation): Preinstalled | undefined {
  const { kind, name, placement, instance } = made;
  const clusters = (): readonly Cluster[] => presumedClusters(stack, placement);
  const facts = preinstalledObjects.find(
    ({ on, namespace, ...row }) =>
      row.kind === kind &&
      row.names.includes(textOf(name) ?? "") &&
      (namespace === undefined || namespace === textOf(namespaceOf(made))) &&
      (!on || (clusters().length > 0 && clusters().every((cluster) => cluster.facts?.type === on.type))),
  );
  return facts && made.builtIn && !mayFollowDeletion(stack, instance.declaration) ? facts : undefined;
}

/** A script that runs first may have made room. */
export function mayFollowDeletion(stack: Stack, block: Actor): boolean {
  return stack.order.mayFollowAny(block, deletersOf(stack));
}

const deletersOf = view((stack) => {
  const mayDelete = (command: Value): boolean =>
    readableText(command).some(
      (part) => typeof part === "string" && [deletingCommand, scriptCommand].some((sign) => sign.test(part)),
    );
  return new Set<Actor>(scriptsRunning(stack, mayDelete));
});
