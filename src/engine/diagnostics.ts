import type { JsonPath, Problem, Site } from "../parser/document.js";
import { locate } from "../parser/locate.js";
import type { Workspace } from "../workspace/workspace.js";
import type { Diagnostic, Location } from "./result.js";

export function locationOf(workspace: Workspace, site: Site, steps: JsonPath = []): Location {
  return { file: workspace.display(site.document.file), ...locate(site, steps) };
}

export function compareLocations(left: Location | undefined, right: Location | undefined): number {
  if (!left || !right) return Number(left !== undefined) - Number(right !== undefined);
  return compareText(left.file, right.file) || left.line - right.line || left.column - right.column;
}

/** Unlike `localeCompare`, the same on every machine. */
export function compareText(left: string, right: string): number {
  return Number(left > right) - Number(left < right);
}

/** What is said of the input and the run, each thing once however many roots meet it. */
export class Diagnostics {
  readonly #workspace: Workspace;
  readonly #said = new Map<string, Diagnostic>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  add(diagnostic: Diagnostic): void {
    this.#said.set(JSON.stringify(diagnostic), diagnostic);
  }

  addAt(level: Diagnostic["level"], message: string, site: Site): void {
    this.add({ level, message, location: locationOf(this.#workspace, site) });
  }

  addProblem(level: Diagnostic["level"], { message, file, range }: Problem): void {
    const wholeFile = { line: 1, column: 1, endLine: 1, endColumn: 1 };
    if (file === undefined) this.add({ level, message });
    else this.add({ level, message, location: { file: this.#workspace.display(file), ...(range ?? wholeFile) } });
  }

  hasErrors(): boolean {
    return [...this.#said.values()].some(({ level }) => level === "error");
  }

  sorted(): Diagnostic[] {
    return [...this.#said.values()].sort(
      (left, right) => compareLocations(left.location, right.location) || compareText(left.message, right.message),
    );
  }
}
