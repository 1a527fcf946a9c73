import { clustersOf } from "../../kubernetes/clusters.js";
import { clientAt, clientsOf, connectionsOf, isUnused } from "../../kubernetes/connections.js";
import { installationsOf } from "../../kubernetes/drivers.js";
import { isGate } from "../../kubernetes/gates.js";
import { poolsOf } from "../../kubernetes/nodes.js";
import { objectsOfKind } from "../../kubernetes/objects.js";
import { contactsCluster } from "../../kubernetes/plan-time.js";
import { isOn, resourcesOf, type Stack } from "../../kubernetes/stack.js";
import { claimsOf, volumesOf } from "../../kubernetes/volumes.js";
import type { Declaration } from "../../terraform/model.js";
import { isPlaceholder } from "../../terraform/providers.js";
import type { Instance } from "../../values/instance.js";
import { isSketched } from "../stages/actors.js";
import { needsOf } from "../stages/needs.js";
import type { MissingEdge } from "./missing-edges.js";

/** What decides how a box looks. */
export type Kind = "cluster" | "provider" | "driver" | "storage" | "gate" | "other";

export interface Role {
  readonly kind: Kind;
  readonly noun: string;
  /** Set for what is shown only to say that it is there: no arrow ends at it. */
  readonly background?: boolean;
}

/** The blocks that matter to Kubernetes, each with the first role that fits it. */
export function rolesOf(stack: Stack, missing: readonly MissingEdge[]): Map<Declaration, Role> {
  const roles = new Map<Declaration, Role>();
  function cast(blocks: readonly Declaration[], kind: Kind, noun?: string, background?: boolean): void {
    for (const block of blocks) {
      if (!roles.has(block)) roles.set(block, { kind, noun: noun ?? nounOf(stack, block), background });
    }
  }
  const of = (things: readonly { readonly instance: Instance }[]): Declaration[] =>
    things.map(({ instance }) => instance.declaration);
  const declarations = (instances: readonly Instance[]): Declaration[] =>
    instances.map(({ declaration }) => declaration);

  const connections = connectionsOf(stack).filter((each) => !isPlaceholder(each.instance.declaration));
  const clusters = [...clustersOf(stack), ...connections.flatMap(({ placement }) => placement.clusters)];
  const needs = needsOf(stack).filter(
    ({ when, needed, subjects }) =>
      when !== "no-later" && isOn(stack, needed) && subjects.some((subject) => isOn(stack, subject)),
  );
  const clients = clientsOf(stack).filter((client) => contactsCluster(client) && isOn(stack, client.resource));
  const serves = (provider: Declaration): boolean =>
    clients.some(({ connection }) => connection?.instance.declaration === provider);

  cast(of(clusters), "cluster", "cluster");
  cast(declarations(clusters.flatMap((cluster) => poolsOf(stack, cluster))), "cluster", "node pool");
  cast(
    of(connections.filter((each) => serves(each.instance.declaration) || !isUnused(stack, each))),
    "provider",
    "provider",
  );
  cast(declarations(installationsOf(stack).flatMap(({ parts }) => parts)), "driver", "CSI driver");
  cast(of(volumesOf(stack)), "storage", "volume");
  cast(of(claimsOf(stack)), "storage", "claim");
  cast(
    needs.flatMap(({ purpose, needed }) => (purpose === "definitions" ? needed : [])),
    "driver",
    "CRD installer",
  );
  cast(
    resourcesOf(stack).filter((each) => each.mode === "managed" && !isSketched(each) && isGate(stack, each)),
    "gate",
    "gate",
  );
  cast([...needs.map(({ needed }) => needed), ...missing.flatMap(({ from, to }) => [from, to])], "other");
  const waiting = needs.flatMap(({ subjects }) => subjects).filter((subject) => isOn(stack, subject));
  cast([...clients.map(({ resource }) => resource), ...waiting], "other", undefined, true);
  return roles;
}

export function nounOf(stack: Stack, block: Declaration): string {
  if (block.kind !== "resource") return block.kind === "call" ? "module" : "provider";
  if (block.mode !== "managed") return "data source";
  if (block.type === "helm_release") return "release";
  if (objectsOfKind(stack, "Namespace").some(({ instance }) => instance.declaration === block)) return "namespace";
  const provider = clientAt(stack, block)?.facts.kind;
  if (provider === "kubectl" || provider === "kustomization" || block.type === "kubernetes_manifest") return "manifest";
  return provider === "kubernetes" ? "object" : "resource";
}
