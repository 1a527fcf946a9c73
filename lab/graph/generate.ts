import { findProvider } from "../tools/environment.js";
import { mirroredSource } from "../tools/install.js";
import { conditions, outputChecks, provisioning, variableChecks, type Repetition, type Target } from "./forms.js";
import { Random } from "./random.js";
import { Scope } from "./scope.js";

export interface Tree {
  /** Text by path. */
  readonly files: Map<string, string>;
  /** The names of the forms of reference in it. */
  readonly forms: Set<string>;
}

/** The built-in provider has no settings, so some trees use this one to get edges through provider blocks. */
export const configurableProvider = findProvider("kubectl");

const deepest = 3;
const outputs = ["first", "second", "third"];

/**
 * A block refers only to what stands before it, so there is no cycle. With `feedback`, some module arguments refer to
 * anything, as when two modules feed each other, and then there may be one.
 */
export function generateTree(seed: number, feedback: boolean): Tree {
  const tree: Tree = { files: new Map(), forms: new Set() };
  const random = new Random(seed);
  new ModuleWriter({ tree, random, feedback, providers: random.oneIn(4) }, "", 0).write();
  return tree;
}

interface Settings {
  readonly tree: Tree;
  readonly random: Random;
  readonly feedback: boolean;
  readonly providers: boolean;
}

class ModuleWriter {
  private readonly random: Random;
  private readonly scope: Scope;
  /** Written last, when everything has been declared. */
  private readonly blocks: (() => string)[] = [];
  private readonly sources: string[] = [];
  private readonly aliases: string[] = [];

  constructor(
    private readonly settings: Settings,
    private readonly folder: string,
    private readonly depth: number,
  ) {
    this.random = settings.random;
    this.scope = new Scope(settings.random, settings.tree.forms);
  }

  write(): void {
    const { random, scope, depth } = this;
    if (depth > 0) this.variable("first", "");
    this.resource("seed");
    if (this.settings.providers) this.requireProvider();
    for (let index = 0, count = depth === 0 ? 9 + random.below(5) : 2 + random.below(4); index < count; index++) {
      const kinds = ["resource", "resource", "resource", "data", "local", "call", "call", "provider"] as const;
      this[random.pick(kinds)](`n${index}`);
      if (index === 0) this.variable("second", scope.sometimes(variableChecks));
    }
    for (const name of depth > 0 ? outputs : []) {
      this.add(
        `output "${name}"`,
        `value = ${scope.value()}`,
        scope.dependsOn("output"),
        scope.sometimes(outputChecks),
      );
    }
    this.settings.tree.files.set(`${this.folder}main.tf`, this.blocks.map((block) => block()).join("\n"));
  }

  private variable(name: string, validation: string): void {
    this.add(`variable "${name}"`, validation);
    this.declare("variable", `var.${name}`);
  }

  private local(name: string): void {
    this.add("locals", `${name} = { constant = 1, other = ${this.scope.reference()} }`);
    this.declare("local", `local.${name}`);
  }

  private resource(name: string): void {
    const { scope, random } = this;
    const repetition = this.repetition();
    const configured = this.settings.providers && name !== "seed" && random.oneIn(2);
    const [type, argument] = configured ? ["kubectl_manifest", "yaml_body"] : ["terraform_data", "input"];
    this.add(
      `resource "${type}" "${name}"`,
      configured && this.aliases.length > 0 && random.oneIn(2) ? `provider = ${random.pick(this.aliases)}` : "",
      scope.repeat("resource", repetition),
      `${argument} = jsonencode(${scope.value(repetition)})`,
      scope.dependsOn("resource"),
      scope.sometimes(provisioning, repetition),
      block("lifecycle", scope.replaceTrigger(), scope.sometimes(conditions, repetition)),
    );
    this.declare("managed", `${type}.${name}`, repetition);
  }

  private data(name: string): void {
    const { scope } = this;
    const repetition = this.repetition();
    this.add(
      `data "terraform_remote_state" "${name}"`,
      scope.repeat("data", repetition),
      'backend = "local"',
      `defaults = { value = ${scope.value(repetition)} }`,
      scope.dependsOn("data"),
      block("lifecycle", scope.sometimes(conditions, repetition)),
    );
    this.declare("data", `data.terraform_remote_state.${name}`, repetition);
  }

  private call(name: string): void {
    const { scope, random } = this;
    if (this.depth === deepest || (this.depth > 0 && random.oneIn(2))) return this.resource(name);
    const repetition = this.repetition();
    const source = this.source(name);
    const passed = this.aliases.length > 0 && random.oneIn(2) && random.pick(this.aliases);
    const lines = [
      `source = "./${source}"`,
      scope.repeat("module", repetition),
      passed ? scope.note("passed provider", `providers = { kubectl = ${passed} }`) : "",
      scope.dependsOn("module"),
      `first = ${scope.value(repetition)}`,
    ];
    const early = scope.value(repetition);
    const late = random.oneIn(6) && this.settings.feedback;
    const second = (): string => (late ? scope.note("feedback", scope.reference(repetition)) : early);
    this.blocks.push(() => block(`module "${name}"`, ...lines, `second = ${second()}`));
    scope.targets.push({ kind: "call", address: `module.${name}`, repetition, outputs });
  }

  private source(name: string): string {
    if (this.sources.length > 0 && this.random.oneIn(4)) {
      return this.scope.note("folder called twice", this.random.pick(this.sources));
    }
    new ModuleWriter(this.settings, `${this.folder}${name}/`, this.depth + 1).write();
    this.sources.push(name);
    return name;
  }

  private provider(alias: string): void {
    if (!this.settings.providers || this.depth > 0) return this.resource(alias);
    this.add('provider "kubectl"', `alias = "${alias}"`, `host = jsonencode(${this.scope.reference()})`);
    this.aliases.push(this.scope.note("provider alias", `kubectl.${alias}`));
  }

  private requireProvider(): void {
    this.add(
      "terraform",
      block("required_providers", `kubectl = { source = "${mirroredSource(configurableProvider)}" }`),
    );
    if (this.depth === 0)
      this.add('provider "kubectl"', this.scope.note("provider", `host = jsonencode(${this.scope.reference()})`));
  }

  private repetition(): Repetition {
    return this.random.pick(["single", "single", "count", "for_each"]);
  }

  private declare(kind: Target["kind"], address: string, repetition: Repetition = "single"): void {
    this.scope.targets.push({ kind, address, repetition });
  }

  private add(header: string, ...lines: string[]): void {
    this.blocks.push(() => block(header, ...lines) || `${header} {}\n`);
  }
}

/** Empty if there is nothing in it. */
function block(header: string, ...lines: string[]): string {
  const body = lines.filter((line) => line !== "").join("\n");
  return body && `${header} {\n${body}\n}\n`;
}
