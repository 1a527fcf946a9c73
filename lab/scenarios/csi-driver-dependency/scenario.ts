import type { Description } from "../../harness/scenario.js";
import { csiDriver } from "../../stand-ins/csi-driver.js";
import { kubelet } from "../../stand-ins/kubelet.js";
import { chart } from "../../stand-ins/stand-in.js";

export const scenario: Description = {
  rule: "csi-driver-dependency",
  story: "Destroy removes the driver while the pod is in its 8 s of grace, so the volume is never unmounted.",
  providers: ["kubernetes", "helm"],
  standIns: [kubelet, csiDriver, chart("aws-efs-csi-driver")],
  phase: "destroy",
  symptom: {
    stuck: "kubernetes_persistent_volume_claim_v1.data",
    destroyed: ["helm_release.driver", "kubernetes_deployment_v1.app"],
    error: "still exists with finalizers: [kubernetes.io/pvc-protection]",
  },
  repair: "fix",
};
