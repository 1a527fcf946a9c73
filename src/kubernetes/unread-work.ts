import { reach } from "../base/index.js";
import { deletingCommand } from "../catalog/index.js";
import type { Node } from "../graph/index.js";
import type { ModuleCall, Resource } from "../terraform/index.js";
import { entriesOf, knownTextOf, same, type Instance, type Value } from "../values/index.js";
import { blocksOf } from "./actors.js";
import type { Cluster } from "./clusters.js";
import { directionsOf } from "./directions.js";
import { commandsOf } from "./gates.js";
import { instancesOfType, opaqueCallsOf, resourcesOf, view, viewBy, type Stack } from "./stack.js";

/** What a root may do to a cluster by means that we can't read. */

/** The modules that we can't read and that wait for a cluster, or are given its name. */
export const unreadModulesOn = viewBy((stack, { instance, name }: Cluster): ModuleCall[] => {
  const calls = opaqueCallsOf(stack).filter(({ target }) => !target);
  if (calls.length === 0) return [];
  const later = reach<Node>([instance.declaration], directionsOf(stack).destroy.mayTake);
  const isGivenName = ({ config }: Instance): boolean =>
    entriesOf(config).some(([input, value]) => /cluster|eks/.test(input) && same(value, name));
  return calls.filter((call) => later.has(call) || stack.values.instancesOf(call).some(isGivenName));
});

const provisionedIn = view((stack) => resourcesOf(stack).filter(({ block }) => block.body.has("provisioner")));

/** The resources with a command that says one of these things. */
export function commandsSaying(stack: Stack, ...signs: RegExp[]): Resource[] {
  return provisionedIn(stack).filter((resource) =>
    stack.values
      .instancesOf(resource)
      .flatMap(commandsOf)
      .some((command) => signs.some((sign) => sign.test(knownTextOf(command)))),
  );
}

/** The resources that exist only to run commands, and have one that passes a test. */
export function scriptsRunning(stack: Stack, test: (command: Value) => boolean): Resource[] {
  const scripts = instancesOfType(stack, ["null_resource", "terraform_data"]);
  return blocksOf(scripts.filter((script) => commandsOf(script).some(test)));
}

/** Whether a script that runs after one of two blocks, and before the other, deletes something from a cluster. */
export function isDeletedBetween(stack: Stack, one: Resource, other: Resource): boolean {
  const { order } = stack;
  return commandsSaying(stack, deletingCommand).some(
    (script) =>
      (order.follows(script, one) && order.follows(other, script)) ||
      (order.follows(script, other) && order.follows(one, script)),
  );
}
