import type { Description } from "../../harness/scenario.js";

export const scenario: Description = {
  rule: "volume-dependency",
  story: "The volume waits 35 s for its disk, and the claim that names it gives up after 25 s.",
  providers: ["kubernetes", "time"],
  standIns: [],
  phase: "first-apply",
  symptom: { error: "context deadline exceeded" },
  repair: "edit",
};
