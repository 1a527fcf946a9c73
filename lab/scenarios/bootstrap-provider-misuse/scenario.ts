import type { Description } from "../../harness/scenario.js";
import { rancher } from "../../stand-ins/rancher.js";
import { chart } from "../../stand-ins/stand-in.js";

export const scenario: Description = {
  rule: "bootstrap-provider-misuse",
  story: "A setting is sent by the provider in bootstrap mode, which has no token. Rancher can be reached after 15 s.",
  providers: ["helm", "rancher2"],
  standIns: [rancher(), chart("rancher")],
  phase: "first-apply",
  symptom: { error: "Bad response statusCode [401]" },
  repair: "edit",
};
