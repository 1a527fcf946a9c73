import type { Description } from "../../harness/scenario.js";
import { csiDriver } from "../../stand-ins/csi-driver.js";
import { eks } from "../../stand-ins/eks.js";

export const scenario: Description = {
  rule: "csi-driver-missing",
  story: "Nothing installs the EBS driver, so a gp2 claim is never bound.",
  providers: ["aws", "kubernetes"],
  standIns: [eks(), csiDriver],
  dialsLocalhost: true,
  phase: "first-apply",
  symptom: { error: "context deadline exceeded" },
  repair: "edit",
};
