import type { Description } from "../../harness/scenario.js";
import { eks } from "../../stand-ins/eks.js";

export const scenario: Description = {
  rule: "cluster-access-dependency",
  story: "Destroy removes the access entry while the object waits 20 s for a dependant.",
  providers: ["aws", "kubernetes", "time"],
  standIns: [eks()],
  dialsLocalhost: true,
  phase: "destroy",
  symptom: { error: "Unauthorized" },
  repair: "fix",
};
