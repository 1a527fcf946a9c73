import type { Description } from "../../harness/scenario.js";
import { eks } from "../../stand-ins/eks.js";

export const scenario: Description = {
  rule: "cluster-lookup-before-create",
  story: "The cluster is looked up by its name before it is created.",
  providers: ["aws"],
  standIns: [eks()],
  phase: "first-plan",
  symptom: { error: "reading EKS Cluster (lab): couldn't find resource" },
  repair: "fix",
};
