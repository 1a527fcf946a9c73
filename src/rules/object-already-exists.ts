import { lookUp } from "../catalog/index.js";
import {
  conditionOf,
  createdEarlier,
  creationsOf,
  defaultBehind,
  isDeletedBetween,
  isSketched,
  preinstalledAs,
  realActor,
  type Creation,
} from "../kubernetes/index.js";
import { clashesOf, faultsOf, hasHeadStart, precedenceNeeds } from "../needs/index.js";
import { quoted, type Instance } from "../values/index.js";
import { defineRule, type Report, type Words } from "./rule.js";
import { nameOf, step } from "./wording/names.js";
import { missingOrder } from "./wording/ordering.js";
import { rootName, stateSteps } from "./wording/roots.js";

const failure = `on the first apply from an empty state: "{error}"`;

const twice = {
  message: "{block} creates {object}, which {other} {creates} too",
  label: "this name is taken",
  failure,
  help: "{cure}",
};

const race = {
  ...twice,
  severity: "warning",
  message: "{block} creates {object}, and {other} may create it first{how}",
  failure: `on the first apply from an empty state, if {other} is quicker: "{error}"`,
} as const;

const afterNodes = {
  label: "EKS creates this ConfigMap itself",
  help: "{cure}",
};

export const objectAlreadyExists = defineRule({
  id: "object-already-exists",
  summary: "An object or release is created that the cluster, a chart or another block creates too",
  description:
    "Typed resources, kubernetes_manifest and Helm create objects and never adopt them. If the cluster comes with " +
    "the object, or a chart or another block of the root has made it, the apply fails.",
  remedy: "Create the object in one place. Elsewhere, read it with a data source, patch it, or import it.",
  severity: "error",
  phase: "first-apply",
  fixable: true,

  messages: {
    preinstalled: { ...twice, message: "{block} creates {object}, which every {where} already has" },
    preinstalledByDefault: {
      ...twice,
      severity: "note",
      message: "unless var.{variable} is set, {block} creates {object}, which every {where} already has",
    },
    twice,
    inEarlierRoot: {
      ...twice,
      message: "{block} creates {object}, which {other} in the root {root} has created by then",
    },
    repeated: {
      ...twice,
      message: "several instances of {block} create {object}",
      help: "put `each.key` or `count.index` into the name, or create it once, outside the repeated block or module",
    },
    perhapsTwice: {
      ...twice,
      severity: "note",
      message: `${twice.message} if both are on; a \`count\` or \`for_each\` could not be determined`,
    },
    afterAdopter: { ...twice, message: "{block} creates {object} after {other} has created it{how}" },
    race,
    unlikelyRace: { ...race, severity: "note" },
    afterNodes: { ...afterNodes, message: "{block} creates {object} after EKS has created it for {other}", failure },
    raceWithNodes: {
      ...afterNodes,
      severity: "warning",
      message: "{block} creates {object}, and EKS may create it first for {other}",
      failure: `on the first apply from an empty state, if {other} is quicker: "{error}"`,
    },
  },

  *check(stack) {
    const preinstalled = new Set<Creation>();
    for (const made of creationsOf(stack)) {
      const facts = made.adopts ? undefined : preinstalledAs(stack, made);
      if (!facts) continue;
      preinstalled.add(made);
      const where = made.builtIn?.namespaced && !facts.namespace ? "namespace" : "cluster";
      const words = { where: facts.on ? `new ${facts.on.title} cluster` : where, cure: howToShare(made) };
      const variable = defaultBehind(stack, [made.name]);
      yield variable === undefined
        ? { ...about(made, words), messageId: "preinstalled" }
        : { ...about(made, { ...words, variable }), messageId: "preinstalledByDefault" };
    }

    for (const { made, earlier } of createdEarlier(stack)) {
      if (preinstalled.has(made)) continue;
      const { instance } = earlier.found;
      const root = rootName(stack, earlier.stack.root);
      const cure = `leave it to ${root} and only refer to it here, or give it another name`;
      yield {
        ...about(made, { other: nameOf(instance), root, cure }),
        messageId: "inEarlierRoot",
        trace: [step(instance, "creates it first"), ...stateSteps(stack, earlier.stack.root)],
      };
    }

    const isCertain = (...pair: Instance[]): boolean =>
      new Set(pair.map((each) => conditionOf(stack, each))).size === 1;
    for (const { first, second } of clashesOf(stack)) {
      if (preinstalled.has(second)) continue;
      const isRepeated = first.instance.declaration === second.instance.declaration;
      const creates = first.by === "chart" ? "installs with its chart" : "creates";
      if (isDeletedBetween(stack, first.instance.declaration, second.instance.declaration)) continue;
      yield {
        ...about(second, { other: nameOf(first.instance), creates, cure: howToKeepOne(first, second) }),
        messageId: !isCertain(first.instance, second.instance) ? "perhapsTwice" : isRepeated ? "repeated" : "twice",
        trace: isRepeated
          ? []
          : [step(first.instance, first.by === "chart" ? "has it in its chart" : "creates it too")],
      };
    }

    for (const match of faultsOf(stack, precedenceNeeds)) {
      const { strict, adopter, block } = match.need;
      if (preinstalled.has(strict)) continue;
      const isRace = match.verdict === "unordered";
      const order = missingOrder(stack, match, "creates it");
      const how = adopter?.by === "create_namespace" ? ", with `create_namespace`" : "";
      const cure = adopter ? howToOrder(strict, adopter, String(order.words.order), isRace) : howToPatchAwsAuth(strict);
      const report = {
        ...about(strict, { other: nameOf(block), how, creates: "creates", cure }),
        trace: [
          step(block, adopter ? "creates it too, unless it is there" : "makes EKS create it"),
          ...(isRace ? [] : order.trace),
        ],
      };
      if (!adopter)
        yield {
          ...report,
          at: realActor(strict.instance.declaration),
          missing: isRace ? order.missing : undefined,
          messageId: isRace ? "raceWithNodes" : "afterNodes",
        };
      else if (!isCertain(strict.instance, adopter.instance))
        yield { ...report, missing: order.missing, messageId: "perhapsTwice" };
      else
        yield {
          ...order,
          ...report,
          messageId: !isRace ? "afterAdopter" : hasHeadStart(stack, match) ? "unlikelyRace" : "race",
          repair: isRace ? order.repair : undefined,
        };
    }
  },
});

/** The block is its own cause, so that an `import` block for it makes the finding a note. */
function about(made: Creation, words: Words): Omit<Report, "messageId"> {
  const { instance, kind, name, by } = made;
  const title = kind === "release" ? "the release" : kind;
  const object = quoted(name) === undefined ? `a ${kind} with the same name` : `${title} ${quoted(name) ?? ""}`;
  const place = {
    resource: placeOfName(instance),
    release: ["name"],
    chart: ["chart"],
    create_namespace: ["namespace"],
  };
  return {
    at: instance,
    place: place[by],
    cause: instance,
    words: { object, error: errorOf(made), ...words },
    trace: [],
  };
}

function placeOfName({ declaration: { block } }: Instance): string[] {
  return [...["manifest", "yaml_body"].filter((argument) => block.body.has(argument)), "metadata", "name"];
}

function errorOf({ by, instance }: Creation): string {
  if (by === "release") return "cannot re-use a name that is still in use";
  if (by === "chart") return "exists and cannot be imported into the current release";
  return instance.declaration.type === "kubernetes_manifest"
    ? "Cannot create resource that already exists"
    : "already exists";
}

const alternatives: Readonly<Record<string, string>> = {
  Namespace: "write its name where it is used, and set labels on it with kubernetes_labels",
  ServiceAccount: "use kubernetes_default_service_account_v1, which adopts it",
  ConfigMap: "set its keys with kubernetes_config_map_v1_data",
  StorageClass: "give your class another name, and change which one is the default with kubernetes_annotations",
};

function howToShare({ kind, by }: Creation): string {
  if (by === "chart") return `turn that ${kind} off in the chart's values, or give it another name there`;
  const alternative = lookUp(alternatives, kind);
  return alternative === undefined ? `give the ${kind} another name` : `remove this resource; instead, ${alternative}`;
}

function howToKeepOne(first: Creation, second: Creation): string {
  if (second.by === "release") return "give one of the two releases another name or namespace, or remove it";
  const [chart, other] = second.by === "chart" ? [second, first] : [first, second];
  if (chart.by !== "chart") return "remove one of the two and refer to the other, or give it another name";
  const switchHint = chart.chart ? ` (\`tf-k8s-lint explain chart ${chart.chart}\` shows which value does that)` : "";
  const turnOff = `turn that ${chart.kind} off in the values of ${nameOf(chart.instance)}${switchHint}`;
  return other.by === "chart"
    ? `if one chart bundles the other, turn the bundled one off in its values; otherwise ${turnOff}, or give it another name there`
    : `${turnOff}, or remove ${nameOf(other.instance)}`;
}

function howToOrder(strict: Creation, adopter: Creation, order: string, isRace: boolean): string {
  const [block, other] = [nameOf(strict.instance), nameOf(adopter.instance)];
  if (isRace) return order;
  return adopter.by === "create_namespace" && strict.by === "resource"
    ? `remove ${block}, and set any labels with kubernetes_labels; or create it first, and take the \`namespace\` of ${other} from it`
    : `create the ${strict.kind} in only one of the two, or ${order}`;
}

function howToPatchAwsAuth({ instance }: Creation): string {
  return isSketched(instance.declaration)
    ? "set `create_aws_auth_configmap = false`, and keep `manage_aws_auth_configmap = true`, which edits the map that EKS made"
    : "use kubernetes_config_map_v1_data with `force = true`, ordered after the nodes, and keep the nodes' role in " +
        "`mapRoles`; or grant access with aws_eks_access_entry resources instead";
}
