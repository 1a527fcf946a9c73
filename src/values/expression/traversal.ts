import { fieldOf, itemAt } from "../members.js";
import { mergeOrigins, withOrigins } from "../origins.js";
import { derivedIdentity, identityOf } from "../summary.js";
import { failure, opaque, type ListValue, type ObjectValue, type OpaqueValue, type Value } from "../value.js";
import { either } from "./alternatives.js";
import { memberChosenBy } from "./iteration.js";
import { isNull, numberIn, stringIn, toOperand } from "./primitives.js";

export function attributeOf(value: Value, name: string): Value {
  if (value.kind === "object") return fieldOf(value, name) ?? failure(value.origins);
  return value.kind === "opaque"
    ? memberOfOpaque(value, JSON.stringify(name), (inner) => attributeOf(inner, name))
    : failure(value.origins);
}

export function indexOf(value: Value, key: Value): Value {
  if (isNull(key) || (key.kind !== "scalar" && key.kind !== "opaque"))
    return failure(mergeOrigins([value.origins, key.origins]));
  return withOrigins(memberAt(value, key), key.origins);
}

function memberAt(value: Value, key: Value): Value {
  switch (value.kind) {
    case "list":
      return itemOf(value, toOperand(key, "number"));
    case "object":
      return fieldAt(value, key);
    case "opaque":
      return memberOfOpaque(value, identityOf(key), (inner) => memberAt(inner, key));
    default:
      return failure(value.origins);
  }
}

function itemOf(items: ListValue, key: Value): Value {
  if (items.type === "set" || key.kind === "error") return failure(items.origins);
  const index = numberIn(key);
  if (index === undefined || items.open) return anyMember(items, key);
  return itemAt(items, index) ?? failure(items.origins);
}

function fieldAt(fields: ObjectValue, key: Value): Value {
  // In .tf.json a lone nested block may be written without its list.
  if (numberIn(key) === 0 && fields.rest && !fields.rawFields.has("0") && !fields.shape) return fields;
  const name = stringIn(toOperand(key, "string"));
  return name === undefined ? anyMember(fields, key) : attributeOf(fields, name);
}

/** The member at a place that we can't tell. */
export function anyMember(collection: Value, key: Value): Value {
  const place = derivedIdentity("index", [identityOf(collection), identityOf(key)]);
  const chosen = memberChosenBy(place, collection);
  return chosen.kind === "error" ? opaque(place, chosen.origins) : chosen;
}

function memberOfOpaque(value: OpaqueValue, key: string, select: (inner: Value) => Value): Value {
  if (value.alternatives) return withOrigins(either(value.identity, value.alternatives.map(select)), value.origins);
  if (value.element) return withOrigins(value.element(), value.origins);
  return opaque(derivedIdentity("index", [value.identity, key]), value.origins);
}
