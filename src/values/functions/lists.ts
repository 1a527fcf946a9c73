import { limits } from "../../catalog/limits.js";
import type { Context } from "../expression/context.js";
import { opened, symbolicEntry } from "../expression/iteration.js";
import {
  compareStrings,
  isNull,
  leafTypeOf,
  numberIn,
  stringIn,
  toOperand,
  toPrimitive,
} from "../expression/primitives.js";
import { withoutRepeats } from "../expression/sets.js";
import { unifyAll } from "../expression/unify.js";
import { itemsOf } from "../members.js";
import { mergeOrigins, weaken, withOrigins, type Origin } from "../origins.js";
import { deepOrigins, derivedIdentity, identityOf, isExact, unsettled } from "../summary.js";
import { list, once, type ListValue, type Value } from "../value.js";
import {
  convertingItems,
  originsOfAll,
  refusingNull,
  rejected,
  ternary,
  unary,
  uncomputed,
  variadic,
  type Definition,
  type Definitions,
} from "./definition.js";

/** The result of a function that picks or reorders the elements of a collection that we can't list. */
export function withElementsOf(name: string, args: readonly Value[]): Value {
  const [source] = args;
  const result = uncomputed(name, args);
  if (!source || (source.kind === "opaque" && !source.element && !source.alternatives)) return result;
  const origins = mergeOrigins(args.map((arg) => arg.origins));
  return { ...result, origins, element: once(() => symbolicEntry(source).value) };
}

/** A list of other items than `source` has, of which we know as much. */
export function relisted(
  source: ListValue,
  items: readonly Value[],
  type: ListValue["type"],
  origins: readonly Origin[] = source.origins,
): ListValue {
  return { ...list(items, type), origins, open: source.open, shape: source.shape };
}

export function ofList(apply: (items: ListValue, name: string) => Value | undefined): Definition {
  return unary((value, _, name) => {
    if (value.kind === "opaque") return withElementsOf(name, [value]);
    return value.kind === "list" ? apply(value, name) : rejected([value]);
  });
}

/** Joins lists. One that we can't list leaves an item that stands for all of its own. */
function chained(name: string, lists: readonly Value[], type: ListValue["type"]): ListValue {
  const items = lists.flatMap((items) => (items.kind === "list" ? itemsOf(items) : [symbolicEntry(items).value]));
  const result = withOrigins(list(items, type), unsettled(mergeOrigins(lists.map(({ origins }) => origins))));
  const uncertain = lists.flatMap((items, index) =>
    items.kind === "list" && !items.open ? [] : [`${index}:${identityOf(items)}`],
  );
  const empty = lists.filter((items) => items.kind === "list" && items.rawItems.length === 0);
  const traced = withOrigins(result, mergeOrigins(empty.map(({ origins }) => origins)));
  return uncertain.length > 0 ? opened(traced, derivedIdentity(name, uncertain)) : traced;
}

function concat(lists: readonly Value[], _: Context, name: string): Value | undefined {
  if (lists.some((items) => (items.kind === "list" ? items.type === "set" : items.kind !== "opaque")))
    return rejected(lists);
  if (lists.reduce((total, items) => total + (items.kind === "list" ? items.rawItems.length : 1), 0) > maxItems)
    return undefined;
  const result = chained(name, lists, "tuple");
  if (lists.some((items) => items.kind === "list" && items.type === "tuple" && !items.looseType)) return result;
  // Lists, unlike tuples, are converted to one type if they have one.
  const converted = unifyAll(lists);
  const unified = converted.some(
    (items) =>
      items.kind === "error" || (items.kind === "list" && items.rawItems.some((item) => item.kind === "error")),
  );
  return { ...(unified ? result : chained(name, converted, "list")), looseType: true };
}

/** Each item is an object in memory, so a list may hold fewer of them than a string may hold characters. */
export const maxItems = limits.valueSize / 40;

function flatten(source: ListValue, name: string): Value | undefined {
  const pieces: Value[] = [];
  let steps = 0;
  const collect = (items: ListValue): boolean => {
    pieces.push(relisted(items, [], "tuple"));
    return itemsOf(items).every((item) => {
      if (++steps > maxItems) return false;
      if (item.kind === "list") return collect(item);
      const mayBeList = item.kind === "opaque" && (!item.typeHint || item.typeHint === "set");
      const inner = mayBeList && (item.element ?? item.alternatives) ? symbolicEntry(item).value : undefined;
      if (inner) return collect(opened(withOrigins(list([inner]), item.origins), identityOf(item)));
      // What `yamldecode` makes of unknown text has no type, so to Terraform it may be a list.
      if (item.kind === "object") pieces.push(withOrigins(list([]), weaken(unsettled(item.origins))));
      const unsure = mayBeList || (isNull(item) && leafTypeOf(item) === undefined);
      pieces.push(
        unsure ? opened(withOrigins(list([item]), weaken(unsettled(item.origins))), identityOf(item)) : list([item]),
      );
      return true;
    });
  };
  return collect(source) ? chained(name, pieces, "tuple") : undefined;
}

function stringsOf(source: ListValue): Value[] | undefined {
  const items = itemsOf(source).map((item) => toPrimitive(item, "string"));
  return items.some((item) => item.kind === "error") ? undefined : items;
}

/** These functions give an unknown list if any item is unknown, and one that we can't list if we can't tell an item. */
function strictList(name: string, source: ListValue, items: readonly Value[], exact: boolean): Value {
  const result = relisted(source, items, "list", mergeOrigins([source.origins, unsettled(deepOrigins(source))]));
  return exact ? result : opened(result, derivedIdentity(name, [identityOf(source)]));
}

function compact(source: ListValue, name: string): Value {
  const items = stringsOf(source);
  if (!items) return rejected([source]);
  const isBlank = (item: Value): boolean => isNull(item) || stringIn(item) === "";
  const exact = items.every(
    (item) =>
      item.kind === "scalar" || (item.kind === "opaque" && item.parts?.some((part) => typeof part === "string")),
  );
  return withOrigins(
    strictList(
      name,
      source,
      items.filter((item) => !isBlank(item)),
      exact,
    ),
    originsOfAll(items.filter(isBlank)),
  );
}

function distinct(source: ListValue, name: string): Value {
  const items = unifyAll(itemsOf(source));
  if (items.some((item) => item.kind === "error")) return rejected([source]);
  const unique = withoutRepeats(items);
  return strictList(name, source, unique, unique.length <= 1 || unique.every(isExact));
}

function sort(source: ListValue, name: string): Value {
  const items = stringsOf(source);
  if (!items || items.some(isNull)) return rejected([source]);
  if (!items.every(isExact))
    return items.length === 1 ? relisted(source, items, "list") : withElementsOf(name, [source]);
  return strictList(
    name,
    source,
    items.sort((left, right) => compareStrings(stringIn(left) ?? "", stringIn(right) ?? "")),
    true,
  );
}

function reverse(source: ListValue, name: string): Value {
  const result = {
    ...relisted(source, itemsOf(source).reverse(), source.type === "tuple" ? "tuple" : "list"),
    looseType: source.looseType,
  };
  return source.open ? opened(result, derivedIdentity(name, [identityOf(source)])) : result;
}

function slice(source: Value, from: Value, to: Value, name: string): Value {
  const bounds = [toOperand(from, "number"), toOperand(to, "number")];
  const [start, end] = bounds.map(numberIn);
  const isSequence = source.kind === "opaque" || (source.kind === "list" && source.type !== "set");
  if (!isSequence || bounds.some((bound) => bound.kind === "error")) return rejected([source, from, to]);
  if (source.kind !== "list" || source.open || start === undefined || end === undefined)
    return withElementsOf(name, [source, from, to]);
  if (!Number.isInteger(start) || !Number.isInteger(end) || start < 0 || start > end || end > source.rawItems.length)
    return rejected([source, from, to]);
  return withOrigins({ ...source, rawItems: source.rawItems.slice(start, end) }, originsOfAll(bounds));
}

export const listFunctions: Definitions = {
  compact: convertingItems(ofList(compact)),
  concat: {
    ...variadic(1, concat),
    spread: (args, rest) =>
      chained(
        "concat",
        [
          ...args,
          opened(withOrigins(list([symbolicEntry(symbolicEntry(rest).value).value]), rest.origins), identityOf(rest)),
        ],
        "tuple",
      ),
  },
  distinct: ofList(distinct),
  flatten: unary((value, _, name) =>
    value.kind === "list"
      ? flatten(value, name)
      : value.kind === "opaque"
        ? (value.element ?? value.alternatives)
          ? flatten(list([value]), name)
          : undefined
        : rejected([value]),
  ),
  reverse: ofList(reverse),
  slice: refusingNull(ternary(slice)),
  sort: convertingItems(ofList(sort)),
};
