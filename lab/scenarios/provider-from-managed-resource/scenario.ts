import type { Description } from "../../harness/scenario.js";
import { terraformDataCluster } from "../../stand-ins/stand-in.js";

export const scenario: Description = {
  rule: "provider-from-managed-resource",
  story: "The cluster is to be replaced, so its address is unknown and the refresh goes to localhost.",
  providers: ["kubernetes"],
  standIns: [terraformDataCluster],
  change: { generation: "2" },
  dialsLocalhost: true,
  phase: "later-plan",
  symptom: { error: "localhost/api/v1/...connect: connection refused" },
  repair: "edit",
};
