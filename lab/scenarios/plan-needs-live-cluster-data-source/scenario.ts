import type { Description } from "../../harness/scenario.js";
import { terraformDataCluster } from "../../stand-ins/stand-in.js";

export const scenario: Description = {
  rule: "plan-needs-live-cluster",
  story: "A data source is read before the cluster exists.",
  providers: ["kubernetes"],
  standIns: [terraformDataCluster],
  dialsLocalhost: true,
  phase: "first-plan",
  symptom: { error: "localhost/api/v1/...connect: connection refused" },
  repair: "stages",
};
