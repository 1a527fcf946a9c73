import type { Description } from "../../harness/scenario.js";

export const scenario: Description = {
  rule: "obsolete-load-config-file",
  story: "Provider 2 no longer has the setting.",
  providers: ["kubernetes@2"],
  standIns: [],
  phase: "validate",
  symptom: { error: 'An argument named "load_config_file" is not expected here' },
  repair: "fix",
};
