import { resolve } from "node:path";
import { fileWriters } from "../catalog/clusters.js";
import { lookUp } from "../catalog/lookup.js";
import type { Resource } from "../terraform/model.js";
import { formula } from "../values/data-sources/formula.js";
import type { Environment } from "../values/environment.js";
import type { Instance } from "../values/instance.js";
import { at, isSet, same, textOf } from "../values/read.js";
import type { Value } from "../values/value.js";
import { instancesOfType, isResource, type Stack } from "./stack.js";

/** The resource of this root that writes the file at a path. */
export function writerOf(stack: Stack, path: Value): Instance<Resource> | undefined {
  const referred = path.origins
    .map(({ source }) => source)
    .filter((source) => isResource(source, "managed"))
    .find(({ declaration }) => lookUp(fileWriters, declaration.type) !== undefined);
  if (referred || !isSet(path)) return referred;

  const absolute = (value: Value | undefined): string | undefined => {
    const text = textOf(value);
    return text === undefined ? undefined : resolve(stack.root.folder, text);
  };
  return instancesOfType(stack, Object.keys(fileWriters)).find(({ config, declaration, environment }) => {
    const written = at(config, lookUp(fileWriters, declaration.type) ?? "");
    if (!written) return false;
    if (absolute(path) !== undefined && absolute(path) === absolute(written)) return true;
    return isSpellingOf(written, path, environment) || isSpellingOf(path, written, environment);
  });
}

/** These functions give another text on each machine, but always for the same file. */
function isSpellingOf(spelling: Value, path: Value, environment: Environment): boolean {
  return ["self", "abspath(self)", "pathexpand(self)"].some((each) => same(spelling, formula(each, path, environment)));
}
