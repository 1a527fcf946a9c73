import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Order } from "../../src/graph/order.js";
import { DocumentParser } from "../../src/parser/parse-document.js";
import { ConfigLoader } from "../../src/terraform/config-loader.js";
import { loadRoot } from "../../src/terraform/load-root.js";
import type { Root } from "../../src/terraform/model.js";
import { Evaluator } from "../../src/values/evaluator.js";
import { Workspace } from "../../src/workspace/workspace.js";

export interface Plan {
  readonly output_changes?: Record<string, { after?: unknown; after_unknown?: unknown }>;
  readonly resource_changes?: { address: string; change: { actions: string[] } }[];
}

/** A throwaway configuration that both Terraform and the evaluator read. */
export class Folder {
  private readonly path = mkdtempSync(join(tmpdir(), "lab-values-"));

  static async with<T>(files: Record<string, string>, use: (folder: Folder) => Promise<T>): Promise<T> {
    const folder = new Folder();
    try {
      folder.write(files);
      return await use(folder);
    } finally {
      rmSync(folder.path, { recursive: true, force: true });
    }
  }

  write(files: Record<string, string>): void {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.path, name)), { recursive: true });
      writeFileSync(join(this.path, name), text);
    }
  }

  /** What Terraform prints, whether or not it succeeds. */
  attempt(args: readonly string[], input = ""): { ok: boolean; stdout: string; stderr: string } {
    const env = { PATH: process.env.PATH, HOME: this.path, CHECKPOINT_DISABLE: "1" };
    const { status, stdout, stderr, error } = spawnSync("terraform", args, {
      cwd: this.path,
      env,
      input,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    if (error) throw new Error(`could not run terraform from PATH: ${error.message}`);
    return { ok: status === 0, stdout, stderr };
  }

  terraform(args: readonly string[], input = ""): string {
    const { ok, stdout, stderr } = this.attempt(args, input);
    if (!ok) throw new Error(`terraform ${args.join(" ")} failed:\n${(stderr || stdout).slice(0, 2000)}`);
    return stdout;
  }

  shownPlan(): Plan {
    return JSON.parse(this.terraform(["show", "-json", "plan"])) as Plan;
  }

  async load(): Promise<{ root: Root; evaluator: Evaluator }> {
    const workspace = new Workspace({ cwd: this.path, paths: [] });
    const settings = { knownModules: [], env: {}, variables: [], evaluateSource: () => undefined };
    const root = await loadRoot(new ConfigLoader(workspace, new DocumentParser()), workspace.cwd, settings);
    return { root, evaluator: new Evaluator(root, new Order(), workspace) };
  }
}
