import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { start, succeed, withTemporaryFolder, type Invocation } from "../harness/processes.js";
import { sandboxEnvironment } from "../harness/sandbox.js";
import { generateTree, type Tree } from "./generate.js";
import { ancestorsInDot, type Ancestors } from "./oracle.js";
import { ourAnswers, type Answer } from "./ours.js";

export interface Comparison {
  readonly tree: Tree;
  /** How many pairs Terraform and OpenTofu gave each answer for. `possible` is for those on which they differ. */
  readonly pairs: Readonly<Record<Answer, number>>;
  readonly disagreements: readonly string[];
}

export async function compareTree(seed: number): Promise<Comparison> {
  const comparison = (await compare(generateTree(seed, true))) ?? (await compare(generateTree(seed, false)));
  if (!comparison) throw new Error(`tree ${seed} has a cycle`);
  return comparison;
}

export function writeTree({ files }: Tree, root: string): void {
  for (const [path, text] of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

/** Undefined for a tree with a cycle. */
function compare(tree: Tree): Promise<Comparison | undefined> {
  return withTemporaryFolder(async (home) => {
    const invocation = { cwd: join(home, "root"), env: sandboxEnvironment(home) };
    writeTree(tree, invocation.cwd);
    const ours = await ourAnswers(invocation.cwd);
    await succeed("terraform", ["init"], invocation);
    const { code, output } = await start("terraform", ["validate"], invocation).exit;
    if (/Cycle: |Self-referen/.test(output)) return undefined;
    if (code !== 0) throw new Error(`the tree is not valid:\n${output}`);
    const [terraform, tofu] = [await graphOf("terraform", invocation), await graphOf("tofu", invocation)];

    const pairs = { yes: 0, no: 0, possible: 0 };
    const disagreements: string[] = [];
    const addresses = new Set([...ours.keys(), ...terraform.keys(), ...tofu.keys()]);
    for (const later of addresses) {
      for (const earlier of addresses) {
        if (later === earlier) continue;
        const [first, second] = [terraform, tofu].map((graph) => graph.get(later)?.has(earlier));
        const expected = first !== second ? "possible" : first ? "yes" : "no";
        const answer = ours.get(later)?.get(earlier);
        pairs[expected]++;
        if (answer === expected && first !== undefined) continue;
        disagreements.push(`${later} waits for ${earlier}: we say ${answer}, Terraform ${first}, OpenTofu ${second}`);
      }
    }
    return { tree, pairs, disagreements };
  });
}

async function graphOf(program: string, invocation: Invocation): Promise<Ancestors> {
  return ancestorsInDot(await succeed(program, ["graph", "-type=plan"], invocation));
}
