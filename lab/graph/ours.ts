import { Order } from "../../src/graph/order.js";
import { DocumentParser } from "../../src/parser/parse-document.js";
import { ConfigLoader } from "../../src/terraform/config-loader.js";
import { loadRoot } from "../../src/terraform/load-root.js";
import type { Resource } from "../../src/terraform/model.js";
import { Workspace } from "../../src/workspace/workspace.js";

export type Answer = "yes" | "no" | "possible";

/** Whether one resource waits for another, by their addresses, as the rules are told. */
export async function ourAnswers(folder: string): Promise<Map<string, Map<string, Answer>>> {
  const workspace = new Workspace({ cwd: folder, paths: [] });
  const settings = { knownModules: [], env: {}, variables: [], evaluateSource: () => undefined };
  const root = await loadRoot(new ConfigLoader(workspace, new DocumentParser()), workspace.cwd, settings);
  const resources = root.modules.flatMap((module) => [...module.resources.values()]);

  const order = new Order();
  const answer = (later: Resource, earlier: Resource): Answer => {
    if (order.follows(later, earlier)) return "yes";
    return order.mayFollow(later, earlier) ? "possible" : "no";
  };
  return new Map(
    resources.map((later) => [later.address, new Map(resources.map((each) => [each.address, answer(later, each)]))]),
  );
}
