import type { Node } from "../../graph/index.js";
import { isResource, type Release } from "../../kubernetes/index.js";
import { realDeclaration, writtenByUser, type Declaration } from "../../terraform/index.js";
import { at, declarationOf, type Instance, type Step } from "../../values/index.js";

/** The address by which the user knows something. */
export function nameOf(subject: Instance | Declaration): string {
  const declaration = realDeclaration(declarationOf(subject));
  if (declaration.kind !== "provider") return declaration.address;
  const { name, alias } = declaration;
  return `provider "${alias === undefined ? name : `${name}.${alias}`}"`;
}

/** A step of evidence: `what` continues a sentence that starts with the subject's name. */
export function step(subject: Instance | Declaration, what?: string): Step {
  const label = [nameOf(subject), what].filter(Boolean).join(" ");
  return { label, site: writtenByUser(declarationOf(subject)).block.site };
}

/** The places on a path through the graph that a reader can look at. */
export function stepsAlong(path: readonly Node[]): Step[] {
  return path.flatMap((node): Step | Step[] => {
    if ("block" in node) return step(node);
    const { module, name, kind } = node;
    if (kind === "unread-output") return [];
    if (kind === "local") return stepAt(`local.${name}`, module.config.locals.get(name)?.site);
    if (kind === "output") return stepAt(`${module.address} output "${name}"`, module.config.outputs.get(name)?.site);
    if (kind === "variable")
      return stepAt(`${module.address} input "${name}"`, module.call?.block.body.get(name)?.site);
    return module.call ? step(module.call) : [];
  });
}

function stepAt(label: string, site: Step["site"] | undefined): Step[] {
  return site ? [{ label, site }] : [];
}

/** Says so when only a release's name tells which chart it installs. */
export function judgedByName(release: Release | undefined): string {
  return release && release.chart === undefined ? ` (going by the name of ${nameOf(release.instance)})` : "";
}

/** The data sources that an argument comes from. */
export function readSteps({ config }: Instance, argument: string, what: string): Step[] {
  const origins = at(config, argument)?.origins ?? [];
  return origins.flatMap(({ source }) => (isResource(source, "data") ? step(source, what) : []));
}
