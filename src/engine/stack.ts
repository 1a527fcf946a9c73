import { Order } from "../graph/order.js";
import type { Stack } from "../kubernetes/stack.js";
import type { Root } from "../terraform/model.js";
import { providerVersion, type ProviderVersion } from "../terraform/provider-versions.js";
import { Evaluator } from "../values/evaluator.js";
import type { Supposition } from "../values/variables.js";
import type { Run } from "./run.js";

export function createStack({ workspace, settingsFor }: Run, root: Root): Stack {
  const { catalog, providerVersions } = settingsFor(root.folder);
  const order = new Order();
  const versions = new Map<string, ProviderVersion>();
  function versionOf(source: string): ProviderVersion {
    let version = versions.get(source);
    if (!version) versions.set(source, (version = providerVersion(root, source, providerVersions)));
    return version;
  }
  return { root, order, catalog, versionOf, values: new Evaluator(root, order, workspace) };
}

/** The same root with other values for some of its variables. The graph doesn't depend on values. */
export function supposing({ workspace }: Run, stack: Stack, suppositions: ReadonlyMap<string, Supposition>): Stack {
  return { ...stack, values: new Evaluator(stack.root, stack.order, workspace, suppositions) };
}
