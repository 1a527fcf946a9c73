import type { Description } from "../../harness/scenario.js";

export const scenario: Description = {
  rule: "missing-load-config-file",
  story: "With no ~/.kube/config, the kubectl provider discards its settings and dials localhost.",
  providers: ["kubectl"],
  standIns: [],
  dialsLocalhost: true,
  phase: "first-apply",
  symptom: { error: "connect: connection refused" },
  repair: "fix",
};
