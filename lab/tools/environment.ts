import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { z } from "zod";

export interface Provider {
  readonly namespace: string;
  readonly name: string;
  readonly version: string;
}

const providerSchema = z.string().transform((line, context): Provider => {
  const [, namespace, name, version] = /^([\w-]+)\/([\w-]+)=([\d.]+)$/.exec(line) ?? [];
  if (namespace && name && version) return { namespace, name, version };
  context.addIssue(`expected NAMESPACE/NAME=VERSION, found ${line}`);
  return z.NEVER;
});

export const environment = z
  .object({ channels: z.array(z.string()), dependencies: z.array(z.string()), providers: z.array(providerSchema) })
  .parse(parse(readFileSync(new URL("../environment.yml", import.meta.url), "utf8")));

/** The listed provider that `NAME` or `NAME@MAJOR` stands for. Without a major version, it is the last one listed. */
export function findProvider(wanted: string): Provider {
  const [name, major] = wanted.split("@");
  const found = environment.providers.findLast(
    (provider) => provider.name === name && (major === undefined || provider.version.startsWith(`${major}.`)),
  );
  if (!found) throw new Error(`lab/environment.yml lists no provider ${wanted}`);
  return found;
}
