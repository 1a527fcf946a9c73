import { DocumentParser } from "../parser/parse-document.js";
import { ConfigLoader } from "../terraform/config-loader.js";
import { Workspace } from "../workspace/workspace.js";
import { Diagnostics } from "./diagnostics.js";
import type { LintOptions } from "./options.js";
import { Scope } from "./scope.js";
import { settingsFrom, type Settings } from "./settings.js";

/** What all roots of one invocation share. */
export interface Run {
  readonly options: LintOptions;
  /** As the user gave them. */
  readonly paths: readonly string[];
  readonly workspace: Workspace;
  readonly parser: DocumentParser;
  readonly loader: ConfigLoader;
  readonly diagnostics: Diagnostics;
  readonly scope: Scope;
  readonly settingsFor: (rootFolder: string) => Settings;
}

export function startRun(options: LintOptions): Run {
  const paths = options.paths?.length ? options.paths : ["."];
  const workspace = new Workspace({ cwd: options.cwd ?? process.cwd(), paths });
  const parser = new DocumentParser();
  const scope = new Scope(workspace, paths, options);
  return {
    options,
    paths,
    workspace,
    parser,
    loader: new ConfigLoader(workspace, parser),
    diagnostics: new Diagnostics(workspace),
    scope,
    settingsFor: settingsFrom(options, workspace, scope),
  };
}
