import { entriesOf, fieldOf, itemsOf, lazyEntriesOf } from "../members.js";
import { withOrigins } from "../origins.js";
import { derivedIdentity, identityOf, isCollection, isOpen } from "../summary.js";
import { once, opaque, scalar, type ListValue, type ObjectValue, type Value } from "../value.js";
import { either } from "./alternatives.js";
import { compareStrings } from "./primitives.js";

export interface Entry {
  readonly key: Value;
  readonly value: () => Value;
}

/** What the members of a collection may be worth. Empty if it has none, or is no collection. */
function possibleMembers(collection: Value): Value[] {
  if (collection.kind === "list") return itemsOf(collection);
  if (collection.kind === "object") {
    const unlisted = collection.rest && fieldOf(collection, "*");
    return [...entriesOf(collection).map(([, field]) => field), ...(unlisted ? [unlisted] : [])];
  }
  if (collection.kind !== "opaque") return [];
  const members = collection.alternatives?.flatMap(possibleMembers) ?? [
    collection.element?.() ?? plainElement(collection),
  ];
  return members.map((member) => withOrigins(member, collection.origins));
}

function plainElement(collection: Value): Value {
  return opaque(derivedIdentity("element", [identityOf(collection)]), collection.origins);
}

function isSet(collection: Value): boolean {
  return collection.kind === "list"
    ? collection.type === "set"
    : collection.kind === "opaque" && collection.typeHint === "set";
}

export function memberChosenBy(choice: string, collection: Value): Value {
  const members = possibleMembers(collection);
  return members.length === 0 ? plainElement(collection) : either(choice, members);
}

/** One entry that stands for each of a collection's. */
export function symbolicEntry(collection: Value): { key: Value; value: Value } {
  const identity = derivedIdentity("key", [identityOf(collection)]);
  const value = memberChosenBy(identity, collection);
  return { key: isSet(collection) ? value : opaque(identity, collection.origins), value };
}

/** Whether we can list a collection's members, and know that there are no more. */
export function isListable(value: Value): value is ListValue | ObjectValue {
  return isCollection(value) && !isOpen(value);
}

/** The entries in Terraform's order. Those of an open collection include some that stand for many. */
export function entriesToIterate(collection: ListValue | ObjectValue): Entry[] {
  const keyAt = (index: number): Value =>
    opaque(derivedIdentity("key", [identityOf(collection), String(index)]), collection.origins);
  if (collection.kind === "list") {
    return itemsOf(collection).map((item, index) => ({
      key: collection.type === "set" ? item : collection.open ? keyAt(index) : scalar(index, collection.origins),
      value: () => item,
    }));
  }
  const entries: Entry[] = lazyEntriesOf(collection)
    .sort(([left], [right]) => compareStrings(left, right))
    .map(([key, value]) => ({ key: scalar(key, collection.origins), value: once(value) }));
  if (!collection.rest) return entries;
  return [
    ...entries,
    { key: keyAt(entries.length), value: once(() => fieldOf(collection, "*") ?? plainElement(collection)) },
  ];
}

/** A collection of which we know only what any one element is worth. */
export function collectionOf(identity: string, source: Value, element: () => Value): Value {
  return { ...opaque(identity, source.origins), element: once(element) };
}

/** A list of which we can't tell the length or the order. */
export function opened(items: ListValue, shape: string): ListValue {
  return { ...items, open: true, shape };
}
