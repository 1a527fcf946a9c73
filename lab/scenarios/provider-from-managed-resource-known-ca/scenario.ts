import type { Description } from "../../harness/scenario.js";
import { terraformDataCluster } from "../../stand-ins/stand-in.js";

export const scenario: Description = {
  rule: "provider-from-managed-resource",
  story: "The host is unknown and the CA is known, which the provider rejects before any resource is planned.",
  providers: ["kubernetes"],
  standIns: [terraformDataCluster],
  dialsLocalhost: true,
  phase: "first-plan",
  symptom: { error: "default cluster has no server defined" },
  repair: "stages",
};
