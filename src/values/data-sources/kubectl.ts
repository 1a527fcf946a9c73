import { posix } from "node:path";
import type { Instance } from "../instance.js";
import { at, flagOf, textOf } from "../read.js";
import { list, object, scalar, type ObjectValue, type Value } from "../value.js";
import { yamlDocuments } from "../yaml.js";
import { formula } from "./formula.js";

export function fileDocuments(read: Instance): ObjectValue | undefined {
  const content = at(read.config, "content");
  return content && splitDocuments([content], read);
}

export function pathDocuments(read: Instance): ObjectValue | undefined {
  const render = flagOf(at(read.config, "disable_template"), false)
    ? "file(self.path)"
    : "templatefile(self.path, merge(try(self.config.vars, {}), try(self.config.sensitive_vars, {})))";
  const texts = matchingFiles(read)?.map((path) => {
    const self = object([
      ["path", scalar(path)],
      ["config", read.config],
    ]);
    return formula(render, self, read.environment);
  });
  // A pattern that matches nothing is meant for files that we don't have, so it turns no block off.
  return texts?.length ? splitDocuments(texts, read) : undefined;
}

export function filenameList(read: Instance): ObjectValue | undefined {
  const paths = matchingFiles(read);
  return (
    paths &&
    object([
      [
        "matches",
        list(
          paths.map((path) => scalar(path)),
          "list",
        ),
      ],
    ])
  );
}

function matchingFiles({ config, environment }: Instance): string[] | undefined {
  const pattern = textOf(at(config, "pattern"));
  if (pattern === undefined) return undefined;
  const folder = posix.dirname(`${pattern.split(/[*?[]/)[0] ?? ""}x`);
  return environment.findFiles(folder, posix.relative(folder, pattern))?.map((name) => posix.join(folder, name));
}

/** The documents come back re-encoded: their content is the provider's, their layout is not. */
function splitDocuments(texts: readonly Value[], { environment }: Instance): ObjectValue | undefined {
  const perText = texts.map(yamlDocuments);
  if (perText.includes(undefined)) return undefined;
  const documents = perText
    .flatMap((each) => each ?? [])
    .map((document, place) => [selfLink(document, place), formula("yamlencode(self)", document, environment)] as const);
  return object([
    [
      "documents",
      list(
        documents.map(([, text]) => text),
        "list",
      ),
    ],
    ["manifests", object(documents, { type: "map" })],
  ]);
}

/** The key under which the provider lists a manifest. `place` keeps apart those whose names we can't tell. */
function selfLink(document: Value, place: number): string {
  const text = (...path: string[]): string | undefined => {
    const value = at(document, ...path);
    return value && (textOf(value) ?? `*${place}`);
  };
  const apiVersion = text("apiVersion") ?? "";
  const namespace = text("metadata", "namespace");
  const kind = (text("kind") ?? "").toLowerCase();
  return posix.join(
    apiVersion === "v1" ? "/api" : "/apis",
    apiVersion,
    namespace === undefined ? "" : `namespaces/${namespace}`,
    kind.endsWith("s") ? `${kind}es` : `${kind}s`,
    text("metadata", "name") ?? "",
  );
}
