import { groupBy } from "../../base/index.js";
import { builtInNamespaces, namespaceCharts } from "../../catalog/index.js";
import type { Actor } from "../../graph/index.js";
import {
  acrossRoots,
  blocksOf,
  chartMatches,
  deployedOf,
  objectsNamed,
  objectsOfKind,
  placeOf,
  releasesOf,
  view,
  type Deployed,
  type Release,
  type Stack,
} from "../../kubernetes/index.js";
import { at, flagOf, identityOf, isSet, quoted, textOf } from "../../values/index.js";
import { needOf, provisionOf, provisionOfChart, type Need, type NeedKind, type Provision } from "../need.js";
import { possibleProvisionsBefore, unreadProvisionsBefore } from "../unread-provisions.js";

const makersByName = view((stack) => {
  const makers = [
    ...objectsOfKind(stack, "Namespace").map((object) => ({ name: object.name, provision: provisionOf(object) })),
    ...[...makersByNamespace(stack).values()]
      .flat()
      .map((release) => ({ name: release.namespace, provision: provisionOfMaker(release) })),
  ];
  return groupBy(makers, ({ name }) => textOf(name) ?? anyName);
});

/** Stands for a name that we can't tell. No namespace has it. */
const anyName = "*";

const namespaces = acrossRoots<Provision>({
  topicsIn: (stack) => [...makersByName(stack).keys()],
  topicsFor: (name) => [name, anyName],
  find: (stack, name) => [
    ...(makersByName(stack).get(name) ?? []).map(({ provision }) => provision),
    ...(makersByName(stack).get(anyName) ?? []).map(({ provision }) => ({ ...provision, doubtful: true })),
  ],
});

/** An object or release needs the namespace that it is in: from a resource, or from a release's `create_namespace`. */
export const namespaceNeeds: NeedKind<Need & { readonly deployed: Deployed }> = {
  needs: (stack) =>
    deployedOf(stack).flatMap((deployed) => {
      const object = "builtIn" in deployed ? deployed : undefined;
      if (builtInNamespaces.includes(textOf(deployed.namespace) ?? "") || object?.builtIn?.namespaced === false)
        return [];
      const place = object ? placeOf(object, ["metadata", "namespace"]) : ["namespace"];
      return { place, deployed, ...needOf(deployed, "apply") };
    }),
  provisionsFor(stack, { deployed, block }) {
    const { namespace, placement } = deployed;
    const declared = objectsNamed(stack, "Namespace", namespace, placement);
    // A release that makes its own can only get in the way of a resource that insists on creating it.
    if (createsNamespace(deployed) !== false)
      return declared.filter(({ instance }) => instance.declaration.type !== "kubectl_manifest").map(provisionOf);
    const releases = (isSet(namespace) ? makersByNamespace(stack).get(identityOf(namespace)) : undefined) ?? [];
    return [
      ...declared.map(provisionOf),
      ...releases.map(provisionOfMaker),
      ...(declared.length === 0 && releases.length > 0 ? unseenMakersBefore(stack, block) : []),
    ];
  },
  reach: {
    keyOf: ({ deployed }) =>
      createsNamespace(deployed) === false && quoted(deployed.namespace) ? textOf(deployed.namespace) : undefined,
    provisions: namespaces,
  },
};

/** What makes a namespace whose name we can't tell. A block that waits for one most likely waits for its own. */
const unnamedMakersOf = view(
  (stack) =>
    new Set<Actor>([
      ...blocksOf(objectsOfKind(stack, "Namespace").filter(({ name }) => !textOf(name))),
      ...blocksOf(releasesOf(stack).filter((release) => chartMatches(release, namespaceCharts))),
    ]),
);

function unseenMakersBefore(stack: Stack, block: Actor): Provision[] {
  return [...unreadProvisionsBefore(stack, block), ...possibleProvisionsBefore(stack, block, unnamedMakersOf(stack))];
}

function provisionOfMaker(release: Release): Provision {
  return { ...provisionOfChart(release), doubtful: createsNamespace(release) === undefined };
}

const makersByNamespace = view((stack) =>
  groupBy(
    releasesOf(stack).filter((release) => createsNamespace(release) !== false),
    ({ namespace }) => (namespace && namespace.kind !== "error" ? identityOf(namespace) : undefined),
  ),
);

/** `undefined` when we can't tell. */
export function createsNamespace({ instance }: Deployed): boolean | undefined {
  return flagOf(at(instance.config, "create_namespace"), false);
}
