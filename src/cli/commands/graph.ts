import { checkRoot } from "../../engine/check-root.js";
import { missingEdgesOf, wholeGraph } from "../../engine/picture/whole-graph.js";
import { toJson } from "../../report/json.js";
import type { ExitCode, Host } from "../host.js";
import type { RootFlags } from "../lint-flags.js";
import { describeRoot } from "../one-root.js";

export function graphCommand(path: string, flags: RootFlags, host: Host): Promise<ExitCode> {
  return describeRoot(path, flags, host, (run, stack) => ({
    render: () => toJson(wholeGraph(stack, missingEdgesOf(checkRoot(run, stack)))),
  }));
}
