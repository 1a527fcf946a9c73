import type { Description } from "../../harness/scenario.js";
import { eks } from "../../stand-ins/eks.js";
import { kubeletsOfPools } from "../../stand-ins/kubelet.js";

export const scenario: Description = {
  rule: "node-pool-dependency",
  story: "The nodes take 25 s to come, and the Deployment gives up after 15 s.",
  providers: ["aws", "kubernetes", "time"],
  standIns: [eks(), kubeletsOfPools],
  dialsLocalhost: true,
  phase: "first-apply",
  symptom: { error: "Waiting for rollout to finish" },
  repair: "fix",
};
