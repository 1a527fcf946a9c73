import { groupBy } from "../base/index.js";
import { misparsedValues, releasesOf, type Misparsed } from "../kubernetes/index.js";
import type { JsonPath, Site } from "../parser/index.js";
import type { Declaration } from "../terraform/index.js";
import type { Repair } from "./repair.js";
import { defineRule, type Words } from "./rule.js";

const noValue = `when the release is installed: "key ... has no value"`;
const inValues = "pass it in `values = [yamlencode({ ... })]`, where Helm takes it as it is";
const retyped = {
  label: "not text to Helm",
  help: 'add `type = "string"` to this entry',
};
const isNull = {
  phase: "first-plan",
  label: "null",
  failure: `on every plan: "Missing required argument"`,
  help: 'leave the entry out when there is no value, or give `""`',
} as const;
const asYaml = { label: "not a YAML map" };

export const helmValueMisparsed = defineRule({
  id: "helm-value-misparsed",
  summary: "Helm reads a value of a release otherwise than it was meant",
  description:
    "The provider hands each set entry to Helm's --set parser unescaped. There a comma starts another setting, a dot " +
    "starts a nested key, and true or 8080 stops being text. Each entry of values must be a YAML map.",
  remedy: 'Pass such values in values = [yamlencode(...)], or escape commas and dots, and add type = "string".',
  severity: "error",
  phase: "first-apply",
  fixable: true,

  messages: {
    null: { ...isNull, message: "{entry} of {block} is null, but the provider requires a value" },
    "null-by-default": {
      ...isNull,
      severity: "note",
      message: "{entry} of {block} is null unless a variable is set, but the provider requires a value",
    },
    comma: {
      message: "Helm cuts {entry} of {block} at a comma, and takes the rest for a setting without a value",
      label: "has an unescaped comma",
      failure: noValue,
      help: `write each comma as \`\\\\,\`, or write \`{a,b}\` if the chart wants a list, or ${inValues}`,
    },
    json: {
      message: "{entry} of {block} is JSON, which Helm cuts apart at its commas and braces",
      label: "not read as JSON",
      failure: noValue,
      help: inValues,
    },
    braces: {
      message:
        "{entry} of {block} starts with a brace, so Helm reads it as a list, but it does not end where that list does",
      label: "read as a list",
      failure: `when the release is installed: "parsing key"`,
      help: `put \`\\\\\` before the first brace and before each comma, or ${inValues}`,
    },
    "no-map": {
      ...asYaml,
      message: "an entry in the `values` of {block} is {found}, where Helm needs a YAML map",
      failure: `when the release is installed: "cannot unmarshal {type} into Go value of type map[string]interface {}"`,
      help: "{advice}",
    },
    "broken-yaml": {
      ...asYaml,
      message: "an entry in the `values` of {block} is not valid YAML at its line {line}",
      failure: `when the release is installed: "error converting YAML to JSON"`,
      help: "check the indentation there, and quote text that holds a colon and a space; `yamlencode({ ... })` does both for you",
    },
    retyped: {
      ...retyped,
      message: "Helm turns {entry} of {block} into a {found}, and the chart puts it where Kubernetes takes only text",
      failure: `when the release is installed: "cannot unmarshal {type} into Go struct field"`,
    },
    cut: {
      severity: "warning",
      message: "Helm cuts {entry} of {block} at a comma, and takes the rest for another setting",
      label: "has an unescaped comma",
      failure: "without an error: the chart gets only what stands before the comma",
      help: `write each comma as \`\\\\,\`, or ${inValues}; if several settings are meant, give each an entry of its own`,
    },
    dots: {
      severity: "warning",
      message: "Helm cuts the name of {entry} of {block} into nested keys at every dot, where the chart wants one key",
      label: "has unescaped dots",
      failure: `when the release is installed: "cannot unmarshal object into Go struct field", or the chart gets a wrong key and no error`,
      help: "escape the dots that belong to the key: {escaped}",
    },
    "maybe-retyped": {
      ...retyped,
      severity: "note",
      message: "Helm turns {entry} of {block} into a {found}, and Kubernetes takes only text there",
      failure: `unless the chart quotes it, when the release is installed: "cannot unmarshal {type} into Go struct field"`,
    },
    joined: {
      severity: "note",
      doubtful: true,
      message: "{entry} of {block} joins a list with commas, and Helm cuts a value at its first comma",
      label: "has a comma between any two items",
      failure: `if the list has more than one item, ${noValue}`,
      help: `join with \`"\\\\,"\`, or ${inValues}`,
    },
  },

  *check(stack) {
    const byBlock = groupBy(releasesOf(stack), ({ instance }) => instance.declaration);
    for (const [declaration, releases] of byBlock) {
      const ofInstances = releases.map((release) => misparsedValues(stack, release));
      const faults = [...groupBy(ofInstances.flat(), keyOf).values()]
        .map(([fault]) => fault)
        .sort((left, right) => worstKindFirst.indexOf(left.kind) - worstKindFirst.indexOf(right.kind));
      const [worst, ...others] = faults;
      if (!worst) continue;
      const isInAll = (fault: Misparsed): boolean =>
        ofInstances.every((some) => some.some((each) => keyOf(each) === keyOf(fault)));
      yield {
        at: declaration,
        place: placeOfFault(worst),
        messageId: worst.kind,
        words: wordsFor(worst),
        trace: others.map((other) => ({
          label: `${entryName(other)} ${alsoWrong[other.kind]}`,
          site: siteOf(declaration, other),
        })),
        repair: repairOf(
          faults.filter(({ kind }) => kind === worst.kind),
          isInAll,
        ),
      };
    }
  },
});

/** What the other faults of a release are called, the worst first. */
const alsoWrong: Readonly<Record<Misparsed["kind"], string>> = {
  null: "is null",
  "no-map": "is not a YAML map",
  "broken-yaml": "is not valid YAML",
  comma: "has an unescaped comma",
  json: "is JSON, which Helm cuts apart",
  braces: "is read as a list",
  retyped: 'needs `type = "string"`',
  cut: "is cut at a comma",
  dots: "has unescaped dots in its name",
  "null-by-default": "is null unless a variable is set",
  "maybe-retyped": 'may need `type = "string"`',
  joined: "joins a list with commas",
};
const worstKindFirst = Object.keys(alsoWrong);

function keyOf({ kind, path, name }: Misparsed): string {
  return JSON.stringify([kind, path, name]);
}

function entryName({ name, path: [argument] }: Misparsed): string {
  return name === undefined ? `an entry in the \`${String(argument)}\`` : `the value ${name}`;
}

function placeOfFault({ kind, path }: Misparsed): JsonPath {
  return path[0] === "values" ? path : [...path, kind === "dots" ? "name" : "value"];
}

function siteOf({ block }: Declaration, { path: [argument = "", ...rest], standsAlone }: Misparsed): Site {
  const member = block.body.get(String(argument));
  if (!member) return block.site;
  // A site counts only the blocks that are not dynamic.
  const items = member.expression.kind === "tuple" ? member.expression.items.slice(0, Number(rest[0] ?? 0)) : [];
  const index = items.filter(({ kind }) => kind !== "dynamic").length;
  return standsAlone ? { ...member.site, path: [...member.site.path, index] } : member.site;
}

const noMapWords = {
  list: { found: "a list", type: "array", advice: "put the list under the key that the chart reads it from" },
  path: {
    found: "the path of a file",
    type: "string",
    advice: 'give the content of the file, as in `file("${path.module}/values.yaml")`',
  },
  string: {
    found: "plain text",
    type: "string",
    advice: "write it as YAML, in which a key needs a colon and a space after it, or use `yamlencode({ ... })`",
  },
};

function wordsFor(fault: Misparsed): Words {
  const entry = entryName(fault);
  switch (fault.kind) {
    case "dots":
      return {
        entry,
        escaped: fault.name === undefined ? "write each as `\\\\.`" : `\`name = "${fault.escapedName}"\``,
      };
    case "retyped":
    case "maybe-retyped":
      return { entry, type: fault.type, found: fault.type === "bool" ? "boolean" : "number" };
    case "broken-yaml":
      return { line: fault.line };
    case "no-map":
      return noMapWords[fault.found];
    default:
      return { entry };
  }
}

/** The faults are of one kind. */
function repairOf(faults: readonly Misparsed[], isInAll: (fault: Misparsed) => boolean): Repair | undefined {
  const kind = faults[0]?.kind;
  if (kind !== "comma" && kind !== "retyped") return undefined;
  if (!faults.every((fault) => fault.standsAlone && isInAll(fault)))
    return { kind: "withheld", reason: "the same code also makes other entries, which may be right as they are" };
  return kind === "comma"
    ? {
        kind: "edit",
        summary: "escape the commas in the values of",
        edits: faults.map(({ path }) => ({ kind: "escape-commas", path: [...path, "value"] })),
      }
    : {
        kind: "edit",
        summary: 'add type = "string" to the annotations and labels of',
        edits: faults.map(({ path }) => ({ kind: "set", path: [...path, "type"], value: "string" })),
      };
}
