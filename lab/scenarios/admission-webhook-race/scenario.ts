import type { Description } from "../../harness/scenario.js";
import { kubelet } from "../../stand-ins/kubelet.js";
import { loadBalancerController } from "../../stand-ins/load-balancer-controller.js";
import { chart } from "../../stand-ins/stand-in.js";

export const scenario: Description = {
  rule: "admission-webhook-race",
  story: "A Service is created after 12 s, when the webhook is registered and its pod, which takes 24 s, is not ready.",
  providers: ["kubernetes", "helm", "time"],
  standIns: [kubelet, loadBalancerController, chart("aws-load-balancer-controller")],
  phase: "first-apply",
  symptom: { error: 'failed calling webhook "mservice.elbv2.k8s.aws"' },
  repair: "fix",
};
