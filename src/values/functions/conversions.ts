import { noteDoubt, type Context } from "../expression/context.js";
import { symbolicEntry } from "../expression/iteration.js";
import { isNull, stringIn, toPrimitive } from "../expression/primitives.js";
import { setOf } from "../expression/sets.js";
import { mayHaveNoCommonType, unifyAll, unifyFields } from "../expression/unify.js";
import { entriesOf, itemsOf } from "../members.js";
import { withOrigins } from "../origins.js";
import { list, object, once, scalar, type Value } from "../value.js";
import { originsOfAll, rejected, unary, variadic, type Definitions } from "./definition.js";
import { relisted } from "./lists.js";

function toSequence(value: Value, type: "list" | "set"): Value {
  if (isNull(value)) return scalar(null, value.origins);
  if (value.kind === "opaque") {
    const element = value.alternatives ? once(() => symbolicEntry(value).value) : value.element;
    return { ...value, alternatives: undefined, element, typeHint: type === "set" ? type : undefined };
  }
  if (value.kind !== "list") return rejected([value]);
  const items = unifyAll(itemsOf(value));
  if (!value.open && items.some((item) => item.kind === "error")) return rejected([value]);
  return type === "set" ? setOf(items, value) : relisted(value, items, type);
}

function toMap(value: Value, context: Context): Value {
  if (isNull(value)) return scalar(null, value.origins);
  if (value.kind === "opaque") return value;
  if (value.kind !== "object") return rejected([value]);
  if (context.trial && mayHaveNoCommonType(entriesOf(value).map(([, field]) => field))) noteDoubt(context);
  return unifyFields(value);
}

/** `map("a", 1, "b", 2)`, as Terraform 0.11 and 0.12 write a map. */
function legacyMap(args: readonly Value[], context: Context): Value | undefined {
  const keys = args.filter((_, index) => index % 2 === 0);
  const fields = keys.flatMap((key, index) => {
    const [name, value] = [stringIn(key), args[2 * index + 1]];
    return name !== undefined && value ? [[name, value] as const] : [];
  });
  return fields.length === keys.length ? withOrigins(toMap(object(fields), context), originsOfAll(keys)) : undefined;
}

const unchanged = unary((value) => value);

export const conversionFunctions: Definitions = {
  list: variadic(0, (args) => toSequence(list(args), "list")),
  map: variadic(0, legacyMap),
  nonsensitive: unchanged,
  sensitive: unchanged,
  tobool: unary((value) => toPrimitive(value, "boolean")),
  tolist: unary((value) => toSequence(value, "list")),
  tomap: unary(toMap),
  tonumber: unary((value) => toPrimitive(value, "number")),
  toset: unary((value) => toSequence(value, "set")),
  tostring: unary((value) => toPrimitive(value, "string")),
};
