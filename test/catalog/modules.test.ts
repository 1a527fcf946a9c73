import { describe, expect, it } from "vitest";
import { knownModules } from "../../src/catalog/modules/index.js";
import { releases } from "../../src/catalog/releases.js";
import { parseTemplate } from "../../src/parser/expression.js";
import { referencesIn } from "../../src/parser/walk.js";
import { newestAllowed, satisfies } from "../../src/terraform/constraints.js";

const titleOf = (row) => [row.sources[0], row.subfolders?.[0], row.versions].filter(Boolean).join(" ");

/** Every template in a piece of JSON. An entry of `depends_on` is a bare reference. */
function templatesIn(json, key = "") {
  if (typeof json === "string") return [key === "depends_on" ? `\${${json}}` : json];
  if (Array.isArray(json)) return json.flatMap((item) => templatesIn(item, key));
  return Object.entries(json ?? {}).flatMap(([name, value]) => templatesIn(value, name));
}

function addressesIn(json) {
  return templatesIn(json)
    .flatMap((template) => referencesIn(parseTemplate(template)))
    .map((steps) => steps.slice(0, steps[0].name === "data" ? 3 : 2).map((step) => step.name))
    .map((names) => names.join("."));
}

describe.each(knownModules.map((row) => [titleOf(row), row]))("the sketch of %s", (_, row) => {
  const code = [row.locals, row.resources, row.outputs, row.otherOutputs];
  const variables = [...Object.keys(row.inputs ?? {}), ...(row.requiredInputs ?? [])].map((name) => `var.${name}`);

  it("parses", () => {
    expect(templatesIn(code).filter((template) => parseTemplate(template).kind === "invalid")).toEqual([]);
  });

  it("declares what it refers to", () => {
    const locals = Object.keys(row.locals ?? {}).map((name) => `local.${name}`);
    const declared = [...variables, ...locals, ...Object.keys(row.resources ?? {})];
    const undeclared = (json, also = []) => addressesIn(json).filter((name) => ![...declared, ...also].includes(name));
    expect(undeclared([row.locals, row.outputs, row.otherOutputs])).toEqual([]);
    for (const body of Object.values(row.resources ?? {})) {
      expect(undeclared(body, "for_each" in body ? ["each.key", "each.value"] : [])).toEqual([]);
    }
  });

  // An argument that is declared and unused would certainly order nothing, where a real module may wait for it.
  it("uses each of its variables, and declares it once", () => {
    expect([...new Set(addressesIn(code))].filter((name) => name.startsWith("var.")).sort()).toEqual(variables.sort());
  });

  it("names its sources in lower case, and a newest release within its range", () => {
    expect(row.sources).toEqual(row.sources.map((source) => source.toLowerCase()));
    expect(row.versions === undefined ? row.newest === undefined : satisfies(row.newest, row.versions)).toBe(true);
  });
});

it("has at most one sketch for any release of a folder", () => {
  const folders = (row) => row.subfolders ?? [""];
  const covers = (a, b) => a === b || (a.endsWith("*") && b.startsWith(a.slice(0, -1)));
  const overlap = (a, b) =>
    a.sources.some((source) => b.sources.includes(source)) &&
    folders(a).some((left) => folders(b).some((right) => covers(left, right))) &&
    newestAllowed(["0.0.0"], [a.versions ?? ">= 0", b.versions ?? ">= 0"]) !== undefined;
  const clashes = knownModules.flatMap((a) =>
    knownModules.filter((b) => a !== b && overlap(a, b)).map((b) => [titleOf(a), titleOf(b)]),
  );
  expect(clashes).toEqual([]);
});

it.each(Object.entries(releases))("lists one release for each minor of %s, oldest first", (_, versions) => {
  const nextMinor = (version) => version.replace(/(\d+)\.\d+$/, (_, minor) => `${Number(minor) + 1}.0`);
  expect(versions.slice(1).filter((version, index) => !satisfies(version, `>= ${nextMinor(versions[index])}`))).toEqual(
    [],
  );
});
