import type { JsonObject } from "../json.js";
import { onlyIf, published } from "./sketching.js";

export const eksSources = published("terraform-aws-modules", "eks", "aws");

export const awsAuthMetadata = [{ name: "aws-auth", namespace: "kube-system" }];

/** How the EKS module from 18.20, and its aws-auth submodule, write the ConfigMap that maps IAM to Kubernetes. */
export const awsAuthResources: Readonly<Record<string, JsonObject>> = {
  "kubernetes_config_map.aws_auth": {
    count: onlyIf("var.create && var.create_aws_auth_configmap"),
    metadata: awsAuthMetadata,
  },
  "kubernetes_config_map_v1_data.aws_auth": {
    count: onlyIf("var.create && var.manage_aws_auth_configmap"),
    metadata: awsAuthMetadata,
    depends_on: ["kubernetes_config_map.aws_auth"],
  },
};

/** An attribute of the cluster, which every EKS sketch declares with a `count`. */
export const ofCluster = (attribute: string): string => `try(aws_eks_cluster.this[0].${attribute}, null)`;

export const clusterName = "${aws_eks_cluster.this[0].name}";

export const connectionOutputs = {
  cluster_arn: ofCluster("arn"),
  cluster_endpoint: ofCluster("endpoint"),
  cluster_certificate_authority_data: ofCluster("certificate_authority[0].data"),
};

/** What roles and charts are commonly given. None of it waits for nodes. */
export const controlPlaneOutputs = {
  cluster_version: ofCluster("version"),
  cluster_oidc_issuer_url: ofCluster("identity[0].oidc[0].issuer"),
  cluster_primary_security_group_id: ofCluster("vpc_config[0].cluster_security_group_id"),
  oidc_provider: ofCluster("identity[0].oidc[0].issuer"),
  oidc_provider_arn: "aws_iam_openid_connect_provider.oidc_provider.arn",
};

export const oidcProvider: Readonly<Record<string, JsonObject>> = {
  "aws_iam_openid_connect_provider.oidc_provider": { depends_on: ["aws_eks_cluster.this"] },
};
