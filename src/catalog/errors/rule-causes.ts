/** The causes that a rule looks for, by its id. Each says what went wrong in the run, and the way out. */
export const ruleCauses = {
  "provider-from-managed-resource": {
    summary: "The provider's settings come from a cluster in the same state, and were unknown when it connected",
    remedy:
      "Move what runs on the cluster to a root of its own. To get past this run, apply the cluster alone with -target.",
  },
  "provider-not-configured": {
    summary: "The resource uses a provider block without settings, so it got whatever the environment holds",
    remedy: "Give that block the cluster's settings, or pass the configured alias with `provider` or `providers`.",
  },
  "missing-load-config-file": {
    summary: "The provider tried to load a kubeconfig although it has a host, and dropped its settings without one",
    remedy:
      "Set load_config_file = false on kubectl, and on kubernetes or helm below 2.0. Later releases reject the setting.",
  },
  "obsolete-load-config-file": {
    summary: "The kubernetes and helm providers lost load_config_file in 2.0",
    remedy: "Delete the argument. If it was true, name the kubeconfig in config_path.",
  },
  "plan-needs-live-cluster": {
    summary: "A manifest or data source needs the API server to plan, and the cluster is made by the same run",
    remedy: "Apply the cluster from a root of its own first. depends_on defers a data source, but not a manifest.",
  },
  "cluster-lookup-before-create": {
    summary: "A data source looked up a cluster that this run has yet to create",
    remedy: "Use the attributes of the cluster's own resource or module in place of the lookup.",
  },
  "expiring-cluster-token": {
    summary: "The provider holds an EKS token from a data source, which expires after 15 minutes",
    remedy: "Replace `token` with an `exec` that runs `aws eks get-token`, so that tokens are fetched as needed.",
  },
  "cluster-access-dependency": {
    summary: "Terraform's own access to the cluster was not yet granted, or already removed",
    remedy:
      "Make the resource depend on the access entry and its policy association. Restore them to finish a destroy.",
  },
  "crd-in-same-run": {
    summary: "kubernetes_manifest needs its CRD to plan, and the same run installs the CRD",
    remedy: "Install the CRD from an earlier root, or apply the object with kubectl_manifest and depends_on.",
  },
  "crd-dependency": {
    summary: "The object was applied before the chart that installs its CRD",
    remedy: "Add the chart's release to the object's depends_on.",
  },
  "namespace-dependency": {
    summary: "The object was created before its namespace",
    remedy: "Refer to the namespace's resource in place of its literal name.",
  },
  "read-before-ready": {
    summary: "A Secret was read before the controller had made it",
    remedy: "Give the object that yields the Secret a `wait` for its Ready condition, and read the Secret after it.",
  },
  "unknown-manifest-keys": {
    summary: "count or for_each comes from a documents data source that is not read until apply",
    remedy: "Keep unknown values and depends_on, also that of an enclosing module, away from the data source.",
  },
  "csi-driver-dependency": {
    summary: "The CSI driver was destroyed first, so nothing can unmount or release the volume",
    remedy:
      "Add the driver to the depends_on of the volume and the claim. To finish this destroy, install the driver again.",
  },
  "csi-driver-missing": {
    summary: "No CSI driver serves the claim: from 1.23, EKS needs one for EBS and does not include it",
    remedy: "Install the aws-ebs-csi-driver add-on with an IAM role, and name a StorageClass in the claim.",
  },
  "claim-consumer-dependency": {
    summary: "A workload that mounts the claim was still running, because nothing has it destroyed first",
    remedy: "Make the workload depend on the claim, with wait_until_bound = false if its class binds on first use.",
  },
  "volume-dependency": {
    summary: "A disk was destroyed before its volume, or a volume before its claim",
    remedy: "Refer to the disk's or the volume's resource in place of its literal name.",
  },
  "claim-binding-deadlock": {
    summary: "The claim waits to be bound, its class waits for a pod, and the pod waits for the claim",
    remedy: "Set wait_until_bound = false on the claim.",
  },
  "node-pool-dependency": {
    summary: "The cluster had no nodes at that moment, so no pod could start or clean up",
    remedy: "Add the node pools to the depends_on of what runs on them.",
  },
  "load-balancer-controller-dependency": {
    summary: "The load balancer controller was destroyed before the Ingresses and Services that it cleans up after",
    remedy:
      "Make them depend on the controller's release. Delete the leftover load balancers and their security groups.",
  },
  "admission-webhook-race": {
    summary: "The object was created while a chart's webhook was registered but its pods were not ready",
    remedy: "Make it depend on that chart's release, and let the release wait for its pods.",
  },
  "kustomization-missing-namespace": {
    summary: "An object of the kustomization has no namespace, and this provider does not fall back to `default`",
    remedy: "Set `namespace` in the kustomization or on the object.",
  },
  "kustomization-apply-order": {
    summary: "Objects were applied together with the CRD or Namespace that they need",
    remedy: "Apply ids_prio[0], [1] and [2] in three resources, each depending on the one before.",
  },
  "bootstrap-password-mismatch": {
    summary: "The provider tried a first password other than the server's, which is random from Rancher 2.6 unless set",
    remedy: "Give initial_password the value of the chart's bootstrapPassword. Waiting longer does not help.",
  },
  "bootstrap-readiness-gate": {
    summary: "The server or cluster was used before it was up",
    remedy:
      "Order rancher2_bootstrap after the install and raise its provider's timeout; use a new cluster through rancher2_cluster_sync.",
  },
  "bootstrap-provider-misuse": {
    summary: "One rancher2 provider block serves both the bootstrap and ordinary resources",
    remedy: "Keep bootstrap = true for rancher2_bootstrap alone, and give its token to a second provider block.",
  },
} as const;
