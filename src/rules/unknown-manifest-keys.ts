import { manifestSplitters } from "../catalog/index.js";
import type { Actor } from "../graph/index.js";
import {
  clientsOf,
  isKnownOnlyAfterApply,
  isOn,
  isResource,
  resourcesOf,
  talksToKubernetes,
  type Stack,
} from "../kubernetes/index.js";
import { callsLeadingTo, type Declaration, type Resource } from "../terraform/index.js";
import { at, dependsOnBehind, effectOf, keyOriginsOf, type Instance, type Origin } from "../values/index.js";
import { defineRule, type Report } from "./rule.js";
import { nameOf, step } from "./wording/names.js";

const unknownKeys = {
  label: "unknown until apply",
  failure: `on the first plan from an empty state: "Invalid {argument} argument"`,
};

export const unknownManifestKeys = defineRule({
  id: "unknown-manifest-keys",
  summary: "The count or for_each of Kubernetes resources is unknown until apply",
  description:
    "Terraform must know a resource's instances while planning. It can't if they come from a data source that a " +
    "depends_on puts off, or from text that holds an attribute of a resource that is yet to be created.",
  remedy:
    "Move the depends_on from the data source or module to the resource, and take the keys from what is known, such as file names.",
  severity: "error",
  phase: "first-plan",
  fixable: false,

  messages: {
    deferred: {
      ...unknownKeys,
      message: "the {argument} of {block} comes from {read}, which is not read until apply",
      help: "{advice}",
    },
    generated: {
      ...unknownKeys,
      message: "the {argument} of {block} depends on `{attribute}` of {resource}, which is unknown until apply",
      help:
        "take the {argument} from something that is known while planning, such as a variable, fileset(), or the same " +
        "text with a placeholder for `{attribute}`, and use the real value only in the other arguments",
    },
  },

  *check(stack) {
    const deploying = deployingBlocksOf(stack);
    const splits = resourcesOf(stack).some(({ type }) => manifestSplitters.test(type));
    for (const block of splits ? new Set([...deploying, ...resourcesOf(stack)]) : deploying) {
      const origins = stack.values
        .repeatersOf(block)
        .map(keyOriginsOf)
        .flatMap((each) => (effectOf(each) === "unknown" ? each : []));
      if (origins.length === 0 || !isOn(stack, block)) continue;
      const argument = block.block.body.has("count") ? "count" : "for_each";
      const reads = deferredReads(stack, origins);
      const read = reads.find(({ declaration }) => deploying.has(block) || manifestSplitters.test(declaration.type));
      const generated = deploying.has(block) ? origins.find(isKnownOnlyAfterApply) : undefined;
      if (read) {
        yield deferredReport(stack, block, argument, read, reads);
      } else if (generated?.source.kind === "instance") {
        const { source, attribute = "", via } = generated;
        yield {
          at: block,
          place: [argument],
          messageId: "generated",
          words: { argument, attribute, resource: nameOf(source) },
          trace: [...via, step(source, "has to be created before that is known")],
          cause: source,
        };
      }
    }
  },
});

/** The resources that talk to a cluster, and the module calls that hold any. */
function deployingBlocksOf(stack: Stack): ReadonlySet<Actor> {
  const clients = clientsOf(stack).filter((client) => talksToKubernetes(client) && isOn(stack, client.resource));
  return new Set(clients.flatMap(({ resource }) => [resource, ...callsLeadingTo(resource.module)]));
}

/** An argument of a data source is known even while its read is put off. */
function deferredReads({ values }: Stack, origins: readonly Origin[]): Instance<Resource>[] {
  return origins.flatMap(({ source, attribute = "" }) =>
    isResource(source, "data") && !at(source.config, attribute) && values.deferralOf(source).effect === "unknown"
      ? source
      : [],
  );
}

/** `reads` are all the deferred reads behind the argument, of which one may feed another. */
function deferredReport(
  { values, order }: Stack,
  block: Actor,
  argument: string,
  read: Instance<Resource>,
  reads: readonly Instance<Resource>[],
): Report<"deferred"> {
  const [holder, ...more] = values.deferralOf(read).origins.filter(({ effect }) => effect === "unknown");
  const isSole = more.every(({ source }) => source === holder?.source);
  const [lister] = [read, ...reads].flatMap(
    (each) => dependsOnBehind(each.declaration, values.deferralOf(each), order) ?? [],
  );
  const awaited = holder?.source.kind === "instance" ? holder.source : undefined;
  const resources = awaited ? nameOf(awaited) + (isSole ? "" : " or any other resource") : "a resource";
  const advice = lister
    ? adviceAgainstDependsOn(block, lister)
    : `build what ${nameOf(read)} is given from variables, locals and files alone, and not from ${resources}`;
  return {
    at: block,
    place: [argument],
    messageId: "deferred",
    words: { argument, read: nameOf(read), advice },
    trace: [
      step(read, "is read only during apply"),
      ...(lister ? [step(lister, "has a `depends_on`")] : []),
      ...(holder && awaited ? [...holder.via, step(awaited, "has to be applied before it is read")] : []),
    ],
    ...(isSole && awaited && { cause: awaited }),
  };
}

function adviceAgainstDependsOn(block: Actor, lister: Declaration): string {
  const dependsOn = `the \`depends_on\` of ${nameOf(lister)}`;
  if (lister.kind !== "call")
    return lister.module === block.module
      ? `move ${dependsOn} to ${nameOf(block)}`
      : `remove ${dependsOn}, and make ${nameOf(block)} wait instead`;
  return (
    `remove ${dependsOn}, which puts off every data source in that module. ` +
    "To keep the order, pass what it lists to a variable of the module, and put that variable in the `depends_on` of its resources"
  );
}
