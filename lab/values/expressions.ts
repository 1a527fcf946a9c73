import { parseExpression } from "../../src/parser/expression.js";
import { effectOf } from "../../src/values/origins.js";
import { deepOrigins, isExact } from "../../src/values/summary.js";
import type { Value } from "../../src/values/value.js";
import type { Random } from "../graph/random.js";
import { Folder } from "./folder.js";
import type { Sample } from "./generate.js";
import { admits, effectsAgree, shown } from "./judge.js";
import { files, variables } from "./leaves.js";

export interface Verdict {
  /** Whether we committed to an answer. */
  readonly determined: boolean;
  readonly disagreement: string | undefined;
}

export interface Verdicts {
  readonly values: (Verdict & { sample: Sample })[];
  readonly effects: Verdict[];
}

/** Only Terraform is given this file, so to us its variables are unset. */
const secrets = "-var-file=hidden.values";

function inputs(random: Random): Record<string, string> {
  const declared = variables.map(
    ({ type, values }, index) =>
      `variable "given${index}" {\n  type = ${type}\n  default = ${random.pick(values)}\n}\nvariable "hidden${index}" {\n  type = ${type}\n}\n`,
  );
  return {
    ...files,
    "variables.tf": `${declared.join("")}locals {\n  template = "Hi $\${name}!"\n}\n`,
    "hidden.values": variables.map(({ values }, index) => `hidden${index} = ${random.pick(values)}\n`).join(""),
  };
}

/** Each hidden input comes straight from its variable, or through a resource, which makes it unknown. */
function hiddenLocals(isUnknown: () => boolean): string {
  const declare = (name: string, type: string): string =>
    isUnknown()
      ? `resource "terraform_data" "${name}" {\n  input = [var.${name}]\n}\nlocals {\n  ${name} = ${/^(string|number|bool)$/.test(type) ? `to${type}` : ""}(terraform_data.${name}.output[0])\n}\n`
      : `locals {\n  ${name} = var.${name}\n}\n`;
  return variables.map(({ type }, index) => declare(`hidden${index}`, type)).join("");
}

async function ourEvaluation(folder: Folder): Promise<(text: string) => Value> {
  const { root, evaluator } = await folder.load();
  return (text) => evaluator.valueIn(root.module, parseExpression(text));
}

/**
 * Each result in a list of one, or an empty list where the expression fails. It is `null` where there is nothing to
 * compare: infinity has no JSON, and some functions answer an untyped null with an unknown value.
 */
function askConsole(folder: Folder, samples: readonly string[]): (unknown[] | null)[] {
  const results = samples.map((theirs) => `can(${theirs}) ? try(jsonencode([${theirs}]), "null") : "[]",\n`);
  folder.write({ "samples.tf": `locals {\n  results = [\n${results.join("")}]\n}\n` });
  const output = folder.terraform(
    ["console", secrets],
    "[for each in local.results : nonsensitive(sensitive(base64encode(each)))]",
  );
  folder.write({ "samples.tf": "" });
  const lines = output.split("\n").filter((line) => line.startsWith("  "));
  if (lines.length !== samples.length)
    throw new Error(`terraform console gave ${lines.length} of ${samples.length} results`);
  return lines.map((line) => {
    const encoded = /"(.*)"/.exec(line)?.[1];
    return encoded === undefined ? null : (JSON.parse(Buffer.from(encoded, "base64").toString()) as unknown[] | null);
  });
}

function judgeValue(sample: Sample, theirs: unknown[], evaluate: (text: string) => Value): Verdict {
  const [value, can] = [evaluate(sample.ours), evaluate(`can(${sample.ours})`)];
  const succeeds = theirs.length > 0;
  const agree = admits(can, succeeds) && (!succeeds || admits(value, theirs[0]));
  const answer = succeeds ? JSON.stringify(theirs[0]) : "error";
  return {
    determined: succeeds ? isExact(value) : can.kind === "scalar",
    disagreement: agree
      ? undefined
      : `${sample.ours}\n  Terraform: ${answer}\n  ours: ${shown(value)}, can: ${shown(can)}`,
  };
}

/** Plans an output for each sample. One that fails only while its inputs are unknown is left out. */
function planOutputs(folder: Folder, samples: ReadonlyMap<number, Sample>): void {
  const outputs = [...samples];
  folder.write({
    "samples.tf": outputs.map(([index, { theirs }]) => `output "o${index}" { value = [${theirs}] }\n`).join(""),
  });
  const { ok, stdout } = folder.attempt(["plan", "-json", "-out=plan", secrets]);
  if (ok) return;
  const failed = new Set(
    [...stdout.matchAll(/"filename":"samples.tf","start":\{"line":(\d+)/g)].map(([, line]) => Number(line) - 1),
  );
  if (failed.size === 0) throw new Error(`terraform plan failed:\n${stdout.slice(-2000)}`);
  planOutputs(folder, new Map(outputs.filter((_, line) => !failed.has(line))));
}

async function judgeEffects(folder: Folder, samples: readonly Sample[]): Promise<Verdict[]> {
  const evaluate = await ourEvaluation(folder);
  planOutputs(folder, new Map(samples.entries()));
  const outputs = folder.shownPlan().output_changes ?? {};
  return samples.flatMap(({ ours }, index) => {
    const change = outputs[`o${index}`];
    if (!change) return [];
    const mask: unknown = Array.isArray(change.after_unknown) ? change.after_unknown[0] : change.after_unknown;
    const value = evaluate(ours);
    const disagreement = effectsAgree(value, mask)
      ? undefined
      : `${ours}\n  unknown in the plan: ${JSON.stringify(mask)}\n  ours: ${shown(value)}`;
    return [{ determined: effectOf(deepOrigins(value)) !== "maybe-unknown", disagreement }];
  });
}

export function compareExpressions(random: Random, samples: readonly Sample[]): Promise<Verdicts> {
  return Folder.with({ ...inputs(random), "hidden.tf": hiddenLocals(() => false) }, async (folder) => {
    const evaluate = await ourEvaluation(folder);
    const results = askConsole(
      folder,
      samples.flatMap(({ theirs, uncaught }) => [theirs, uncaught]),
    );
    const values = samples.flatMap((sample, index) => {
      const theirs = results[2 * index];
      return theirs ? [{ sample, ...judgeValue(sample, theirs, evaluate) }] : [];
    });
    folder.write({ "hidden.tf": hiddenLocals(() => !random.oneIn(4)) });
    // An output may not be sensitive without saying so. And we take `try(unknown, ...)` to be unknown, though a plan
    // may tell from types alone, which only providers know, that the argument fails.
    const plannable = samples.filter(
      ({ partial, theirs }, index) => partial && results[2 * index + 1]?.length === 1 && !theirs.includes("sensitive"),
    );
    return { values, effects: await judgeEffects(folder, plannable) };
  });
}
