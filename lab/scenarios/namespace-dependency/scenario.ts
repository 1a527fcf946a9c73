import type { Description } from "../../harness/scenario.js";

export const scenario: Description = {
  rule: "namespace-dependency",
  story: "The namespace waits 8 s for something else, and the object in it does not.",
  providers: ["kubernetes", "time"],
  standIns: [],
  phase: "first-apply",
  symptom: { error: 'namespaces "team" not found' },
  repair: "fix",
};
