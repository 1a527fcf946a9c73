import type { Description } from "../../harness/scenario.js";

export const scenario: Description = {
  rule: "unknown-manifest-keys",
  story: "`depends_on` puts off the reading of the documents, so the keys are unknown at plan time.",
  providers: ["kubectl"],
  standIns: [],
  phase: "first-plan",
  symptom: { error: "Invalid for_each argument" },
  repair: "edit",
};
