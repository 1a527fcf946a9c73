import { missingEdgesOf } from "../../engine/picture/missing-edges.js";
import { pictureOf } from "../../engine/picture/picture.js";
import { wholeGraph } from "../../engine/picture/whole-graph.js";
import { toJson } from "../../report/json.js";
import { toDot } from "../../report/picture/dot.js";
import { toMermaid } from "../../report/picture/mermaid.js";
import type { ExitCode, Host } from "../host.js";
import type { RootFlags } from "../lint-flags.js";
import { describeRoot } from "../one-root.js";

const painters = { mermaid: toMermaid, dot: toDot };

export function graphCommand(
  path: string,
  flags: RootFlags<"mermaid" | "dot" | "json"> & { readonly all?: true },
  host: Host,
): Promise<ExitCode> {
  const { format, all = false } = flags;
  return describeRoot(path, flags, host, ({ stack, reported }) => {
    const missing = missingEdgesOf(reported.flatMap(({ occurrences }) => occurrences));
    return {
      render: () =>
        format === "json" ? toJson(wholeGraph(stack, missing)) : painters[format](pictureOf(stack, missing, all)),
    };
  });
}
