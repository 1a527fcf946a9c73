import { groupBy, remembered } from "../base/index.js";
import { nameableKinds } from "../catalog/index.js";
import type { Actor } from "../graph/index.js";
import {
  blocksOf,
  chartsDefining,
  deployedOf,
  deployingCallsOf,
  hasUnreadTemplates,
  isKnownChart,
  isUnreadable,
  karpenterReliancesOf,
  mayHaveOwnChart,
  objectsOf,
  secretMadeBy,
  view,
  waitingInstallersOf,
  type KubernetesObject,
  type Release,
  type Stack,
} from "../kubernetes/index.js";
import { textOf } from "../values/index.js";
import { homeOf, nameablesOf, namingOf, type Nameable } from "./kinds/names.js";
import { applyingScriptsOf } from "./unread-provisions.js";

/** What of a block we can't read. With `name` it is the name of the block that it may need, and with `nodes` where its pods can run. */
export type Unread = "nodes" | "module" | "script" | "application" | "manifest" | "chart" | "values" | "name";

/** A block that may need any of some others, as we can't read all that it names. */
export interface UnseenNeed {
  readonly block: Actor;
  readonly unread: Unread;
  /** Blocks share these lists, so that no need has to be written down for each pair. */
  readonly among: readonly Actor[];
}

export const unseenNeedsOf = view((stack): UnseenNeed[] => {
  const among = blocksOf(deployedOf(stack));
  return [
    ...deployingCallsOf(stack).map((block): UnseenNeed => ({ block, unread: "module", among })),
    ...applyingScriptsOf(stack).map((block): UnseenNeed => ({ block, unread: "script", among })),
    ...waitingInstallersOf(stack).flatMap(({ block, namespace }) =>
      listsNear(stack, anyNameable, namespace).map((among): UnseenNeed => ({ block, unread: "application", among })),
    ),
    ...karpenterReliancesOf(stack).flatMap(({ karpenter, waiting }) =>
      waiting.map((block): UnseenNeed => ({ block, unread: "nodes", among: karpenter })),
    ),
    ...deployedOf(stack).flatMap((deployed): UnseenNeed[] => {
      const block = deployed.instance.declaration;
      if ("body" in deployed && isUnreadable(deployed)) return [{ block, unread: "manifest", among }];
      return doubtsAbout(stack, deployed).flatMap(({ unread, sort }) =>
        listsNear(stack, sort, homeOf(deployed)).map((among) => ({ block, unread, among })),
      );
    }),
  ];
});

/** Which objects a name may stand for. */
interface Sort {
  readonly kinds: readonly string[];
  /** Set when the name is known and matches none, which leaves those whose own names we can't tell. */
  readonly unnamed: boolean;
  /** Set for a controller's chart, which can't need a Secret that the controller is yet to make. */
  readonly builtIn: boolean;
}

const anyNameable: Sort = { kinds: nameableKinds, unnamed: false, builtIn: false };

function doubtsAbout(stack: Stack, deployed: KubernetesObject | Release): { unread: Unread; sort: Sort }[] {
  const release = "body" in deployed ? undefined : deployed;
  const builtIn = release !== undefined && secretControllersOf(stack).has(release);
  if (release && mayHaveOwnChart(release) && (!isKnownChart(stack, release) || hasUnreadTemplates(stack, release)))
    return [{ unread: "chart", sort: { ...anyNameable, builtIn } }];
  return namingOf(stack, deployed).loose.map(({ kind, name }) => {
    const unnamed = name.kind === "scalar";
    const unread = unnamed ? "name" : release ? "values" : "manifest";
    return { unread, sort: { kinds: kind === undefined ? nameableKinds : [kind], unnamed, builtIn } };
  });
}

const secretControllersOf = view(
  (stack) => new Set(objectsOf(stack).flatMap((object) => (secretMadeBy(object) ? chartsDefining(stack, object) : []))),
);

const listsBySort = view(() => new Map<string, { all: Actor[]; byNamespace: Map<string | undefined, Actor[]> }>());

/** The blocks of that sort that are in a namespace, or may be. */
function listsNear(stack: Stack, sort: Sort, namespace: string | undefined): Actor[][] {
  const { all, byNamespace } = remembered(listsBySort(stack), JSON.stringify(sort), () => {
    const fitting = nameablesOf(stack).filter(
      ({ kind, name, object }) =>
        sort.kinds.includes(kind) && (!sort.unnamed || name.kind !== "scalar") && (!sort.builtIn || object.builtIn),
    );
    const blocks = (some: readonly Nameable[]): Actor[] => blocksOf(some.map(({ object }) => object));
    const groups = groupBy(fitting, (each) => textOf(each.namespace));
    return { all: blocks(fitting), byNamespace: new Map([...groups].map(([key, some]) => [key, blocks(some)])) };
  });
  return namespace === undefined ? [all] : [namespace, undefined].flatMap((key) => [byNamespace.get(key) ?? []]);
}
