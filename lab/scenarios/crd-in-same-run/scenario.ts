import type { Description } from "../../harness/scenario.js";
import { chart } from "../../stand-ins/stand-in.js";

export const scenario: Description = {
  rule: "crd-in-same-run",
  story: "A manifest is planned before the chart has installed its CRD, in spite of `depends_on`.",
  providers: ["kubernetes", "helm"],
  standIns: [chart("cert-manager")],
  phase: "first-plan",
  symptom: { error: 'no matches for kind "ClusterIssuer" in group "cert-manager.io"' },
  repair: "stages",
};
