import { through, withOrigins } from "./origins.js";
import type { ListValue, ObjectValue, Value } from "./value.js";

function takenFrom(collection: ListValue | ObjectValue, member: Value): Value {
  return withOrigins(through(member, collection.via), collection.origins);
}

export function itemAt(collection: ListValue, index: number): Value | undefined {
  const item = collection.rawItems[index];
  return item && takenFrom(collection, item);
}

export function itemsOf(collection: ListValue): Value[] {
  return collection.rawItems.map((item) => takenFrom(collection, item));
}

/** `undefined` when the object certainly has no such field. */
export function fieldOf(collection: ObjectValue, key: string): Value | undefined {
  const field = collection.rawFields.get(key)?.() ?? collection.rest?.(key);
  return field && takenFrom(collection, field);
}

/** The fields that can be listed, still unevaluated. */
export function lazyEntriesOf(collection: ObjectValue): [string, () => Value][] {
  return [...collection.rawFields].map(([key, field]) => [key, () => takenFrom(collection, field())]);
}

export function entriesOf(collection: ObjectValue): [string, Value][] {
  return lazyEntriesOf(collection).map(([key, field]) => [key, field()]);
}
