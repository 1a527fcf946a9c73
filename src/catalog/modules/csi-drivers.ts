import type { KnownModule } from "./known-module.js";
import { onlyIf, published } from "./sketching.js";

function installing(chart: string, sources: readonly string[]): KnownModule {
  return {
    sources,
    // With `argo_enabled` the module leaves the chart to Argo CD.
    inputs: { enabled: true, argo_enabled: false },
    resources: {
      "helm_release.this": { count: onlyIf("var.enabled != false && var.argo_enabled != true"), chart },
    },
    installsMore: true,
  };
}

/** Modules that wrap the chart of one CSI driver. */
export const csiDriverModules: readonly KnownModule[] = [
  installing("aws-efs-csi-driver", [
    ...published("dnxlabs", "eks-efs-csi-driver", "aws"),
    ...published("lablabs", "eks-efs-csi-driver", "aws"),
  ]),
  installing("aws-ebs-csi-driver", published("lablabs", "eks-ebs-csi-driver", "aws")),
];
