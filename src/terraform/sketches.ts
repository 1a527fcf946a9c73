import { memoize, remembered } from "../base/index.js";
import type { JsonObject, KnownModule } from "../catalog/index.js";
import { literalString, syntheticDocument, type Body } from "../parser/index.js";
import { isVersion, moduleConstraint, newestAllowed, satisfies } from "./constraints.js";
import type { ModuleConfig } from "./model.js";
import { buildModuleConfig } from "./module-config.js";
import { parseRemoteSource } from "./module-source.js";

/** The catalog's row for the newest release of a module that a call allows. */
export function findSketch(modules: readonly KnownModule[], source: string, call: Body): KnownModule | undefined {
  const remote = parseRemoteSource(source);
  const rows = modules.filter(
    ({ sources, subfolders = [""] }) =>
      sources.includes(remote.package) && subfolders.some((pattern) => matchesSubfolder(pattern, remote.subfolder)),
  );
  if (rows.length === 0) return undefined;
  const constraint = versionsAllowedBy(source, call);
  const allowed = rows.flatMap((row) => {
    const constraints = [row.versions, constraint].filter((text) => text !== undefined);
    const version = newestAllowed([row.newest ?? "0.0.0"], constraints);
    return version !== undefined || row.versions === undefined ? [{ row, version: version ?? "0.0.0" }] : [];
  });
  // Without a pin the arguments show which major version the call was written for.
  const understood = memoize((row: KnownModule) => variableNames(row).filter((name) => call.has(name)).length);
  const newerFirst = (left: string, right: string): number => (satisfies(left, `> ${right}`) ? -1 : 1);
  allowed.sort((a, b) => understood(b.row) - understood(a.row) || newerFirst(a.version, b.version));
  return allowed[0]?.row;
}

/** What a call's `version`, or else the tag in its source, allows, as a constraint. */
export function versionsAllowedBy(source: string, call: Body): string | undefined {
  const written = literalString(call.get("version"));
  if (written !== undefined) return moduleConstraint(written);
  const { ref } = parseRemoteSource(source);
  return ref !== undefined && isVersion(ref) ? ref : undefined;
}

function matchesSubfolder(pattern: string, subfolder: string): boolean {
  return pattern.endsWith("*") ? subfolder.startsWith(pattern.slice(0, -1)) : pattern === subfolder;
}

function variableNames({ inputs = {}, requiredInputs = [] }: KnownModule): string[] {
  return [...Object.keys(inputs), ...requiredInputs];
}

/** The output that stands for all those that a sketch doesn't list. No real output can have this name. */
export const anyOtherOutput = "*";

const configs = new WeakMap<KnownModule, ModuleConfig>();

export function sketchConfig(sketch: KnownModule): ModuleConfig {
  return remembered(configs, sketch, () => buildModuleConfig("", [syntheticDocument("", sketchJson(sketch))]));
}

function sketchJson(sketch: KnownModule): JsonObject {
  const blocks = Object.entries(sketch.resources ?? {}).map(([address, body]) => {
    const [name = "", type = "", mode = "resource"] = address.split(".").reverse();
    return { mode, json: { [type]: { [name]: body } } };
  });
  const ofMode = (wanted: string): JsonObject[] => blocks.filter(({ mode }) => mode === wanted).map(({ json }) => json);
  const variable = (name: string): JsonObject => {
    const fallback = sketch.inputs?.[name];
    return fallback === undefined ? {} : { default: fallback };
  };
  return {
    terraform: { required_providers: sketch.providers ?? {} },
    variable: Object.fromEntries(variableNames(sketch).map((name) => [name, variable(name)])),
    locals: sketch.locals ?? {},
    resource: ofMode("resource"),
    data: ofMode("data"),
    output: {
      ...sketch.outputs,
      ...(sketch.otherOutputs === undefined ? {} : { [anyOtherOutput]: { value: sketch.otherOutputs } }),
    },
  };
}
