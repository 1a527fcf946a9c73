import { remembered } from "../base/index.js";
import { limits, type LimitName } from "../catalog/index.js";
import type { Order } from "../graph/index.js";
import type { Expression } from "../parser/index.js";
import { WorkingFolder, type Declaration, type Module, type Resource, type Root } from "../terraform/index.js";
import type { Workspace } from "../workspace/index.js";
import { formula } from "./data-sources/formula.js";
import { findDeferral, type Deferral } from "./deferral.js";
import type { Environment } from "./environment.js";
import { evaluate } from "./expression/evaluate.js";
import { instancesIn, type Instance } from "./instance.js";
import { ModuleScope, type World } from "./module-scope.js";
import { nothingOutside, type Outside } from "./outside.js";
import { resourceValue } from "./resource-value.js";
import { object, undetermined, type ObjectValue, type Value } from "./value.js";
import type { Supposition } from "./variables.js";

/** What the blocks of one root are worth before apply. Nothing is evaluated until it is asked for. */
export class Evaluator {
  /** The root variables whose values have so far turned a block off or picked a branch. */
  readonly switches = new Set<string>();
  /** The limits that have so far left something of a block undetermined. */
  readonly limitsReached = new Map<Declaration, Set<LimitName>>();
  readonly files: WorkingFolder;
  readonly #world: World;
  readonly #order: Order;
  readonly #scopes = new Map<Module, readonly ModuleScope[]>();
  readonly #instances = new Map<Declaration, readonly Instance[]>();
  readonly #deferrals = new Map<Instance, Deferral>();

  constructor(
    root: Root,
    order: Order,
    workspace: Workspace,
    suppositions: ReadonlyMap<string, Supposition> = new Map(),
    outside: Outside = nothingOutside,
  ) {
    this.files = new WorkingFolder(workspace, root);
    this.#order = order;
    this.#world = {
      root,
      suppositions,
      outside,
      limitsReached: this.limitsReached,
      allowance: limits.instancesPerRoot,
      deferralOf: (read) => this.deferralOf(read),
      constants: {
        resolve: (name) => outside.placeholder?.(name) ?? undetermined(),
        readFile: (path) => this.files.read(path),
        findFiles: (path, pattern) => this.files.findFiles(path, pattern),
        noteChoice: (chooser) => {
          if (chooser.kind === "opaque") return;
          for (const { source } of chooser.origins) if (source.kind === "variable") this.switches.add(source.name);
        },
      },
    };
  }

  /** In all instances of its module. None when the block, or a module around it, is off. */
  instancesOf<D extends Declaration>(declaration: D): readonly Instance<D>[] {
    return remembered(this.#instances, declaration, () =>
      this.#scopesOf(declaration.module).flatMap((scope) => instancesIn(scope.expansionOf(declaration))),
    ) as readonly Instance<D>[];
  }

  /** What a block's `count` or `for_each` is worth, in each instance of its module. */
  repeatersOf(declaration: Declaration): Value[] {
    return this.#scopesOf(declaration.module).flatMap((scope) => scope.expansionOf(declaration).repeater ?? []);
  }

  deferralOf(read: Instance<Resource>): Deferral {
    let deferral = this.#deferrals.get(read);
    if (!deferral) {
      // Stands while the real answer is worked out, which in a cycle needs itself.
      this.#deferrals.set(read, { effect: "maybe-unknown", origins: [], awaited: [] });
      deferral = findDeferral(read, this.#order, (actor) => this.instancesOf(actor));
      this.#deferrals.set(read, deferral);
    }
    return deferral;
  }

  /** One for each instance of a module. */
  environmentsOf(module: Module): Environment[] {
    return this.#scopesOf(module).map(({ environment }) => environment);
  }

  /** Those of the root module. */
  outputs(): ObjectValue {
    return this.#scopesOf(this.#world.root.module)[0]?.outputs() ?? object([]);
  }

  /** The value of an expression as it would be in a module's first instance. */
  valueIn(module: Module, expression: Expression): Value {
    const [scope] = this.#scopesOf(module);
    return scope ? evaluate(expression, scope.environment) : undetermined();
  }

  /** The value of an expression as it would be in an argument of this instance. */
  valueWithin({ environment }: Instance, expression: Expression): Value {
    return evaluate(expression, environment);
  }

  /** The value of an expression of our own, in which `self` is a reference to the instance. */
  valueAbout(instance: Instance<Resource>, expression: string): Value {
    return formula(expression, resourceValue(instance, this.#world), instance.environment);
  }

  #scopesOf(module: Module): readonly ModuleScope[] {
    let scopes = this.#scopes.get(module);
    if (!scopes) {
      const { call } = module;
      scopes = call
        ? this.#scopesOf(call.module).flatMap((outer) =>
            instancesIn(outer.expansionOf(call)).map((caller) => outer.child(caller, module)),
          )
        : [new ModuleScope(this.#world, module)];
      this.#scopes.set(module, scopes);
    }
    return scopes;
  }
}
