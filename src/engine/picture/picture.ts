import type { Node } from "../../graph/nodes.js";
import { isActor } from "../../graph/order.js";
import { groupBy, isOn, type Stack } from "../../kubernetes/stack.js";
import type { Declaration } from "../../terraform/model.js";
import { realDeclaration } from "../../terraform/module.js";
import { providersOfferedTo } from "../../terraform/providers.js";
import { compareText } from "../diagnostics.js";
import { membersOf, realActorsOf } from "../stages/actors.js";
import { applyOrder, conflictsOf } from "../stages/orders.js";
import { directionsOf, reach, type Next } from "../stages/reach.js";
import { titlesOf } from "../stages/wording.js";
import type { MissingEdge } from "./missing-edges.js";
import { nounOf, rolesOf, type Kind, type Role } from "./roles.js";
import { likenesses, withoutShortcuts, type Successors } from "./simplify.js";

/** One block, or several that are alike. */
export interface Box {
  readonly id: number;
  readonly kind: Kind;
  readonly noun: string;
  /** How many instances it stands for, as far as we can tell. */
  readonly count: number;
  readonly addresses: readonly string[];
}

/** `from` waits for `to`, may wait for it, or should and doesn't. */
export interface Arrow {
  readonly from: number;
  readonly to: number;
  readonly kind: "certain" | "possible" | "missing";
  /** The rules that miss it; else empty. */
  readonly label: string;
}

export interface Picture {
  /** The stages of an apply, or one group without a title. */
  readonly groups: readonly { readonly title?: string; readonly boxes: readonly Box[] }[];
  readonly arrows: readonly Arrow[];
}

type Link = Omit<Arrow, "from" | "to"> & { readonly from: Declaration; readonly to: Declaration };

/** Like things are folded into one box, unless `all` is set. */
export function pictureOf(stack: Stack, missing: readonly MissingEdge[], all: boolean): Picture {
  const roles = all ? rolesOfAll(stack, missing) : rolesOf(stack, missing);
  const blocks = [...roles.keys()].sort((left, right) => compareText(left.address, right.address));
  const links: Link[] = [
    ...linksAmong(stack, blocks, roles),
    ...missing.map(({ from, to, rule }) => ({ from, to, kind: "missing" as const, label: rule })),
  ];
  const { titles, stageOf } = stagingOf(stack, links);

  const linksFrom = groupBy(links, ({ from }) => from);
  const lookOf = (block: Declaration): string => {
    const { noun, kind } = roles.get(block) ?? {};
    const standsAlone = all || kind === "provider" || noun === "cluster" || noun === "CSI driver";
    return standsAlone ? block.address : [noun, stageOf(block)].join();
  };
  const ids = likenesses(blocks, lookOf, (block) =>
    (linksFrom.get(block) ?? []).map(({ to, kind, label }) => ({ to, label: kind + label })),
  );
  const idOf = (block: Declaration): number => ids.get(block) ?? 0;

  const boxesAmong = (some: readonly [Declaration, Role][]): Box[] =>
    [...groupBy(some, ([block]) => idOf(block))]
      .map(([id, alike]) => boxOf(stack, id, alike))
      .sort((a, b) => a.id - b.id);
  const groups = titles.map((title, stage) => ({
    title,
    boxes: boxesAmong([...roles].filter(([block]) => stageOf(block) === stage)),
  }));
  const arrows = links.map((link) => ({ ...link, from: idOf(link.from), to: idOf(link.to) }));
  return { groups: groups.filter(({ boxes }) => boxes.length > 0), arrows: merged(arrows) };
}

/** A module that was not downloaded is shown by its parts that matter, or else by its call. */
function rolesOfAll(stack: Stack, missing: readonly MissingEdge[]): Map<Declaration, Role> {
  const roles = new Map([...rolesOf(stack, missing)].map(([block, role]) => [block, { ...role, background: false }]));
  const shown = new Set([...roles.keys()].map(realDeclaration));
  for (const actor of realActorsOf(stack)) {
    if (!shown.has(actor)) roles.set(actor, { kind: "other", noun: nounOf(stack, actor), background: false });
  }
  return roles;
}

/** The edges between what is shown, through all that is not, without those that others imply. */
function linksAmong(stack: Stack, blocks: readonly Declaration[], roles: ReadonlyMap<Declaration, Role>): Link[] {
  const { apply } = directionsOf(stack);
  const isEnd = (node: Node): node is Declaration => "block" in node && roles.has(node) && !roles.get(node)?.background;
  // What a hidden part of a sketch does is put down to its call.
  const withCall = (node: Node): Node[] => ("block" in node ? [node, realDeclaration(node)] : []);
  function successors(next: Next, more: (block: Declaration) => Declaration[]): Successors<Declaration> {
    const nearest = (block: Declaration): Declaration[] => {
      const reached = [...reach([...next(block), ...more(block)], (node) => (isEnd(node) ? [] : next(node))).keys()];
      return reached.flatMap((node) => withCall(node).find(isEnd) ?? []).filter((end) => end !== block);
    };
    return withoutShortcuts(new Map(blocks.map((block) => [block, new Set(nearest(block))])));
  }
  const users = new Set<Node>(
    applyOrder(stack).steps.flatMap(({ due }) => due.flatMap(({ strict, then }) => (strict ? then : []))),
  );
  const certain = successors(apply.takes, () => []);
  const possible = successors(apply.mayTake, (block) =>
    block.kind === "call" && users.has(block) ? providersOfferedTo(block).filter(isEnd) : [],
  );

  return blocks.flatMap((from) => {
    const implied = reach([from], (block) => certain.get(block) ?? []);
    return [
      ...[...(certain.get(from) ?? [])].map((to): Link => ({ from, to, kind: "certain", label: "" })),
      ...[...(possible.get(from) ?? [])]
        .filter((to) => !implied.has(to))
        .map((to): Link => ({ from, to, kind: "possible", label: "" })),
    ];
  });
}

/** The stage whose command applies a block. A provider stands with the first that uses it. */
function stagingOf(
  stack: Stack,
  links: readonly Link[],
): { titles: (string | undefined)[]; stageOf: (block: Declaration) => number } {
  const { steps, targets } = applyOrder(stack);
  if (steps.length === 0 || conflictsOf(stack).length > 0) return { titles: [undefined], stageOf: () => 0 };
  const applied = targets.map((some) => reach<Node>(some.flatMap(membersOf), directionsOf(stack).apply.mayTake));
  const ofActor = (block: Declaration): number => [...applied, new Set([block])].findIndex((each) => each.has(block));
  const linksTo = groupBy(links, ({ to }) => to);
  const ofProvider = (provider: Declaration): number =>
    Math.min(
      steps.length,
      ...(linksTo.get(provider) ?? []).flatMap(({ from }) => (isActor(from) && isOn(stack, from) ? ofActor(from) : [])),
    );
  return {
    titles: titlesOf(steps).map((title, place) => `Stage ${place + 1}: ${title}`),
    stageOf: (block) => (isActor(block) ? ofActor(block) : ofProvider(block)),
  };
}

function boxOf({ values }: Stack, id: number, alike: readonly [Declaration, Role][]): Box {
  const { kind = "other", noun = "" } = alike[0]?.[1] ?? {};
  const blocks = alike.map(([block]) => block);
  return {
    id,
    kind,
    noun,
    count: blocks.reduce((sum, block) => sum + values.instancesOf(block).length, 0),
    addresses: [...new Set(blocks.map((block) => realDeclaration(block).address))].sort(compareText),
  };
}

/** One arrow of each kind between two boxes. */
function merged(arrows: readonly Arrow[]): Arrow[] {
  const between = arrows.filter(({ from, to, kind }) => from !== to || kind === "missing");
  return [...groupBy(between, ({ from, to, kind }) => [from, to, kind].join()).values()]
    .flatMap((same) => {
      const label = [...new Set(same.map((arrow) => arrow.label))].sort(compareText).join(", ");
      return same.slice(0, 1).map((arrow) => ({ ...arrow, label }));
    })
    .sort((left, right) => left.from - right.from || left.to - right.to);
}
