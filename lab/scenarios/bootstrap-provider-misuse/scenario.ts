import type { Description } from "../../harness/scenario.js";
import { rancher } from "../../stand-ins/rancher.js";
import { chart } from "../../stand-ins/stand-in.js";

export const scenario: Description = {
  rule: "bootstrap-provider-misuse",
  story: "A setting is sent 10 s before the bootstrap, by the provider in bootstrap mode, which has no token.",
  providers: ["helm", "rancher2", "time"],
  standIns: [rancher(), chart("rancher")],
  phase: "first-apply",
  symptom: { error: "Bad response statusCode [401]" },
  repair: "edit",
};
