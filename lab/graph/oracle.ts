/** For each resource, all the resources that it waits for. */
export type Ancestors = ReadonlyMap<string, ReadonlySet<string>>;

const quoted = String.raw`"((?:[^"\\]|\\.)+)"`;
const edgePattern = new RegExp(`${quoted} -> ${quoted}`, "g");
const resourcePattern = /^\[root\] ((?:module\.\w+\.)*(?:terraform_data|kubectl_manifest|data\.\w+)\.\w+) \(expand\)$/;

/** Reads the output of `graph -type=plan`. */
export function ancestorsInDot(dot: string): Ancestors {
  const edges = new Map<string, string[]>();
  for (const [, from = "", to = ""] of dot.matchAll(edgePattern)) edges.set(from, [...(edges.get(from) ?? []), to]);

  const ancestors = new Map<string, Set<string>>();
  for (const [vertex, next] of edges) {
    const address = resourceOf(vertex);
    if (address === undefined) continue;
    // A set visits what is added to it while it is walked.
    const reached = new Set(next);
    for (const each of reached) for (const further of edges.get(each) ?? []) reached.add(further);
    ancestors.set(address, new Set([...reached].flatMap((each) => resourceOf(each) ?? [])));
  }
  return ancestors;
}

function resourceOf(vertex: string): string | undefined {
  return resourcePattern.exec(vertex)?.[1];
}
