import type { Description } from "../../harness/scenario.js";
import { rancher } from "../../stand-ins/rancher.js";
import { chart } from "../../stand-ins/stand-in.js";

export const scenario: Description = {
  rule: "bootstrap-password-mismatch",
  story: "The chart sets the first password, and the provider tries `admin`.",
  providers: ["helm", "rancher2"],
  standIns: [rancher(), chart("rancher")],
  phase: "first-apply",
  symptom: { error: "Timeout trying to login with admin user" },
  repair: "edit",
};
