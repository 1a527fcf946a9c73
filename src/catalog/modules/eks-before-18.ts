import {
  awsAuthMetadata,
  clusterName,
  connectionOutputs,
  controlPlaneOutputs,
  eksSources,
  ofCluster,
  oidcProvider,
} from "./eks-parts.js";
import type { KnownModule } from "./known-module.js";
import { eachOf, expression, onlyIf, outputsOf, requires } from "./sketching.js";

/** @param path The input that holds the kubeconfig's path or, if it ends in a slash, its folder. */
const writingKubeconfigTo = (path: string): KnownModule => ({
  sources: eksSources,
  inputs: {
    create_eks: true,
    write_kubeconfig: true,
    [path]: "./",
    worker_groups: [],
    worker_groups_launch_template: [],
    node_groups: {},
    fargate_profiles: {},
  },
  // The default of cluster_version moved from release to release, so the sketch has none.
  requiredInputs: ["cluster_name", "cluster_version"],
  resources: {
    "aws_eks_cluster.this": {
      count: onlyIf("var.create_eks"),
      name: "${var.cluster_name}",
      version: "${var.cluster_version}",
    },
    ...oidcProvider,
    "aws_eks_node_group.workers": {
      count: "${var.create_eks ? length(var.worker_groups) + length(var.worker_groups_launch_template) : 0}",
      cluster_name: clusterName,
    },
    "aws_eks_node_group.managed": { for_each: eachOf("var.node_groups", "var.create_eks"), cluster_name: clusterName },
    "aws_eks_fargate_profile.this": {
      for_each: eachOf("var.fargate_profiles", "var.create_eks"),
      cluster_name: clusterName,
    },
    "local_file.kubeconfig": {
      count: onlyIf("var.create_eks && var.write_kubeconfig"),
      filename: expression(
        `substr(var.${path}, -1, 1) == "/" ? format("%skubeconfig_%s", var.${path}, var.cluster_name) : var.${path}`,
      ),
      content: expression(ofCluster("endpoint")),
    },
  },
  outputs: outputsOf({
    ...connectionOutputs,
    ...controlPlaneOutputs,
    cluster_id: ofCluster("id"),
    kubeconfig: ofCluster("endpoint"),
    kubeconfig_filename: 'try(local_file.kubeconfig[0].filename, "")',
    workers_asg_names: "aws_eks_node_group.workers[*].id",
    workers_asg_arns: "aws_eks_node_group.workers[*].arn",
    node_groups: "aws_eks_node_group.managed",
    fargate_profile_ids: "[for profile in aws_eks_fargate_profile.this : profile.id]",
  }),
});

/** From 8.0 the kubernetes provider writes aws-auth; before that, a provisioner did. */
const managingAwsAuth = (row: KnownModule): KnownModule => ({
  ...row,
  inputs: { ...row.inputs, manage_aws_auth: true },
  resources: {
    ...row.resources,
    "kubernetes_config_map.aws_auth": {
      count: onlyIf("var.create_eks && var.manage_aws_auth"),
      metadata: awsAuthMetadata,
      depends_on: ["aws_eks_cluster.this"],
    },
  },
  outputs: { ...row.outputs, ...outputsOf({ config_map_aws_auth: "kubernetes_config_map.aws_auth[*]" }) },
});

const v7 = writingKubeconfigTo("config_output_path");
const v16 = managingAwsAuth(v7);
const v17 = managingAwsAuth(writingKubeconfigTo("kubeconfig_output_path"));

export const eksBefore18: readonly KnownModule[] = [
  { ...v7, versions: "< 8.0.0", newest: "7.0.1" },
  { ...v16, versions: ">= 8.0.0, < 11.0.0", newest: "10.0.0", providers: requires("kubernetes", ">= 1.6.2") },
  { ...v16, versions: ">= 11.0.0, < 17.0.0", newest: "16.2.0", providers: requires("kubernetes", ">= 1.11.1") },
  { ...v17, versions: ">= 17.0.0, < 18.0.0", newest: "17.24.0", providers: requires("kubernetes", ">= 1.11.1") },
];
