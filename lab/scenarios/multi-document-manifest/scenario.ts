import type { Description } from "../../harness/scenario.js";

export const scenario: Description = {
  rule: "multi-document-manifest",
  story: "Apply succeeds, and the second document is not in the cluster.",
  providers: ["kubectl"],
  standIns: [],
  phase: "first-apply",
  symptom: { missing: "/api/v1/namespaces/default/configmaps/second" },
  repair: "edit",
};
