import { resolve } from "node:path";
import { builtInCatalog, type Catalog } from "../catalog/catalog.js";
import { rules } from "../rules/index.js";
import type { Rule } from "../rules/rule.js";
import { isVersion } from "../terraform/constraints.js";
import type { RootSettings } from "../terraform/load-root.js";
import type { Workspace } from "../workspace/workspace.js";
import { UsageError, type LintOptions } from "./options.js";
import { didYouMean } from "./suggest.js";

/** How one root is to be read and judged. */
export interface Settings extends Pick<RootSettings, "env" | "variables"> {
  readonly rules: readonly Rule[];
  readonly catalog: Catalog;
  readonly providerVersions: ReadonlyMap<string, string>;
}

export function settingsFrom(options: LintOptions, workspace: Workspace): Settings {
  const { only = [], disable = [], variables = [], providerVersions = {} } = options;
  const ids = rules.map(({ id }) => id);
  for (const id of [...only, ...disable]) {
    if (!ids.includes(id)) throw new UsageError(`unknown rule "${id}"${didYouMean(id, ids)}`);
  }
  for (const [name, version] of Object.entries(providerVersions)) {
    if (!isVersion(version)) throw new UsageError(`the version of provider "${name}" must be exact, such as 2.31.0`);
  }
  return {
    rules: rules.filter(({ id }) => (only.length === 0 || only.includes(id)) && !disable.includes(id)),
    catalog: builtInCatalog,
    providerVersions: new Map(Object.entries(providerVersions)),
    env: options.env ?? process.env,
    variables: variables.map((input) => ("file" in input ? { file: variableFile(input.file, workspace) } : input)),
  };
}

function variableFile(path: string, workspace: Workspace): string {
  const file = resolve(workspace.cwd, path);
  if (workspace.kindOf(file) !== "file") throw new UsageError(`${path}: no such variable file`);
  return file;
}
