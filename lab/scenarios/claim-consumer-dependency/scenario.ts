import type { Description } from "../../harness/scenario.js";
import { kubelet } from "../../stand-ins/kubelet.js";

export const scenario: Description = {
  rule: "claim-consumer-dependency",
  story: "The claim borrows the labels of the Deployment that mounts it, so destroy starts with the claim.",
  providers: ["kubernetes", "time"],
  standIns: [kubelet],
  phase: "destroy",
  symptom: {
    stuck: "kubernetes_persistent_volume_claim_v1.data",
    destroyed: ["time_sleep.running"],
    error: "still exists with finalizers: [kubernetes.io/pvc-protection]",
  },
  repair: "edit",
};
