import { at, flagOf, readableText, same, scalar, textOf, type Instance, type Value } from "../values/index.js";
import { acrossRoots } from "./across-roots.js";
import { candidateObjects } from "./charts/contents.js";
import { ofKind, shippedOfKind } from "./charts/questions.js";
import { placementsOf } from "./cluster-signs.js";
import type { Cluster } from "./clusters.js";
import {
  classOfDriver,
  defaultClassKeys,
  defaultClassOfDriver,
  isLate,
  isWellKnownAsLate,
  type DriverClass,
} from "./driver-classes.js";
import { installationsOf, type Installation } from "./drivers.js";
import { valuesUnderKey } from "./helm-values.js";
import {
  annotation,
  field,
  objectsNamed,
  objectsOf,
  objectsOfKind,
  type Deployed,
  type KubernetesObject,
} from "./objects.js";
import { presumedClusters, related, type Placement } from "./placement.js";
import { releasesOf, type Release } from "./releases.js";
import { view, viewBy, type Stack } from "./stack.js";
import { scriptsRunning } from "./unread-work.js";

/** What we know of a StorageClass: from its declaration, from the chart that makes it, or from its name alone. */
export interface StorageClass {
  readonly name: Value | undefined;
  /** The CSI driver that provisions its volumes. */
  readonly driver: Value | undefined;
  /** Whether it binds a claim only once a pod uses it. `undefined` when we can't tell. */
  readonly bindsLate: boolean | undefined;
  /** What makes it, in whichever root. */
  readonly maker: Instance | undefined;
  /** The cluster of this root that comes with it. */
  readonly cluster?: Cluster;
}

const defaultAnnotations = [
  "storageclass.kubernetes.io/is-default-class",
  "storageclass.beta.kubernetes.io/is-default-class",
];

export function storageClassNamed(stack: Stack, name: Value, near: Placement): StorageClass {
  const text = textOf(name);
  const inOtherRoot = (): StorageClass | undefined =>
    text ? classesInRoots.inCluster(stack, near, text)[0]?.found : undefined;
  return (
    classMadeBy(stack, name, near) ?? inOtherRoot() ?? classOfCluster(stack, near, name) ?? classByName(stack, name)
  );
}

/** Asks for the default class, as no class has this name. */
const theDefault = "";

const classesInRoots = acrossRoots({
  topicsIn: (stack) => [
    ...[...objectsOfKind(stack, "StorageClass"), ...shippedOfKind(stack, "StorageClass")].flatMap(
      ({ name }) => textOf(name) ?? [],
    ),
    ...(declaredDefaults(stack).length + shippedOfKind(stack, "DefaultStorageClass").length > 0 ? [theDefault] : []),
    ...(installationsOf(stack).length > 0 ? ["*"] : []),
  ],
  topicsFor: (name) => [name, "*"],
  find: (stack, name) =>
    placementsOf(stack).flatMap((placement) => {
      const found = name === theDefault ? defaultMadeBy(stack, placement) : classMadeBy(stack, scalar(name), placement);
      // A driver that only its own root can name says nothing to another.
      return found ? { ...found, driver: textOf(found.driver) ? found.driver : undefined, placement } : [];
    }),
});

function classMadeBy(stack: Stack, name: Value, near: Placement): StorageClass | undefined {
  const [declared] = objectsNamed(stack, "StorageClass", name, near);
  if (declared) return declaredClass(stack, declared);
  const shipped = shippedClass(stack, "StorageClass", near, (each) => same(each, name));
  if (shipped) return shipped;
  return firstOfDrivers(stack, near, (installation) => classOfDriver(installation, name));
}

function classByName(stack: Stack, name: Value): StorageClass {
  const text = textOf(name);
  const suggested = stack.catalog.csiDrivers.filter(({ classWords }) => text !== undefined && classWords?.test(text));
  const driver = suggested.length === 1 && suggested[0] ? scalar(suggested[0].name) : undefined;
  return { name, driver, bindsLate: isWellKnownAsLate(name), maker: undefined };
}

const declaredDefaults = view((stack) =>
  objectsOfKind(stack, "StorageClass").filter((object) =>
    defaultAnnotations.some((name) => flagOf(annotation(object, name), false)),
  ),
);

/** The class of claims that name none, if a root on the cluster, or a cluster that this one makes, says which that is. */
export function defaultStorageClass(stack: Stack, near: Placement): StorageClass | undefined {
  const made =
    defaultMadeBy(stack, near) ??
    classesInRoots.inCluster(stack, near, theDefault).find((each) => !stack.group().mayFollow(each.stack, stack))
      ?.found;
  if (made) return made;
  const original = classOfCluster(stack, near);
  return original && !mayChangeDefault(stack, near) ? original : undefined;
}

function defaultMadeBy(stack: Stack, near: Placement): StorageClass | undefined {
  const declared = declaredDefaults(stack).find(({ placement }) => related(placement, near));
  if (declared) return declaredClass(stack, declared);
  const shipped = shippedClass(stack, "DefaultStorageClass", near, () => true);
  if (shipped) return shipped;
  return firstOfDrivers(stack, near, defaultClassOfDriver);
}

function firstOfDrivers(
  stack: Stack,
  near: Placement,
  classOf: (installation: Installation) => DriverClass | undefined,
): StorageClass | undefined {
  for (const installation of installationsOf(stack)) {
    const found = related(installation.placement, near) ? classOf(installation) : undefined;
    if (found) return { ...found, driver: installation.name, maker: installation.parts[0] };
  }
  return undefined;
}

/** A class that a new cluster has: the one of a name, or else its default. */
function classOfCluster(stack: Stack, near: Placement, name?: Value): StorageClass | undefined {
  const clusters = presumedClusters(stack, near);
  const [cluster] = clusters;
  const classes = cluster?.facts?.lateClasses;
  if (!classes || (name && !classes.names.includes(textOf(name) ?? ""))) return undefined;
  const hasThem = ({ facts, instance }: Cluster): boolean =>
    facts?.lateClasses === classes && flagOf(at(instance.config, ...classes.switch.split(".")), true) === true;
  if (!clusters.every(hasThem)) return undefined;
  return {
    name: name ?? scalar(classes.names[0]),
    driver: scalar(classes.driver),
    bindsLate: true,
    maker: undefined,
    cluster,
  };
}

/** Whether the root may make another class the default, in a way that we can't follow to the end. */
const mayChangeDefault = viewBy((stack, near: Placement): boolean => {
  const isNear = ({ placement }: Deployed): boolean => related(placement, near);
  const mayBeMarked = (object: KubernetesObject): boolean =>
    object.kind === "StorageClass"
      ? defaultAnnotations.some((name) => flagOf(annotation(object, name), false) !== false)
      : textOf(at(object.instance.config, "kind")) === "StorageClass";
  const mayMark = (release: Release): boolean =>
    valuesUnderKey(release, defaultClassKeys).some(({ value }) => flagOf(value, false) !== false) ||
    candidateObjects(stack, release, ofKind("DefaultStorageClass")).length > 0;
  const patchesOne = (command: Value): boolean =>
    readableText(command).some((part) => typeof part === "string" && part.includes("is-default-class"));
  return (
    objectsOf(stack).filter(isNear).some(mayBeMarked) ||
    releasesOf(stack).filter(isNear).some(mayMark) ||
    scriptsRunning(stack, patchesOne).length > 0
  );
});

function shippedClass(
  stack: Stack,
  kind: string,
  near: Placement,
  isWanted: (name: Value) => boolean,
): StorageClass | undefined {
  const found = shippedOfKind(stack, kind).find(
    ({ release, name }) => related(release.placement, near) && isWanted(name),
  );
  const [provisioner, mode] = [found?.object.field("provisioner"), found?.object.field("bindingMode")];
  if (!found || provisioner?.kind !== "scalar") return undefined;
  return {
    name: found.name,
    driver: driverOf(stack, provisioner),
    bindsLate: mode && isLate(mode),
    maker: found.release.instance,
  };
}

function driverOf(stack: Stack, provisioner: Value | undefined): Value | undefined {
  const migrated = stack.catalog.csiDrivers.find(({ inTree }) => inTree && inTree.provisioner === textOf(provisioner));
  return migrated ? scalar(migrated.name) : provisioner;
}

function declaredClass(stack: Stack, object: KubernetesObject): StorageClass {
  return {
    name: object.name,
    driver: driverOf(stack, field(object, ["provisioner"])),
    bindsLate: isLate(field(object, ["volumeBindingMode"]) ?? scalar("Immediate")),
    maker: object.instance,
  };
}
