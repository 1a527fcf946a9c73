import { resolve } from "node:path";

export interface RemoteSource {
  /** `namespace/name/provider` on the public registries, else host and path; in lower case. */
  readonly package: string;
  readonly subfolder: string;
  /** The `?ref=` of a repository. */
  readonly ref: string | undefined;
}

/** The folder that a source such as `../network` names, or `undefined` for any other kind of source. */
export function localFolder(source: string, callerFolder: string): string | undefined {
  return /^\.\.?([/\\]|$)/.test(source) ? resolve(callerFolder, source.replaceAll("\\", "/")) : undefined;
}

/** Brings the many spellings of one remote source to one form, without any credentials that it held. */
export function parseRemoteSource(source: string): RemoteSource {
  const [location = "", query = ""] = source.split("?");
  const [address = "", subfolder = ""] = location
    .replace(/^\w+::/, "")
    .replace(/^[\w+]+:\/\//, "")
    .replace(/^[^/]*@/, "")
    .replace(/^([\w.-]+):(?!\d+\/)/, "$1/")
    .split("//");
  return {
    package: address
      .toLowerCase()
      .replace(/^registry\.(terraform\.io|opentofu\.org)\//, "")
      .replace(/(\.git)?\/?$/, ""),
    subfolder: subfolder.replace(/\/$/, ""),
    ref: new URLSearchParams(query).get("ref") ?? undefined,
  };
}

export function describeSource(source: string): string {
  if (source.startsWith(".")) return source;
  const remote = parseRemoteSource(source);
  return [remote.package, remote.subfolder].filter(Boolean).join("//");
}
