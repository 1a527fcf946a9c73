import type { Description } from "../../harness/scenario.js";
import { csiDriver } from "../../stand-ins/csi-driver.js";
import { kubelet } from "../../stand-ins/kubelet.js";

export const scenario: Description = {
  rule: "claim-binding-deadlock",
  story: "The claim waits to be bound, which takes a pod, which waits for the claim.",
  providers: ["kubernetes"],
  standIns: [kubelet, csiDriver],
  phase: "first-apply",
  symptom: { error: "context deadline exceeded" },
  repair: "fix",
};
