import { groupBy } from "../../base/index.js";
import type { Actor, DependsOn, Obstacle } from "../../graph/index.js";
import type { Stack } from "../../kubernetes/index.js";
import {
  deadlockIn,
  linksFor,
  planTimeUseOf,
  type CheckedLink,
  type Deadlock,
  type OrderGap,
  type PlanTimeUse,
  type Unread,
} from "../../needs/index.js";
import { callsLeadingTo, legacyTerraformOf, writtenByUser, type ModuleCall } from "../../terraform/index.js";
import { nameOf } from "./names.js";

export interface Advice {
  readonly help: string;
  readonly suggestion?: string;
}

/** How to give the graph an edge that it lacks, without a cycle, a hang, a deferred read or an error from Terraform. */
export function adviceFor(stack: Stack, gap: OrderGap): Advice {
  const [subject, needed] = [nameOf(gap.block), nameOf(gap.needed[0])];
  const deadlock = deadlockIn(stack, gap);
  if (deadlock?.unread) {
    const doubt = `${nameOf(deadlock.needer)} does not need ${nameOf(deadlock.needed)}`;
    return {
      help: `check that ${doubt} (${whyUnsure(deadlock.unread)}), and only then make ${subject} wait for ${needed}`,
    };
  }
  if (deadlock)
    return {
      help:
        `no order of the two works, because ${nameOf(deadlock.needer)} needs ${nameOf(deadlock.needed)} in turn. ` +
        `Install what ${subject} needs from a block of its own, and make both wait for that block`,
    };
  if (gap.reversed) {
    const alone = gap.block.module === gap.needed[0].module ? "" : " alone, and not for the rest of its module";
    return {
      help: `remove the reference or \`depends_on\` that makes ${needed} wait for ${subject}, then make ${subject} wait for ${needed}${alone}`,
    };
  }

  const apart = adviceAgainstDeferring(stack, gap);
  if (apart !== undefined) return { help: apart };

  const links = linksFor(stack, gap);
  const blocked = links.find(({ obstacle }) => obstacle);
  if (!blocked?.obstacle) return { help: `add ${additionsOf(links).join(", and ")}` };
  if (blocked.obstacle.kind === "foreign" || gap.block.module.provenance !== "local") {
    const call = writtenByUser(gap.block).address;
    return {
      help: `${subject} is inside ${call}, which you can't edit here. Add the dependency in that module's source, or declare the resource outside the module`,
    };
  }
  const why = harmOf(blocked, blocked.obstacle);
  if (legacyTerraformOf(gap.block.module) === "0.11")
    return { help: `pass an attribute of ${needed} to ${subject}, and use it in one of its arguments, because ${why}` };
  const isOutOfReach = gap.needed[0].module.provenance !== "local";
  if (isOutOfReach && (blocked.obstacle.kind === "cycle" || blocked.obstacle.kind === "deadlock"))
    return {
      help: `${why}. Instead, make ${subject} refer to an output of ${blocked.target.address} that waits only for what it needs`,
    };
  return throughModules(gap, blocked, why);
}

/** What to do instead, if the block is a data source that has to be read while planning. */
export function adviceAgainstDeferring(stack: Stack, { block, needed }: OrderGap): string | undefined {
  const use = planTimeUseOf(stack, block);
  return (
    use &&
    `apply ${nameOf(needed[0])} first, from a root of its own or with \`-target\`. A \`depends_on\` on ${nameOf(block)} ${effectOf(use)}`
  );
}

function settingOf({ user }: PlanTimeUse): string {
  if (user.kind === "provider") return `the settings of ${nameOf(user)}`;
  return `the ${user.block.body.has("count") ? "count" : "for_each"} of ${nameOf(user)}`;
}

function additionsOf(links: readonly CheckedLink[]): string[] {
  return [...groupBy(links, ({ holder }) => holder)].map(([holder, its]) => {
    const quote = legacyTerraformOf(holder.module) === "0.11" ? '"' : "";
    const entries = its.map(({ entry }) => quote + entry + quote).join(", ");
    return holder.block.body.has("depends_on")
      ? `\`${entries}\` to the \`depends_on\` of ${holder.address}`
      : `\`depends_on = [${entries}]\` to ${holder.address}`;
  });
}

/** An output and a variable carry a dependency as well as `depends_on` does, and only between the blocks that use them. */
function throughModules({ block: subject, needed }: OrderGap, { holder, target }: CheckedLink, why: string): Advice {
  const [first] = needed;
  const callsBelow = (outer: Actor, inner: Actor): ModuleCall[] =>
    callsLeadingTo(inner.module).slice(callsLeadingTo(outer.module).length);
  const editable = [...callsBelow(target, first), first].filter(({ module }) => module.provenance === "local");
  const [awaited = first, ...outwards] = editable.reverse();
  const output = `${awaited.name}_ready`;
  const lines: string[] = [];
  const siblings = needed.filter(({ module }) => module === awaited.module);
  let entries = (awaited === first ? siblings : [awaited]).map(({ localAddress }) => localAddress).join(", ");
  for (const call of outwards) {
    lines.push(
      `# in the source of ${call.address}`,
      `output "${output}" {`,
      "  value      = true",
      `  depends_on = [${entries}]`,
      "}",
    );
    const key = call.block.body.has("count") ? "[0]" : call.block.body.has("for_each") ? '["KEY"]' : "";
    entries = `${call.localAddress}${key}.${output}`;
  }
  const inwards = callsBelow(holder, subject);
  for (const call of inwards) {
    lines.push(`# in the module block of ${call.address}`, `after = [${entries}]`);
    lines.push(`# in the source of ${call.address}`, `variable "after" { default = null }`);
    entries = "var.after";
  }
  lines.push(`# in ${subject.address}`, `depends_on = [${entries}]`);
  const means = [outwards.length > 0 && "an output", inwards.length > 0 && "a variable"].filter(Boolean).join(" and ");
  if (means === "")
    return { help: `${why}. Instead, use an attribute of ${nameOf(first)} in an argument of ${nameOf(subject)}` };
  return {
    help: `${why}. Instead, make ${nameOf(subject)} wait for ${nameOf(awaited)} alone, through ${means}, as in the code that follows`,
    suggestion: lines.join("\n"),
  };
}

/** Why an entry can't be added to a block's `depends_on`. */
export function harmOf({ holder, entry }: DependsOn, obstacle: Obstacle | Deadlock | PlanTimeUse): string {
  return `\`depends_on = [${entry}]\` on ${holder.address} ${effectOf(obstacle)}`;
}

function effectOf(obstacle: Obstacle | Deadlock | PlanTimeUse): string {
  switch (obstacle.kind) {
    case "foreign":
      return "would be an edit to a module that is not yours";
    case "cycle":
      return "would make a cycle";
    case "legacy":
      return `needs a newer Terraform than ${obstacle.release}`;
    case "provider":
      return `is not allowed, as ${obstacle.module.address} has provider blocks`;
    case "data-source":
      return `would put off reading ${nameOf(obstacle.read)} until apply`;
    case "plan-time-use":
      return `would leave ${settingOf(obstacle)} unknown in each plan that changes what it waits for`;
    case "unread":
      return `is not safe: ${obstacle.call.address} could not be read, and may hold data sources, which would then not be read until apply, or provider blocks, which Terraform would refuse`;
    case "deadlock": {
      const order = `would create ${nameOf(obstacle.needed)} only after ${nameOf(obstacle.needer)}`;
      return obstacle.unread
        ? `${order}, which may need it (${whyUnsure(obstacle.unread)})`
        : `${order}, which needs it first`;
    }
  }
}

function whyUnsure(unread: Unread): string {
  return {
    module: "that module could not be read",
    nodes: "its pods may have no nodes but those that Karpenter starts",
    script: "what its script applies could not be read",
    application: "the application that it waits for could not be read",
    manifest: "its manifest could not be read in full",
    chart: "its chart's templates could not be read",
    values: "its values could not be read in full",
    name: "it refers to an object by a name that may be this one's",
  }[unread];
}
