import { lazyEntriesOf, itemsOf } from "../values/members.js";
import { at, elementsOf, flagOf, textOf } from "../values/read.js";
import { undetermined, type Value } from "../values/value.js";
import { yamlDocuments } from "../values/yaml.js";
import type { Release } from "./releases.js";

/** One scalar, or something that we can't read, among a release's values. */
export interface HelmValue {
  readonly path: readonly string[];
  readonly value: Value;
  /** The argument of the release that gives it. */
  readonly argument: string;
}

/** Weakest first. helm 2 writes them as blocks and helm 3 as lists, which read the same. */
const setArguments = ["set", "set_string", "set_list", "set_sensitive", "set_wo"];
const maxValues = 20_000;

const valuesByRelease = new WeakMap<Release, readonly HelmValue[]>();

/** All that a release is given, weakest first. A part that we can't read is one opaque entry. */
function givenValues(release: Release): readonly HelmValue[] {
  const known = valuesByRelease.get(release);
  if (known) return known;
  const { config, declaration } = release.instance;
  const given: HelmValue[] = declaration.undeclared ? [{ path: [], value: undetermined(), argument: "values" }] : [];

  function add(path: readonly string[], value: Value, argument: string): void {
    if (given.length > maxValues) return;
    if (given.length === maxValues) given.push({ path: [], value: undetermined(), argument });
    else if (value.kind === "list")
      for (const [index, item] of itemsOf(value).entries()) add([...path, String(index)], item, argument);
    else if (value.kind !== "object") given.push({ path, value, argument });
    else {
      if (value.rest) given.push({ path, value: undetermined(), argument });
      for (const [key, entry] of lazyEntriesOf(value)) add([...path, key], entry(), argument);
    }
  }

  const entries = (argument: string): Value[] => {
    const value = at(config, argument);
    return value?.kind === "list" && value.open ? [undetermined(), ...itemsOf(value)] : elementsOf(value);
  };
  for (const text of entries("values")) {
    const isNull = text.kind === "scalar" && text.value === null;
    for (const document of isNull ? [] : (yamlDocuments(text) ?? [undetermined()])) add([], document, "values");
  }
  for (const argument of setArguments) {
    for (const entry of entries(argument)) {
      const name = textOf(at(entry, "name"));
      const value = at(entry, "value");
      if (name === undefined) add([], undetermined(), argument);
      else if (value) add(splitName(name), value, argument);
    }
  }
  valuesByRelease.set(release, given);
  return given;
}

/** Helm's `a.b[0].c`, in which `\.` is a dot. */
function splitName(name: string): string[] {
  return name
    .replace(/\[(\d+)\]/g, ".$1")
    .split(/(?<!\\)\./)
    .map((step) => step.replaceAll("\\.", "."));
}

function startsWith(path: readonly string[], start: readonly string[]): boolean {
  return start.every((step, place) => step === path[place]);
}

/** The value that the chart gets: `undefined` if certainly none, opaque if something unreadable may give it. */
export function helmValue(release: Release, dotted: string): Value | undefined {
  const wanted = dotted.split(".");
  const last = givenValues(release).findLast(
    ({ path, value }) => startsWith(wanted, path) && (path.length === wanted.length || value.kind !== "scalar"),
  );
  return last && (last.path.length === wanted.length ? at(last.value) : undetermined());
}

/** The last value that is written out, whatever unreadable parts might say. */
export function statedValue(release: Release, wanted: readonly string[]): Value | undefined {
  return at(
    givenValues(release).findLast(({ path }) => path.length === wanted.length && startsWith(wanted, path))?.value,
  );
}

/** The values that are written out under a matching key, not overridden, and not in a section with `enabled: false`. */
export function valuesUnderKey(release: Release, key: RegExp): HelmValue[] {
  const matching = givenValues(release).filter(({ path }) => key.test(path.at(-1) ?? ""));
  const last = new Map(matching.map((entry) => [entry.path.join("\0"), entry]));
  const isOff = (section: readonly string[]): boolean =>
    flagOf(statedValue(release, [...section, "enabled"]), true) === false;
  return [...last.values()].filter(({ path }) => !path.some((_, depth) => depth > 0 && isOff(path.slice(0, depth))));
}

export function hasUnreadableValues(release: Release): boolean {
  return givenValues(release).some(({ path }) => path.length === 0);
}
