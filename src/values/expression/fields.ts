import { fieldOf, lazyEntriesOf } from "../members.js";
import { failure, object, type ObjectValue, type Value } from "../value.js";

/** An object with each field changed when it is first read, also those that we can't list. */
export function mapFields(value: ObjectValue, change: (field: Value, key: string) => Value): ObjectValue {
  const fields = lazyEntriesOf(value).map(([key, field]) => [key, () => change(field(), key)] as const);
  const rest = value.rest && ((key: string): Value => change(fieldOf(value, key) ?? failure(), key));
  return { ...object(fields, { rest }), origins: value.origins, shape: value.shape };
}
