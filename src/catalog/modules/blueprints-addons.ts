import type { JsonObject } from "../json.js";
import type { KnownModule } from "./known-module.js";
import { eachOf, onlyIf, outputsOf, passedOn, published, requires, settings } from "./sketching.js";

interface Chart {
  /** The chart and its release. Default: the key, with dashes. */
  readonly chart?: string;
  /** The module creates any but kube-system. Default: the chart's name. */
  readonly namespace?: string;
  /** Only a chart with an IAM role waits for the cluster's name and for `create_delay_dependencies`. */
  readonly role?: true;
  readonly overrides?: JsonObject;
}

const system = "kube-system";

/** By the name of the input that configures the chart. `enable_NAME` turns it on, and the output NAME describes it. */
const charts: Readonly<Record<string, Chart>> = {
  argo_events: {},
  argo_rollouts: {},
  argo_workflows: {},
  argocd: { chart: "argo-cd", namespace: "argocd" },
  aws_cloudwatch_metrics: { namespace: "amazon-cloudwatch", role: true },
  aws_efs_csi_driver: { namespace: system, role: true },
  aws_for_fluentbit: { chart: "aws-for-fluent-bit", namespace: system, role: true },
  aws_fsx_csi_driver: { namespace: system, role: true },
  aws_gateway_api_controller: {
    chart: "aws-gateway-controller-chart",
    namespace: "aws-application-networking-system",
    role: true,
    overrides: { name: '${try(var.aws_gateway_api_controller.name, "aws-gateway-api-controller")}' },
  },
  aws_load_balancer_controller: { namespace: system, role: true },
  aws_node_termination_handler: { role: true },
  aws_privateca_issuer: {
    role: true,
    overrides: {
      namespace: '${try(var.aws_privateca_issuer.namespace, var.cert_manager.namespace, "cert-manager")}',
      create_namespace: "${try(var.aws_privateca_issuer.create_namespace, false)}",
    },
  },
  bottlerocket_update_operator: {
    namespace: "brupop-bottlerocket-aws",
    overrides: {
      name: '${try(var.bottlerocket_update_operator.name, "brupop-operator")}',
      depends_on: ["helm_release.cert_manager"],
    },
  },
  cert_manager: {
    role: true,
    overrides: { set: '${concat([{ name = "installCRDs", value = true }], try(var.cert_manager.set, []))}' },
  },
  cluster_autoscaler: { namespace: system, role: true },
  cluster_proportional_autoscaler: { namespace: system },
  external_dns: { role: true },
  external_secrets: { role: true },
  gatekeeper: { namespace: "gatekeeper-system" },
  ingress_nginx: {},
  karpenter: { role: true },
  kube_prometheus_stack: {},
  metrics_server: { namespace: system },
  secrets_store_csi_driver: { namespace: system },
  secrets_store_csi_driver_provider_aws: { namespace: system },
  velero: { role: true },
  vpa: {},
};

function release(key: string, { chart = key.replaceAll("_", "-"), namespace = chart, role, overrides }: Chart) {
  return {
    count: onlyIf(`var.enable_${key} && var.create_kubernetes_resources`),
    ...settings(`var.${key}`, { name: chart, chart, namespace, create_namespace: namespace !== system }),
    ...settings(`var.${key}`, { wait: false, skip_crds: false, values: [], set: [] }),
    depends_on: role ? ["time_sleep.this"] : [],
    ...overrides,
  };
}

const keys = Object.keys(charts);

const addons: KnownModule = {
  sources: published("aws-ia", "eks-blueprints-addons", "aws"),
  inputs: {
    ...Object.fromEntries(keys.map((key) => [`enable_${key}`, false])),
    ...Object.fromEntries(keys.map((key) => [key, {}])),
    create_kubernetes_resources: true,
    create_delay_dependencies: [],
    enable_fargate_fluentbit: false,
    eks_addons: {},
    helm_releases: {},
  },
  requiredInputs: ["cluster_name", "cluster_endpoint", "oidc_provider_arn"],
  resources: {
    "time_sleep.this": {
      create_duration: "30s",
      triggers: {
        ...passedOn("cluster_name", "cluster_endpoint", "oidc_provider_arn"),
        custom: '${join(",", var.create_delay_dependencies)}',
      },
    },
    ...Object.fromEntries(Object.entries(charts).map(([key, chart]) => [`helm_release.${key}`, release(key, chart)])),
    "aws_eks_addon.this": {
      for_each: "${var.eks_addons}",
      ...passedOn("cluster_name"),
      addon_name: "${try(each.value.name, each.key)}",
      ...settings("each.value", { preserve: true }),
      depends_on: ["time_sleep.this", "helm_release.cert_manager"],
    },
    "helm_release.this": {
      for_each: eachOf("var.helm_releases", "var.create_kubernetes_resources"),
      name: "${try(each.value.name, each.key)}",
      chart: "${each.value.chart}",
      ...settings("each.value", { namespace: "default", create_namespace: false }),
      ...settings("each.value", { wait: false, skip_crds: false, values: [], set: [] }),
      depends_on: ["aws_eks_addon.this"],
    },
    "kubernetes_namespace_v1.aws_observability": {
      count: onlyIf("var.enable_fargate_fluentbit && var.create_kubernetes_resources"),
      metadata: [{ name: "aws-observability" }],
    },
  },
  outputs: outputsOf({
    ...Object.fromEntries(keys.map((key) => [key, `one(helm_release.${key}[*].metadata)`])),
    eks_addons: "aws_eks_addon.this",
    helm_releases: "helm_release.this",
  }),
};

const addonsWithHelm = (helm: string): KnownModule => ({
  ...addons,
  providers: { ...requires("kubernetes", ">= 2.20"), ...requires("helm", helm) },
});

const addon = (wait: boolean): KnownModule => ({
  sources: published("aws-ia", "eks-blueprints-addon", "aws"),
  inputs: {
    create: true,
    create_release: true,
    name: "",
    chart: "",
    chart_version: null,
    namespace: null,
    create_namespace: false,
    wait,
    skip_crds: false,
    values: [],
    set: [],
  },
  providers: requires("helm", ">= 2.9"),
  resources: {
    "aws_iam_role.this": {},
    "helm_release.this": {
      count: onlyIf("var.create && var.create_release"),
      name: "${coalesce(var.name, var.chart)}",
      namespace: '${coalesce(var.namespace, "default")}',
      version: "${var.chart_version}",
      ...passedOn("chart", "create_namespace", "wait", "skip_crds", "values", "set"),
      depends_on: ["aws_iam_role.this"],
    },
  },
  outputs: outputsOf({
    ...Object.fromEntries(
      ["name", "namespace", "chart", "version", "app_version", "revision", "values"].map((name) => [
        name,
        `try(helm_release.this[0].metadata[0].${name}, null)`,
      ]),
    ),
    iam_role_arn: "aws_iam_role.this.arn",
    iam_role_name: "aws_iam_role.this.name",
  }),
});

export const blueprintsAddons: readonly KnownModule[] = [
  { ...addonsWithHelm(">= 2.9"), versions: ">= 1.0.0, < 1.21.1", newest: "1.21.0" },
  { ...addonsWithHelm(">= 2.9, < 3.0"), versions: ">= 1.21.1, < 1.24.0", newest: "1.23.0" },
  { ...addonsWithHelm(">= 3.0"), versions: ">= 1.24.0", newest: "1.24.3" },
  { ...addon(true), versions: "< 1.1.0", newest: "1.0.0" },
  { ...addon(false), versions: ">= 1.1.0", newest: "1.3.0" },
];
