import { chartValueFacts, environmentKey, lookUp, stringMapKey, type ChartValueFacts } from "../catalog/index.js";
import { outlineAt, type Expression, type JsonPath } from "../parser/index.js";
import {
  at,
  brokenYamlLine,
  elementsOf,
  fieldOf,
  flagOf,
  isCollection,
  isSet,
  itemsOf,
  partsOf,
  quoted,
  readableText,
  readYaml,
  textOf,
  type Value,
} from "../values/index.js";
import { uncertainVariablesIn } from "./defaults.js";
import { helmValue, setArguments } from "./helm-values.js";
import type { Release } from "./releases.js";
import { parseSet, setValueType, type Assignment } from "./set-parser.js";
import type { Stack } from "./stack.js";

/** Values that don't reach a chart as their author meant them. */

type Fault =
  /** Helm stops at what follows a comma, or at a brace. `json` is either, in a value that is JSON. */
  | { readonly kind: "comma" | "braces" | "json" }
  /** What follows a comma is taken for another setting. */
  | { readonly kind: "cut" }
  /** A list of unknown length is joined with commas. */
  | { readonly kind: "joined" }
  /** The provider requires a value. `null-by-default` is the default of a root variable. */
  | { readonly kind: "null" | "null-by-default" }
  | { readonly kind: "dots"; readonly escapedName: string }
  | { readonly kind: "retyped" | "maybe-retyped"; readonly type: "bool" | "number" }
  | { readonly kind: "no-map"; readonly found: "path" | "string" | "list" }
  | { readonly kind: "broken-yaml"; readonly line: number };

export type Misparsed = Fault & {
  /** The entry of `set` or `values`, counted as written. It ends early where the list is not written out. */
  readonly path: JsonPath;
  /** The entry's name in quotes, if it is ours to show. */
  readonly name?: string | undefined;
  /** Whether the entry is written out by itself, so that an edit of it concerns no other. */
  readonly standsAlone: boolean;
};

interface Entry extends Pick<Misparsed, "path" | "standsAlone"> {
  readonly value: Value;
  readonly written?: Expression;
}

/** Stands for text that we can't tell. */
const hole = "\0";

export function misparsedValues(stack: Stack, release: Release): Misparsed[] {
  const inSets = setArguments.flatMap((argument) =>
    entriesWritten(stack, release, argument).flatMap((entry) => {
      const { path, standsAlone, value } = entry;
      const fault =
        nullFault(stack, argument, value, hasBlocks(release, argument)) ?? faultOfSet(release, argument, entry);
      return fault ? { ...fault, path, standsAlone, name: quoted(at(value, "name")) } : [];
    }),
  );
  const inValues = entriesWritten(stack, release, "values").flatMap(({ value, path, standsAlone }) => {
    const fault = faultOfDocument(value);
    return fault ? { ...fault, path, standsAlone } : [];
  });
  return [...inSets, ...inValues];
}

function entriesWritten({ values }: Stack, { instance }: Release, argument: string): Entry[] {
  // An item of an open list may stand for none.
  const sure = (list: Value | undefined): Value[] => (list?.kind === "list" && !list.open ? itemsOf(list) : []);
  const written = instance.declaration.block.body.get(argument)?.expression;
  if (written?.kind !== "tuple")
    return sure(at(instance.config, argument)).map((value) => ({ value, path: [argument], standsAlone: false }));
  return written.items.flatMap((item, index): Entry[] => {
    const path = [argument, index];
    if (item.kind !== "dynamic")
      return [{ value: values.valueWithin(instance, item), path, written: item, standsAlone: item.kind === "object" }];
    const made = values.valueWithin(instance, { kind: "tuple", items: [item] });
    return sure(made).map((value) => ({ value, path, standsAlone: false }));
  });
}

function hasBlocks({ instance }: Release, argument: string): boolean {
  const site = instance.declaration.block.body.get(argument)?.site;
  return site !== undefined && site.document.syntax === "native" && outlineAt(site)?.kind === "block";
}

function nullFault(stack: Stack, argument: string, entry: Value, isBlock: boolean): Fault | undefined {
  const value = entry.kind === "object" ? fieldOf(entry, "value") : undefined;
  if (value?.kind !== "scalar" || value.value !== null) return undefined;
  // Provider 3 takes a null in `set`, whose blocks show that a root is written for an older one.
  const isRequired = argument !== "set" || isBlock;
  if (!isRequired) return undefined;
  return { kind: uncertainVariablesIn(stack, value.origins).length > 0 ? "null-by-default" : "null" };
}

function withHoles(value: Value | undefined): string {
  if (!value) return "";
  const isJson = value.kind === "opaque" && value.encoded?.format === "json";
  const parts = isJson ? readableText(value) : partsOf(value);
  return parts.map((part) => (typeof part === "string" ? part : hole)).join("");
}

function faultOfSet(release: Release, argument: string, { value: entry, written }: Entry): Fault | undefined {
  const given = at(entry, "value");
  const type = at(entry, "type");
  if (entry.kind !== "object" || textOf(type) === "literal") return undefined;
  const name = withHoles(at(entry, "name"));
  const [first, ...more] = parseSet(`${name}=`).assignments;
  if (!first || more.length > 0) return undefined;

  const isList = argument === "set_list";
  const value = isList ? `{${elementsOf(given).map(withHoles).join()}}` : withHoles(given);
  const { assignments, error } = parseSet(`${name}=${value}`);
  // A hole may close a list, or open it.
  if ((error === "open-list" && value.includes(hole)) || (value.startsWith(hole) && value.endsWith("}")))
    return undefined;
  if (error && /^(\{\s*"|\[\s*["{\d])/.test(value)) return { kind: "json" };
  if (error && value.startsWith("{")) return { kind: "braces" };
  if (error) return { kind: value.includes("=") && value.includes(`,${hole}`) ? "cut" : "comma" };
  if (assignments.length > 1) return { kind: "cut" };

  const escapedName = escapedNameOf(release, first.path);
  if (escapedName !== undefined) return { kind: "dots", escapedName };
  if (value === hole && joinsWithComma(written)) return { kind: "joined" };
  const isAuto = !isList && argument !== "set_string" && (!isSet(type) || textOf(type) === "auto");
  return isAuto ? retypingOf(release, first.path, value) : undefined;
}

function joinsWithComma(entry: Expression | undefined): boolean {
  const items = entry?.kind === "object" ? entry.items : [];
  const value = items.find(({ key }) => key.kind === "literal" && key.value === "value")?.value;
  const [separator] = value?.kind === "call" && value.name === "join" ? value.args : [];
  return separator?.kind === "literal" && String(separator.value).startsWith(",");
}

function factsOf({ chart }: Release): ChartValueFacts {
  return lookUp(chartValueFacts, chart ?? "") ?? {};
}

/** The name as it has to be typed, if dots cut what the chart wants as one key. */
function escapedNameOf(release: Release, path: Assignment["path"]): string | undefined {
  const [start, end = path.length] = cutKeyIn(factsOf(release), path) ?? [];
  if (start === undefined || path.slice(start, end).some((step) => typeof step === "number")) return undefined;
  const [key, rest] = [path.slice(start, end).join("."), path.slice(end)];
  // An INI file has two levels, so any further dots belong to the name of a section, as in `auth.anonymous`.
  const inner = key.endsWith(".ini") && rest.length > 2 ? [rest.slice(0, -1).join("."), ...rest.slice(-1)] : rest;
  const whole = [...path.slice(0, start), key, ...inner];
  const steps = whole.map((step) => (typeof step === "number" ? `[${step}]` : `.${step.replaceAll(".", "\\\\.")}`));
  return steps.join("").slice(1).replaceAll(hole, "${...}");
}

/** Where the pieces of such a key start in the path and, unless they are its last, where they end. */
function cutKeyIn({ flatMaps = {}, dottedKeys = {} }: ChartValueFacts, path: Assignment["path"]): number[] | undefined {
  const startsWith = (steps: readonly string[]): boolean => steps.every((step, place) => step === path[place]);
  for (const [key, above] of Object.entries(dottedKeys)) {
    const steps = [...above, ...key.split(".")];
    if (startsWith(steps)) return [above.length, steps.length];
  }
  for (const [map, nested] of Object.entries(flatMaps)) {
    const steps = map.split(".");
    if (startsWith(steps) && path.length > steps.length + 1 && !nested.includes(String(path[steps.length])))
      return [steps.length];
  }
  const slash = path.findIndex((step) => String(step).includes("/"));
  const start = path.slice(0, Math.max(slash, 0)).findLastIndex((step) => stringMapKey.test(String(step))) + 1;
  if (start === 0) return undefined;
  // Some charts have a map for each component, as in `annotations.service`, so only a cut domain is evidence.
  const isDomainCut = slash > start && /^[a-z]+\//.test(String(path[slash]));
  return isDomainCut ? [start] : slash < path.length - 1 ? [slash] : undefined;
}

function retypingOf(release: Release, path: Assignment["path"], value: string): Fault | undefined {
  const type = setValueType(value);
  if (!type) return undefined;
  const isVariable =
    path.at(-1) === "value" && typeof path.at(-2) === "number" && environmentKey.test(String(path.at(-3)));
  if (isVariable) return { kind: "maybe-retyped", type };
  // Some charts keep a switch of their own in such a map.
  if (!stringMapKey.test(String(path.at(-2))) || path.at(-1) === "enabled") return undefined;

  const map = path.slice(0, -1).join(".");
  const facts = factsOf(release);
  if (facts.quoted?.includes(map)) return undefined;
  const gate = lookUp(facts.unquoted, map);
  if (gate === undefined) return { kind: "maybe-retyped", type };
  const isUsed = gate === null || flagOf(helmValue(release, gate), true);
  return isUsed === false ? undefined : { kind: isUsed ? "retyped" : "maybe-retyped", type };
}

function faultOfDocument(entry: Value): Fault | undefined {
  if (!isSet(at(entry)) || isCollection(entry) || entry.kind === "error") return undefined;
  const text = textOf(entry);
  const line = text === undefined ? undefined : brokenYamlLine(text);
  if (line !== undefined) return { kind: "broken-yaml", line };
  // A hole may hold the keys, unless all of it is the name of a file.
  if (!entry.encoded && /^[^\s:#]+\.ya?ml$/.test(withHoles(entry))) return { kind: "no-map", found: "path" };
  if (text === undefined && !entry.encoded) return undefined;
  const [first] = readYaml(entry, "kubernetes") ?? [];
  if (first?.kind === "list") return { kind: "no-map", found: "list" };
  return first?.kind === "scalar" && first.value !== null ? { kind: "no-map", found: "string" } : undefined;
}
