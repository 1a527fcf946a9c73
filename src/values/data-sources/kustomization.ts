import type { Instance } from "../instance.js";
import { at, textOf } from "../read.js";
import { list, object, scalar, type ObjectValue, type Value } from "../value.js";
import { formula } from "./formula.js";
import { Kustomize } from "./kustomize.js";

export function kustomizationBuild(read: Instance): ObjectValue | undefined {
  const path = textOf(at(read.config, "path"));
  return attributes(path === undefined ? undefined : new Kustomize(read.environment).folder(path), read);
}

export function kustomizationOverlay(read: Instance): ObjectValue | undefined {
  return attributes(new Kustomize(read.environment).build(read.config, "."), read);
}

function attributes(manifests: readonly Value[] | undefined, { environment }: Instance): ObjectValue | undefined {
  if (!manifests) return undefined;
  const entries = manifests.map((manifest, place) => ({ manifest, id: idOf(manifest, place), wave: waveOf(manifest) }));
  const ids = (wanted: typeof entries): Value =>
    list(
      wanted
        .map(({ id }) => id)
        .sort()
        .map((id) => scalar(id)),
      "set",
    );
  const encoded = entries.map(
    ({ id, manifest }) => [id, () => formula("jsonencode(self)", manifest, environment)] as const,
  );
  return object([
    ["ids", ids(entries)],
    [
      "ids_prio",
      list(
        [0, 1, 2].map((wanted) => ids(entries.filter(({ wave }) => wave === wanted))),
        "list",
      ),
    ],
    ["manifests", object(encoded, { type: "map" })],
  ]);
}

/** `group/Kind/namespace/name`. `place` keeps apart objects whose names we can't tell. */
function idOf(manifest: Value, place: number): string {
  const part = (...path: string[]): string => {
    const value = at(manifest, ...path);
    return value ? (textOf(value) ?? `*${place}`) : "_";
  };
  const [group, version] = part("apiVersion").split("/");
  return [
    version === undefined ? "_" : group,
    part("kind"),
    part("metadata", "namespace"),
    part("metadata", "name"),
  ].join("/");
}

function waveOf(manifest: Value): number {
  const kind = textOf(at(manifest, "kind")) ?? "";
  if (/^(Namespace|CustomResourceDefinition)/.test(kind)) return 0;
  return /^(Mutating|Validating)WebhookConfiguration/.test(kind) ? 2 : 1;
}
