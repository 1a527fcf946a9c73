import type { Random } from "../graph/random.js";
import type { Verdict } from "./expressions.js";
import { Folder } from "./folder.js";

const emptyState = JSON.stringify({
  version: 4,
  terraform_version: "1.0.0",
  serial: 1,
  lineage: "lab",
  outputs: {},
  resources: [],
});

function read(name: string, ...lines: string[]): string {
  const body = ['backend = "local"', 'config = { path = "empty.tfstate" }', ...lines];
  return `data "terraform_remote_state" "${name}" {\n${body.map((line) => `  ${line}\n`).join("")}}\n`;
}

function condition(kind: string, value: string): string {
  return `lifecycle {\n    ${kind} {\n      condition = [${value}] != []\n      error_message = "Never."\n    }\n  }`;
}

/** Something that a read may wait for: how to name it in `depends_on`, and values that come from it. */
interface Subject {
  readonly address: string;
  readonly values: readonly string[];
}

const readArguments = [
  "defaults = { a = var.a }",
  "",
  "depends_on = [var.a]",
  `defaults = { a = var.a }\n  ${condition("postcondition", "self.backend")}`,
];

const modules: Record<string, string> = {
  "relay/main.tf": 'variable "a" {}\noutput "a" { value = var.a }\noutput "constant" { value = "k" }\n',
  "owner/main.tf":
    'variable "n" {}\nresource "terraform_data" "r" {\n  count = var.n\n  input = "k"\n}\noutput "known" { value = terraform_data.r[*].input }\noutput "unknown" { value = terraform_data.r[*].id }\noutput "constant" { value = "k" }\n',
  "outer/main.tf": 'variable "a" {}\nmodule "inner" {\n  source = "../reader1"\n  a = var.a\n}\n',
  ...Object.fromEntries(
    readArguments.map((line, index) => [`reader${index}/main.tf`, `variable "a" {}\n${read("d", line)}`]),
  ),
};

/** A root in which each block may use those before it. Together the choices give every way to defer a read, or not to. */
export function generateReads(random: Random, blocks: number): string[] {
  const subjects: Subject[] = [{ address: "local.start", values: ["local.start"] }];
  const subject = (): Subject => random.pick(subjects.slice(-5));
  const value = (): string => random.pick(subject().values);
  const waiting = (): string => `depends_on = [${subject().address}]`;
  const offer = (address: string, ...suffixes: string[]): void => {
    subjects.push({ address, values: suffixes.map((suffix) => address + suffix) });
  };
  const call = (name: string, source: string, ...lines: string[]): string =>
    `module "${name}" {\n  source = "./${source}"\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
  const sometimes = (line: () => string): string => (random.oneIn(3) ? line() : "");

  const kinds: ((name: string) => string)[] = [
    (name) => {
      offer(`terraform_data.${name}`, ".input", ".input", ".id", ".output");
      return `resource "terraform_data" "${name}" {\n  input = "k"\n}\n`;
    },
    (name) => {
      const text = `resource "terraform_data" "${name}" {\n  count = ${random.pick([0, 0, 1])}\n  input = "k"\n  ${sometimes(waiting)}\n}\n`;
      offer(`terraform_data.${name}`, "[*].input", "[*].id");
      return text;
    },
    (name) => {
      const text = `locals {\n  ${name} = { a = ${value()}, b = "k" }\n}\n`;
      offer(`local.${name}`, ".a", ".b");
      return text;
    },
    (name) => {
      const text = call(name, "relay", `a = ${value()}`, sometimes(waiting));
      offer(`module.${name}`, ".a", ".constant");
      return text;
    },
    (name) => {
      const text = call(name, "owner", `n = ${random.below(2)}`, sometimes(waiting));
      offer(`module.${name}`, ".known", ".unknown", ".constant");
      if (random.oneIn(2)) offer(`module.${name}.${random.pick(["known", "constant"])}`, "");
      return text;
    },
    (name) =>
      call(
        name,
        random.pick(["outer", ...readArguments.map((_, index) => `reader${index}`)]),
        `a = ${value()}`,
        sometimes(waiting),
      ),
    ...Array.from({ length: 3 }, () => (name: string) => {
      const check = (): string =>
        condition(random.pick(["precondition", "postcondition"]), random.oneIn(2) ? value() : "local.start");
      const text = read(
        name,
        random.oneIn(3) ? waiting() : `defaults = { a = ${value()} }`,
        random.oneIn(4) ? check() : "",
      );
      offer(`data.terraform_remote_state.${name}`, ".backend", ".outputs");
      return text;
    }),
  ];
  return [
    'locals {\n  start = "k"\n}\n',
    ...Array.from({ length: blocks }, (_, index) => random.pick(kinds)(`b${index}`)),
  ];
}

export function compareDeferrals(blocks: readonly string[]): Promise<Verdict[]> {
  return Folder.with({ ...modules, "empty.tfstate": emptyState, "main.tf": blocks.join("") }, async (folder) => {
    folder.terraform(["get"]);
    folder.terraform(["plan", "-out=plan"]);
    const deferred = new Set(
      folder
        .shownPlan()
        .resource_changes?.flatMap(({ address, change }) => (change.actions.includes("read") ? [address] : [])),
    );
    const { root, evaluator } = await folder.load();
    const reads = root.modules
      .flatMap((module) => [...module.resources.values()])
      .filter(({ mode }) => mode === "data");
    return reads
      .flatMap((declaration) => evaluator.instancesOf(declaration))
      .map((instance) => {
        const { effect } = evaluator.deferralOf(instance);
        const theirs = deferred.has(instance.address) ? "unknown" : "known";
        const determined = effect !== "maybe-unknown";
        const context = sliceFor(/b\d+/.exec(instance.address)?.[0] ?? "", blocks);
        return {
          determined,
          disagreement:
            determined && effect !== theirs
              ? `${instance.address} is ${theirs} in the plan, and ${effect} to us\n${context}`
              : undefined,
        };
      });
  });
}

/** The block of this name, and those that it refers to. */
function sliceFor(name: string, blocks: readonly string[]): string {
  const names = new Set([name]);
  const blockOf = (each: string): string => blocks[Number(each.slice(1)) + 1] ?? "";
  for (const each of names) for (const [other] of blockOf(each).matchAll(/\bb\d+/g)) names.add(other);
  return [...names].map(blockOf).join("");
}
