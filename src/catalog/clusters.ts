export interface ClusterType {
  readonly type: string;
  /** The argument that names the cluster. */
  readonly nameArgument?: string;
  /** Data sources that fail when the cluster is absent, with the argument that takes its name. */
  readonly lookups?: Readonly<Record<string, string>>;
  /** Arguments that a cluster and a lookup of it have in common besides the name. */
  readonly scopeArguments?: readonly string[];
  /** What a lookup says of an absent cluster. */
  readonly notFound?: string;
  /** Separate resources that give it nodes, with the argument that names the cluster. */
  readonly pools?: Readonly<Record<string, string>>;
  /** When the cluster has nodes of its own, besides those pools. Default: always. */
  readonly ownNodes?: OwnNodes;
  /** Set when its address is the user's choice, and so can be written down before it exists. */
  readonly chosenAddress?: boolean;
  /** The type that hands out its kubeconfig, if that can be written without referring to the cluster. */
  readonly kubeconfigType?: string;
  /** For a cluster whose resource returns before it is up. */
  readonly readiness?: Readiness;
}

export interface Readiness {
  /** The resource or data source that waits for it. */
  readonly check: string;
  /** What those that don't wait get. */
  readonly error: string;
  /** Set when the cluster is run from another one, which is where the root's other objects presumably go. */
  readonly downstream?: boolean;
}

export interface OwnNodes {
  /** It has them when one of these dotted arguments is set and not false, */
  readonly when?: readonly string[];
  /** or when this one is not true. */
  readonly unless?: string;
}

function named(type: string, more: Partial<ClusterType> = {}): ClusterType {
  return { type, nameArgument: "name", lookups: { [type]: "name" }, ...more };
}

export const clusterTypes: readonly ClusterType[] = [
  named("aws_eks_cluster", {
    scopeArguments: ["region"],
    notFound: "reading EKS Cluster (...): couldn't find resource",
    pools: { aws_eks_node_group: "cluster_name", aws_eks_fargate_profile: "cluster_name" },
    ownNodes: { when: ["compute_config.enabled"] },
  }),
  named("google_container_cluster", {
    scopeArguments: ["location", "project"],
    pools: { google_container_node_pool: "cluster" },
    ownNodes: { when: ["enable_autopilot", "cluster_autoscaling.enabled"], unless: "remove_default_node_pool" },
  }),
  named("azurerm_kubernetes_cluster", {
    scopeArguments: ["resource_group_name"],
    notFound: "Managed Cluster was not found",
  }),
  named("digitalocean_kubernetes_cluster"),
  { type: "linode_lke_cluster" },
  {
    type: "oci_containerengine_cluster",
    pools: { oci_containerengine_node_pool: "cluster_id", oci_containerengine_virtual_node_pool: "cluster_id" },
    ownNodes: {},
  },
  named("scaleway_k8s_cluster", {
    scopeArguments: ["region"],
    pools: { scaleway_k8s_pool: "cluster_id" },
    ownNodes: {},
  }),
  { type: "ovh_cloud_project_kube", pools: { ovh_cloud_project_kube_nodepool: "kube_id" }, ownNodes: {} },
  named("civo_kubernetes_cluster", { scopeArguments: ["region"] }),
  {
    type: "vultr_kubernetes",
    pools: { vultr_kubernetes_node_pools: "cluster_id" },
    ownNodes: { when: ["node_pools"] },
  },
  named("exoscale_sks_cluster", {
    scopeArguments: ["zone"],
    pools: { exoscale_sks_nodepool: "cluster_id" },
    ownNodes: {},
  }),
  named("ibm_container_cluster", {
    lookups: { ibm_container_cluster: "name", ibm_container_cluster_config: "cluster_name_id" },
  }),
  named("ibm_container_vpc_cluster", {
    lookups: { ibm_container_vpc_cluster: "name", ibm_container_cluster_config: "cluster_name_id" },
  }),
  { type: "alicloud_cs_managed_kubernetes" },
  { type: "alicloud_cs_kubernetes" },
  { type: "alicloud_cs_serverless_kubernetes" },
  named("yandex_kubernetes_cluster", {
    scopeArguments: ["folder_id"],
    pools: { yandex_kubernetes_node_group: "cluster_id" },
    ownNodes: {},
  }),
  named("openstack_containerinfra_cluster_v1"),
  { type: "upcloud_kubernetes_cluster", pools: { upcloud_kubernetes_node_group: "cluster" }, ownNodes: {} },
  named("ionoscloud_k8s_cluster", { pools: { ionoscloud_k8s_node_pool: "k8s_cluster_id" }, ownNodes: {} }),
  named("rancher2_cluster", {
    readiness: { check: "rancher2_cluster_sync", error: "Cluster ID ... is not active", downstream: true },
  }),
  named("rancher2_cluster_v2", { scopeArguments: ["fleet_namespace"] }),
  named("k3d_cluster", { chosenAddress: true }),
  { type: "rke_cluster", chosenAddress: true },
  { type: "kind_cluster", chosenAddress: true },
  { type: "minikube_cluster", chosenAddress: true },
  {
    type: "talos_machine_bootstrap",
    chosenAddress: true,
    kubeconfigType: "talos_cluster_kubeconfig",
    readiness: { check: "talos_cluster_health", error: "connect: connection refused" },
  },
  { type: "talos_cluster", chosenAddress: true },
  { type: "tencentcloud_kubernetes_cluster" },
  { type: "huaweicloud_cce_cluster" },
  { type: "stackit_ske_cluster" },
  { type: "azurerm_redhat_openshift_cluster" },
  { type: "rhcs_cluster_rosa_hcp" },
];

/** What the source or name of an unreadable module says when it creates a cluster, */
export const clusterModuleWords =
  /(^|[^a-z])(eks|gke|aks|oke|lke|doks|rke2?|k3s|k3d|k0s|k8s|kube|kubernetes|kapsule|talos|openshift|cluster)([^a-z]|$)/;

/** and what it says when it only has to do with one, or makes a cluster of something else. */
export const nonClusterModuleWords =
  /(^|[^a-z])(auth|add-?ons?|iam|irsa|roles?|identity|lookup|data|info|remote-state|node-?(group|pool)s?|namespaces?|rds|aurora|redis|elasticache|ecs|msk|kafka|vault|consul)([^a-z]|$)/;

/** Machines that bring their own nodes or run a server. */
export const machineTypes: readonly string[] = [
  "aws_instance",
  "aws_spot_instance_request",
  "aws_autoscaling_group",
  "aws_lightsail_instance",
  "azurerm_virtual_machine",
  "azurerm_linux_virtual_machine",
  "azurerm_linux_virtual_machine_scale_set",
  "google_compute_instance",
  "google_compute_instance_from_template",
  "digitalocean_droplet",
  "hcloud_server",
  "linode_instance",
  "scaleway_instance_server",
  "vultr_instance",
  "openstack_compute_instance_v2",
  "vsphere_virtual_machine",
  "oci_core_instance",
  "equinix_metal_device",
  "exoscale_compute_instance",
  "harvester_virtualmachine",
  "outscale_vm",
  "upcloud_server",
  "civo_instance",
  "alicloud_instance",
  "ibm_is_instance",
  "yandex_compute_instance",
  "nutanix_virtual_machine",
  "proxmox_vm_qemu",
  "proxmox_virtual_environment_vm",
  "libvirt_domain",
  "docker_container",
];

/** Resources that write a file, with the argument that names it. */
export const fileWriters: Readonly<Record<string, string>> = {
  local_file: "filename",
  local_sensitive_file: "filename",
  kind_cluster: "kubeconfig_path",
};
