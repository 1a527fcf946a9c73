import type { Description } from "../../harness/scenario.js";

export const scenario: Description = {
  rule: "volume-dependency",
  story: "The claim names the volume as text and the volume refers to the claim, so destroy starts with the volume.",
  providers: ["kubernetes", "time"],
  standIns: [],
  phase: "destroy",
  symptom: {
    stuck: "kubernetes_persistent_volume_v1.data",
    destroyed: ["time_sleep.bound"],
    error: "Persistent volume data still exists (Bound)",
  },
  repair: "edit",
};
