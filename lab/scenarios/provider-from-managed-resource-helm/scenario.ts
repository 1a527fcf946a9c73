import type { Description } from "../../harness/scenario.js";
import { terraformDataCluster } from "../../stand-ins/stand-in.js";

export const scenario: Description = {
  rule: "provider-from-managed-resource",
  story: "The cluster is to be replaced, so the refresh of a release has no cluster to ask.",
  providers: ["helm@2"],
  standIns: [terraformDataCluster],
  change: { generation: "2" },
  dialsLocalhost: true,
  phase: "later-plan",
  symptom: { error: "Kubernetes cluster unreachable" },
  repair: "edit",
};
