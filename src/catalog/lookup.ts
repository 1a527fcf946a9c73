/** Reads a table by a key that came from input, and so may be `constructor` or `__proto__`. */
export function lookUp<T>(table: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return table && Object.hasOwn(table, key) ? table[key] : undefined;
}

/** Compares a name with a table's entry, in which a leading `*` matches any start. */
export function matchesEntry(entry: string, name: string): boolean {
  return entry.startsWith("*") ? name.endsWith(entry.slice(1)) : entry === name;
}
