import { functions } from "../../src/values/functions/index.js";
import type { Random } from "../graph/random.js";
import { functionForms, operatorForms, syntaxForms, type Sort } from "./forms.js";
import { leaves, variables } from "./leaves.js";

export interface Sample {
  /** The function, operator or piece of syntax at its top. */
  readonly subject: string;
  readonly ours: string;
  readonly theirs: string;
  /** As `theirs`, but it fails if any argument of a `try` does. */
  readonly uncaught: string;
  /** Whether it uses inputs that only Terraform is told. */
  readonly partial: boolean;
}

const subjects = Object.entries({ ...functionForms, ...operatorForms, ...syntaxForms });
const sorts: readonly Sort[] = ["string", "number", "bool", "strings", "list", "set", "map", "any"];
const formsBySort = new Map<string, string[]>(
  sorts.map((sort) => [sort, subjects.flatMap(([, forms]) => forms[sort] ?? [])]),
);

export const subjectCount = subjects.length;

export function functionsWithoutForms(): string[] {
  return [...functions.keys(), "try", "can"].filter((name) => !(name in functionForms));
}

/** Subjects take turns, so that a sample of `subjectCount` has them all. */
export function generateSample(random: Random, turn: number): Sample {
  const [subject, forms] = subjects[turn % subjects.length] ?? ["", {}];
  const mayHide = random.oneIn(2);

  function leaf(sort: string): string {
    const fitting = variables.flatMap((variable, index) => (variable.sort === sort ? [index] : []));
    if (fitting.length > 0 && mayHide && random.oneIn(3)) return `local.hidden${random.pick(fitting)}`;
    if (fitting.length > 0 && random.oneIn(6)) return `var.given${random.pick(fitting)}`;
    return `(${random.pick(leaves[sort] ?? [])})`;
  }

  function grow(form: string, depth: number): string {
    return form.replace(/(?<!\?P)<([a-z0-9]+)>/g, (_, wanted: string) => {
      // Now and then the wrong sort, to compare conversions and failures.
      const sort = wanted === "any" || (formsBySort.has(wanted) && random.oneIn(30)) ? random.pick(sorts) : wanted;
      const choices = formsBySort.get(sort);
      return choices && depth > 0 && !random.oneIn(3) ? `(${grow(random.pick(choices), depth - 1)})` : leaf(sort);
    });
  }

  const text = grow(random.pick(Object.values(forms).flat()), random.below(3));
  const spell = (side: string, open = "try(", close = ")"): string =>
    text
      .replace(/«([^|]*)\|([^»]*)»/g, side)
      .replaceAll("⟦", open)
      .replaceAll("⟧", close);
  return {
    subject,
    ours: spell("$1"),
    theirs: spell("$2"),
    uncaught: spell("$2", "[", "][0]"),
    partial: text.includes("local.hidden"),
  };
}
