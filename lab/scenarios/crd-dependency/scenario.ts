import type { Description } from "../../harness/scenario.js";
import { chart } from "../../stand-ins/stand-in.js";

export const scenario: Description = {
  rule: "crd-dependency",
  story: "The chart waits 15 s for something else, and the manifest does not wait for the chart.",
  providers: ["kubectl", "helm", "time"],
  standIns: [chart("cert-manager")],
  phase: "first-apply",
  symptom: { error: "isn't valid for cluster" },
  repair: "fix",
};
