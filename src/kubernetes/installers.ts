import { installerKinds, installerTypes, installerWaitingCommands, lookUp } from "../catalog/index.js";
import type { Resource } from "../terraform/index.js";
import { at, flagOf, knownTextOf, textOf, type Value } from "../values/index.js";
import { isGate } from "./gates.js";
import { objectsOf } from "./objects.js";
import { instancesOfType, view } from "./stack.js";
import { scriptsRunning } from "./unread-work.js";

/** A block that waits for an application which something else installs, such as Argo CD. We can't see what is in it. */
export interface WaitingInstaller {
  readonly block: Resource;
  /** Absent when the application may be in any. */
  readonly namespace?: string | undefined;
}

export const waitingInstallersOf = view((stack): WaitingInstaller[] => [
  ...Object.entries(installerTypes).flatMap(([type, { waits, hasNamespace }]) =>
    instancesOfType(stack, [type])
      .filter(({ config }) => flagOf(at(config, "wait"), waits) !== false)
      .map(({ declaration, config }) => ({
        block: declaration,
        namespace: hasNamespace ? textOf(at(config, "namespace")) : undefined,
      })),
  ),
  ...objectsOf(stack)
    .filter(({ group = "", kind = "" }) => lookUp(installerKinds, group)?.includes(kind))
    .map(({ instance }) => ({ block: instance.declaration }))
    .filter(({ block }) => isGate(stack, block)),
  ...scriptsRunning(stack, waitsForApplication).map((block) => ({ block })),
]);

function waitsForApplication(command: Value): boolean {
  const lines = knownTextOf(command).replaceAll("\\\n", " ").split("\n");
  return lines.some((line) => installerWaitingCommands.some((words) => words.every((word) => word.test(line))));
}
