import type { Description } from "../../harness/scenario.js";
import { kubelet } from "../../stand-ins/kubelet.js";
import { loadBalancerController } from "../../stand-ins/load-balancer-controller.js";
import { chart } from "../../stand-ins/stand-in.js";

export const scenario: Description = {
  rule: "load-balancer-controller-dependency",
  story: "Destroy removes the controller while the Ingress waits 10 s for a dependant, so its finalizer stays.",
  providers: ["kubernetes", "helm", "time"],
  standIns: [kubelet, loadBalancerController, chart("aws-load-balancer-controller")],
  phase: "destroy",
  symptom: { error: "still exists" },
  repair: "fix",
};
