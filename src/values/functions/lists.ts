import { opened, symbolicEntry } from "../expression/iteration.js";
import { compareStrings, isNull, numberIn, stringIn, toOperand, toPrimitive } from "../expression/primitives.js";
import { withoutRepeats } from "../expression/sets.js";
import { unifyAll } from "../expression/unify.js";
import { itemsOf } from "../members.js";
import { mergeOrigins, withOrigins, type Origin } from "../origins.js";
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

function ofList(apply: (items: ListValue, name: string) => Value | undefined): Definition {
  return unary((value, _, name) => {
    if (value.kind === "opaque") return withElementsOf(name, [value]);
    return value.kind === "list" ? apply(value, name) : rejected([value]);
  });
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
  distinct: ofList(distinct),
  reverse: ofList(reverse),
  slice: refusingNull(ternary(slice)),
  sort: convertingItems(ofList(sort)),
};
