// The ways in which one block can come to wait for another. The generator picks from these tables by name.

export type Repetition = "single" | "count" | "for_each";

/** Something that a block may refer to. */
export interface Target {
  readonly kind: "variable" | "local" | "managed" | "data" | "call";
  readonly address: string;
  readonly repetition: Repetition;
  readonly outputs?: readonly string[];
}

interface Reference {
  readonly target: Target;
  /** The target's first instance. */
  readonly instance: string;
  readonly output: string;
  /** Of the block that refers. */
  readonly repetition: Repetition;
}

/** Gives the expression, or false where the form doesn't apply. */
export type Forms = Readonly<Record<string, (reference: Reference) => string | false>>;

const isCall = ({ target }: Reference, repetition?: Repetition): boolean =>
  target.kind === "call" && (repetition === undefined || target.repetition === repetition);
const isResource = ({ target }: Reference): boolean => target.kind === "managed" || target.kind === "data";
const attribute = ({ target }: Reference): string => (target.kind === "data" ? "outputs" : "id");
const isValue = ({ target }: Reference): boolean => target.kind === "variable" || target.kind === "local";

export const references: Forms = {
  "variable or local": (r) => isValue(r) && r.target.address,
  "one field of a local": (r) => r.target.kind === "local" && `${r.target.address}.constant`,
  "whole resource": (r) => isResource(r) && r.target.address,
  "resource attribute": (r) => isResource(r) && `${r.instance}.${attribute(r)}`,
  "resource. prefix": (r) => r.target.kind === "managed" && `resource.${r.instance}.id`,
  "resource splat": (r) => isResource(r) && r.target.repetition === "count" && `${r.target.address}[*].${attribute(r)}`,
  "module.x": (r) => isCall(r) && r.target.address,
  "module.x.out": (r) => isCall(r, "single") && `${r.instance}.${r.output}`,
  'module.x["out"]': (r) => isCall(r, "single") && `${r.instance}["${r.output}"]`,
  "module.x[0]": (r) => isCall(r, "count") && r.instance,
  "module.x[0].out": (r) => isCall(r, "count") && `${r.instance}.${r.output}`,
  "module.x.0.out": (r) => isCall(r, "count") && `${r.target.address}.0.${r.output}`,
  "module.x[*].out": (r) => isCall(r, "count") && `${r.target.address}[*].${r.output}`,
  "module.x.*.out": (r) => isCall(r, "count") && `${r.target.address}.*.${r.output}`,
  'module.x["k"].out': (r) => isCall(r, "for_each") && `${r.instance}.${r.output}`,
  "module.x[count.index].out": (r) =>
    isCall(r, "count") && r.repetition === "count" && `${r.target.address}[count.index].${r.output}`,
  "module.x[each.key].out": (r) =>
    isCall(r, "for_each") && r.repetition === "for_each" && `${r.target.address}[each.key].${r.output}`,
};

export const dependencies: Forms = {
  "depends_on a value": (r) => isValue(r) && r.target.address,
  "depends_on a resource": (r) => isResource(r) && r.target.address,
  "depends_on a resource instance": (r) => isResource(r) && r.target.repetition !== "single" && r.instance,
  "depends_on module.x": (r) => isCall(r) && r.target.address,
  "depends_on module.x[0]": (r) => isCall(r) && r.target.repetition !== "single" && r.instance,
  "depends_on module.x.out": (r) => isCall(r) && `${r.instance}.${r.output}`,
};

/** Puts a reference into a larger text. */
export type Wrappers = Readonly<Record<string, (inner: string) => string>>;

export const expressions: Wrappers = {
  "bare reference": (inner) => inner,
  template: (inner) => `"a-\${jsonencode(${inner})}"`,
  "untaken branch": (inner) => `true ? null : ${inner}`,
  "function argument": (inner) => `try(${inner}, null)`,
  "for expression": (inner) => `[for item in [1] : ${inner}]`,
};

const condition = (inner: string): string => `condition = can([path.module, ${inner}])\nerror_message = "No."`;

export const conditions: Wrappers = {
  precondition: (inner) => `precondition {\n${condition(inner)}\n}`,
  postcondition: (inner) => `postcondition {\n${condition(inner)}\n}`,
};

export const provisioning: Wrappers = {
  provisioner: (inner) => `provisioner "local-exec" {\ncommand = jsonencode(${inner})\n}`,
  connection: (inner) =>
    `connection {\nhost = jsonencode(${inner})\n}\nprovisioner "local-exec" {\ncommand = "true"\n}`,
  "connection of a provisioner": (inner) =>
    `provisioner "local-exec" {\ncommand = "true"\nconnection {\nhost = jsonencode(${inner})\n}\n}`,
  "connection without a provisioner": (inner) => `connection {\nhost = jsonencode(${inner})\n}`,
};

export const outputChecks: Wrappers = {
  "output precondition": (inner) => `precondition {\n${condition(inner)}\n}`,
};

export const variableChecks: Wrappers = {
  "variable validation": (inner) => `validation {\n${condition(`[var.second, ${inner}]`)}\n}`,
};
