import { orElse } from "../expression/alternatives.js";
import { noteChoice, noteDoubt, type Context } from "../expression/context.js";
import { entriesToIterate, isListable, opened, symbolicEntry } from "../expression/iteration.js";
import { layeredObject, uncertainField, type Layer } from "../expression/objects.js";
import { isNull, leafTypeOf, stringIn, toOperand } from "../expression/primitives.js";
import { anyMember, attributeOf, indexOf } from "../expression/traversal.js";
import { unifyAll } from "../expression/unify.js";
import { fieldOf, itemsOf, lazyEntriesOf } from "../members.js";
import { mergeOrigins, weaken, withOrigins } from "../origins.js";
import { deepOrigins, derivedIdentity, identityOf, isCollection, isExact, unsettled } from "../summary.js";
import { failure, list, opaque, type ObjectValue, type Value } from "../value.js";
import { binary, convertingItems, rejected, unary, uncomputed, variadic, type Definitions } from "./definition.js";
import { withElementsOf } from "./lists.js";

function unlistedLayer(source: Value): Layer {
  const lookUp = (key: string): Value => {
    if (key === "*") return source.kind === "opaque" ? symbolicEntry(source).value : attributeOf(source, key);
    return source.kind === "object" && source.rawFields.has(key) ? failure() : attributeOf(source, key);
  };
  const identity = source.kind === "object" ? (source.shape ?? identityOf(lookUp("*"))) : identityOf(source);
  return { decider: opaque(identity, source.origins), lookUp };
}

function layersOf(source: Value): Layer[] {
  if (source.kind !== "object") return source.kind === "opaque" ? [unlistedLayer(source)] : [];
  const listed = lazyEntriesOf(source).map(([key, value]) => ({ key, value }));
  return source.rest ? [unlistedLayer(source), ...listed] : listed;
}

function merge(args: readonly Value[]): Value | undefined {
  const present = args.filter((arg) => !isNull(arg));
  if (present.some((arg) => arg.kind !== "object" && arg.kind !== "opaque")) {
    // After a bare null, Terraform stops checking the types.
    return args.some(isNull) ? undefined : rejected(args);
  }
  const merged = withOrigins(
    layeredObject(present.flatMap(layersOf)),
    mergeOrigins(args.map((arg) => (layersOf(arg).length === 0 ? arg.origins : unsettled(arg.origins)))),
  );
  const isObject = args.some((arg) => arg.kind === "object" && arg.type === "object" && !arg.looseType);
  return isObject ? merged : { ...merged, type: "map", looseType: true };
}

function lookup([source, given, fallback]: readonly Value[], context: Context): Value | undefined {
  if (!source || !given) return undefined;
  const key = toOperand(given, "string");
  if (key.kind === "error" || (source.kind !== "object" && source.kind !== "opaque")) return rejected([source, given]);
  if (
    context.trial &&
    fallback &&
    source.kind === "object" &&
    mayBeMap(source) &&
    !isExact(asElementOf(source, fallback))
  )
    noteDoubt(context);
  const found =
    source.kind === "object"
      ? fieldOrFallback(source, key, fallback, context)
      : fromOpaque(indexOf(source, key), fallback);
  return withOrigins(found, mergeOrigins([source.origins, key.origins]));
}

function fromOpaque(member: Value, fallback: Value | undefined): Value {
  if (!fallback) return member;
  if (member.kind === "error") return fallback;
  const result = orElse(member, fallback);
  const identity = (): string => derivedIdentity("lookup", [identityOf(member), identityOf(fallback)]);
  return result.kind === "opaque" ? { ...result, identity: identity() } : result;
}

function fieldOrFallback(source: ObjectValue, key: Value, fallback: Value | undefined, context: Context): Value {
  const name = stringIn(key);
  if (name === undefined) return fromOpaque(anyMember(source, key), fallback);
  if (key.origins.length > 0) noteChoice(context, key);
  const field = fieldOf(source, name);
  if (field && (source.rawFields.has(name) || field.kind !== "error"))
    return source.rawFields.has(name) || !source.shape ? field : fromOpaque(field, fallback);
  if (!fallback) return failure(source.origins);
  return mayBeMap(source) ? asElementOf(source, fallback) : fallback;
}

function mayBeMap(source: ObjectValue): boolean {
  return source.type === "map" || source.looseType === true;
}

/** The default of a lookup in a map is converted to the type of the map's elements. */
function asElementOf(source: ObjectValue, fallback: Value): Value {
  const sample = source.rawFields.values().next().value?.();
  const type = sample && leafTypeOf(sample);
  if (fallback.kind !== "scalar") return unifyAll([fallback, sample ?? opaque("hidden")])[0] ?? fallback;
  if (fallback.value === null) {
    const fits = fallback.typeHint === "none" || (type !== undefined && fallback.typeHint === type);
    return fits ? { ...fallback, typeHint: type } : opaque("null", fallback.origins);
  }
  if (type === leafTypeOf(fallback)) return fallback;
  if (!source.looseType && sample && isCollection(sample)) return failure(fallback.origins);
  if (!source.looseType && (type === "string" || type === "number" || type === "boolean"))
    return toOperand(fallback, type);
  // Only a string that spells a number or a boolean can change.
  const isPlainText =
    typeof fallback.value === "string" &&
    toOperand(fallback, "number").kind === "error" &&
    toOperand(fallback, "boolean").kind === "error";
  return isPlainText ? fallback : opaque(identityOf(fallback), fallback.origins);
}

function listed(source: Value, name: string, part: "key" | "value"): Value {
  if (source.kind === "opaque")
    return part === "value"
      ? withElementsOf(name, [source])
      : { ...uncomputed(name, [source]), origins: weaken(source.origins) };
  if (source.kind !== "object") return rejected([source]);
  // Terraform knows the keys of an unknown object by its type.
  const traced = part === "key" && source.rest ? { ...source, origins: weaken(source.origins) } : source;
  const items = entriesToIterate(traced).map((entry) => (part === "key" ? entry.key : entry.value()));
  const result = {
    ...list(items, source.type === "map" ? "list" : "tuple"),
    origins: traced.origins,
    looseType: source.looseType,
  };
  return source.rest ? opened(result, identityOf(source)) : result;
}

function zipmap(keys: Value, values: Value): Value | undefined {
  if (keys.kind === "opaque" || values.kind === "opaque") return undefined;
  if (keys.kind !== "list" || values.kind !== "list" || values.type === "set") return rejected([keys, values]);
  if (!isListable(keys) || !isListable(values)) return undefined;
  const [names, items] = [itemsOf(keys).map((key) => toOperand(key, "string")), itemsOf(values)];
  if (names.some((name) => name.kind === "error")) return undefined;
  if (names.length !== items.length) return rejected([keys, values]);
  const layers = names.map((name, index): Layer => {
    const [key, value] = [stringIn(name), () => withOrigins(items[index] ?? failure(), name.origins)];
    return key === undefined ? uncertainField(name, value) : { key, value };
  });
  const result: ObjectValue = {
    ...layeredObject(layers),
    type: values.type === "list" ? "map" : "object",
    looseType: values.looseType,
  };
  return withOrigins(result, mergeOrigins([keys.origins, values.origins, unsettled(deepOrigins(keys))]));
}

export const mapFunctions: Definitions = {
  keys: unary((source, _, name) => listed(source, name, "key")),
  lookup: { arity: [2, 3], apply: lookup },
  merge: {
    ...variadic(0, merge),
    spread: (args, rest) =>
      merge([...args, withElementsOf("merge", [withOrigins(symbolicEntry(rest).value, rest.origins), rest])]),
  },
  values: unary((source, _, name) => listed(source, name, "value")),
  zipmap: convertingItems(binary(zipmap)),
};
