import { either, orElse } from "../expression/alternatives.js";
import { noteChoice, noteDoubt, type Context } from "../expression/context.js";
import { symbolicEntry } from "../expression/iteration.js";
import { isNull, numberIn, stringIn, toOperand, untypedNull } from "../expression/primitives.js";
import { anyMember } from "../expression/traversal.js";
import { unifyAll } from "../expression/unify.js";
import { itemAt } from "../members.js";
import { effectOf, mergeOrigins, withOrigins } from "../origins.js";
import { containsError, derivedIdentity, identityOf } from "../summary.js";
import { failure, opaque, scalar, type Value } from "../value.js";
import { binary, convertingItems, rejected, unary, variadic, type Definitions } from "./definition.js";

/** The first value that is not blank. `isBlank` is `undefined` where we can't tell. */
function firstPresent(
  values: readonly Value[],
  isBlank: (value: Value) => boolean | undefined,
  context: Context,
): Value {
  const position = values.findIndex((value) => isBlank(value) !== true);
  const winner = values[position];
  if (!winner) return rejected(values);
  const passedOver = mergeOrigins(values.slice(0, position).map(({ origins }) => origins));
  const fallbacks = values.slice(position + 1);
  if (isBlank(winner) === false || effectOf(winner.origins) === "unknown") {
    if (fallbacks.length > 0) noteChoice(context, winner);
    return withOrigins(winner, passedOver);
  }
  const fallback = firstPresent(fallbacks, isBlank, context);
  return withOrigins(fallback.kind === "error" ? winner : orElse(winner, fallback), passedOver);
}

function coalesce(args: readonly Value[], context: Context): Value {
  const values = unifyAll(args);
  if (values.some((value) => value.kind === "error")) return rejected(args);
  if (context.trial && values.some(containsError)) noteDoubt(context);
  const isBlank = (value: Value): boolean | undefined => {
    if (value.kind !== "opaque") return isNull(value) || stringIn(value) === "";
    return value.parts?.some((part) => typeof part === "string") ||
      value.encoded?.format === "yaml" ||
      value.encoded?.format === "json"
      ? false
      : undefined;
  };
  return firstPresent(values, isBlank, context);
}

function coalesceList(args: readonly Value[], context: Context): Value | undefined {
  if (args.some(isNull)) return undefined;
  if (args.some((arg) => (arg.kind === "list" ? arg.type === "set" : arg.kind !== "opaque"))) return rejected(args);
  return firstPresent(
    args,
    (arg) => (arg.kind === "list" && !arg.open ? arg.rawItems.length === 0 : undefined),
    context,
  );
}

/** The one item of a collection that may also be empty. */
function onlyItem(collection: Value): Value {
  const { value } = symbolicEntry(collection);
  if (value.kind === "opaque") return { ...value, parts: undefined, typeHint: undefined };
  const choice = derivedIdentity("one", [identityOf(collection)]);
  return value.kind === "object" && value.rest
    ? value
    : withOrigins(either(choice, [value, scalar(null)]), value.origins);
}

function one(collection: Value): Value {
  if (collection.kind === "opaque" || (collection.kind === "list" && collection.open)) return onlyItem(collection);
  if (collection.kind !== "list" || collection.rawItems.length > 1) return rejected([collection]);
  return (
    itemAt(collection, 0) ??
    withOrigins(collection.type === "tuple" && !collection.looseType ? untypedNull : scalar(null), collection.origins)
  );
}

function element(collection: Value, position: Value, context: Context): Value {
  const key = toOperand(position, "number");
  const isSequence =
    collection.kind === "opaque" ||
    (collection.kind === "list" && collection.type !== "set" && collection.rawItems.length > 0);
  if (key.kind === "error" || !isSequence) return rejected([collection, position]);
  if (key.origins.length > 0) noteChoice(context, key);
  const index = numberIn(key);
  if (collection.kind === "opaque" && !collection.element && !collection.alternatives) {
    return opaque(
      derivedIdentity("index", [collection.identity, identityOf(key)]),
      mergeOrigins([collection.origins, key.origins]),
    );
  }
  if (collection.kind !== "list" || collection.open || index === undefined)
    return withOrigins(anyMember(collection, key), key.origins);
  // Only newer releases accept a negative index; where they do, it counts from the end.
  if (index < 0) noteDoubt(context);
  const { length } = collection.rawItems;
  return withOrigins(itemAt(collection, ((index % length) + length) % length) ?? failure(), key.origins);
}

export const choiceFunctions: Definitions = {
  coalesce: convertingItems(variadic(1, coalesce)),
  coalescelist: variadic(1, coalesceList),
  element: binary(element),
  one: unary(one),
};
