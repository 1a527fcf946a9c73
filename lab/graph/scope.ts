import { dependencies, expressions, references } from "./forms.js";
import type { Forms, Repetition, Target, Wrappers } from "./forms.js";
import type { Random } from "./random.js";

const firstInstance = { single: "", count: "[0]", for_each: '["k"]' };

/** Writes random references to what one module has declared so far, and notes the forms that it uses. */
export class Scope {
  readonly targets: Target[] = [];

  constructor(
    private readonly random: Random,
    private readonly used: Set<string>,
  ) {}

  /** Most of these are constant, or else everything would wait for everything and no missing edge would show. */
  value(repetition: Repetition = "single"): string {
    return this.random.oneIn(2) ? this.reference(repetition) : '"constant"';
  }

  reference(repetition: Repetition = "single"): string {
    const inner = this.refer(references, repetition);
    return inner === undefined ? '"constant"' : this.wrap(expressions, inner);
  }

  /** One of the wrappers around a reference, now and then. */
  sometimes(wrappers: Wrappers, repetition: Repetition = "single"): string {
    return this.random.oneIn(7) ? this.wrap(wrappers, this.reference(repetition)) : "";
  }

  dependsOn(owner: string): string {
    const entry = this.random.oneIn(4) ? this.refer(dependencies, "single") : undefined;
    return entry === undefined ? "" : this.note(`${owner} depends_on`, `depends_on = [${entry}]`);
  }

  replaceTrigger(): string {
    const managed = this.targets.filter(({ kind }) => kind === "managed");
    if (managed.length === 0 || !this.random.oneIn(10)) return "";
    return this.note("replace_triggered_by", `replace_triggered_by = [${this.random.pick(managed).address}]`);
  }

  /** The `count` or `for_each` line. */
  repeat(owner: string, repetition: Repetition): string {
    if (repetition === "single") return "";
    if (repetition === "count" && this.random.oneIn(3)) return this.note(`${owner} count = 0`, "count = 0");
    const on = this.random.oneIn(2) ? this.note(`${owner} ${repetition}`, `can(${this.reference()})`) : "true";
    return repetition === "count" ? `count = ${on} ? 1 : 0` : `for_each = toset(${on} ? ["k"] : [])`;
  }

  note(form: string, text: string): string {
    this.used.add(form);
    return text;
  }

  private refer(forms: Forms, repetition: Repetition): string | undefined {
    if (this.targets.length === 0) return undefined;
    // Calls have the most forms, so they get more turns.
    const calls = this.targets.filter(({ kind }) => kind === "call");
    const target = this.random.pick([...this.targets, ...calls, ...calls]);
    const instance = target.address + firstInstance[target.repetition];
    const reference = { target, instance, repetition, output: this.random.pick(target.outputs ?? [""]) };
    const choices = Object.entries(forms).flatMap(([name, form]) => {
      const text = form(reference);
      return text === false ? [] : [{ name, text }];
    });
    // The tables end with the forms that seldom apply, which would otherwise be too rare.
    const { name, text } = this.random.pick([...choices, ...choices.slice(-1), ...choices.slice(-1)]);
    return this.note(name, text);
  }

  private wrap(wrappers: Wrappers, inner: string): string {
    const [name, wrapper] = this.random.pick(Object.entries(wrappers));
    return this.note(name, wrapper(inner));
  }
}
