import type { Description } from "../../harness/scenario.js";
import { terraformDataCluster } from "../../stand-ins/stand-in.js";

export const scenario: Description = {
  rule: "plan-needs-live-cluster",
  story: "A manifest is planned before the cluster exists.",
  providers: ["kubernetes"],
  standIns: [terraformDataCluster],
  dialsLocalhost: true,
  phase: "first-plan",
  symptom: { error: "cannot create REST client: no client config" },
  repair: "stages",
};
