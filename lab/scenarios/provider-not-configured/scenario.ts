import type { Description } from "../../harness/scenario.js";

export const scenario: Description = {
  rule: "provider-not-configured",
  story: "Only the helm provider is given the cluster, so the kubernetes provider dials localhost.",
  providers: ["kubernetes", "helm"],
  standIns: [],
  dialsLocalhost: true,
  phase: "first-apply",
  symptom: { error: "localhost/api/v1/...connect: connection refused" },
  repair: "edit",
};
