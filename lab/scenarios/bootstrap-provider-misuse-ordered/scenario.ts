import type { Description } from "../../harness/scenario.js";
import { rancher } from "../../stand-ins/rancher.js";
import { chart } from "../../stand-ins/stand-in.js";

export const scenario: Description = {
  rule: "bootstrap-provider-misuse",
  story: "A setting follows the bootstrap and borrows its token, which the provider no longer has on destroy.",
  providers: ["helm", "rancher2"],
  standIns: [rancher(), chart("rancher")],
  phase: "destroy",
  symptom: { error: "Bad response statusCode [401]" },
  repair: "edit",
};
