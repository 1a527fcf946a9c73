import type { Description } from "../../harness/scenario.js";

export const scenario: Description = {
  rule: "missing-load-config-file",
  story: "With no ~/.kube/config, provider 1.13 discards its settings and dials localhost.",
  providers: ["kubernetes@1"],
  standIns: [],
  dialsLocalhost: true,
  phase: "first-apply",
  symptom: { error: "localhost/api/v1/...connect: connection refused" },
  repair: "fix",
};
