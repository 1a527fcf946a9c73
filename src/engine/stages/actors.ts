import type { Actor } from "../../graph/order.js";
import { view } from "../../kubernetes/stack.js";
import { realDeclaration } from "../../terraform/module.js";

/** Every resource, the parts of sketches too, and the calls to modules that were not downloaded. */
export const actorsOf = view(({ root }): Actor[] =>
  root.modules.flatMap(({ resources, calls }) => [
    ...resources.values(),
    ...[...calls.values()].filter(({ target }) => !target || target.sketch),
  ]),
);

/** Those whose addresses Terraform knows. */
export const realActorsOf = view((stack) => actorsOf(stack).filter((actor) => !isSketched(actor)));

export function isSketched({ module }: Actor): boolean {
  return module.provenance === "sketch";
}

export function realActor(actor: Actor): Actor {
  const real = realDeclaration(actor);
  return real.kind === "provider" ? actor : real;
}
