import { macWords, type KnownError } from "./known-error.js";

/** How the kustomization and kubectl providers name kinds that every cluster has. */
const builtInKinds = [
  "GroupVersionKind '/v1",
  "resource [v1/",
  ...["apps", "batch", "policy", "autoscaling", "networking.k8s.io", "rbac.authorization.k8s.io"].flatMap((group) => [
    `GroupVersionKind '${group}/`,
    `resource [${group}/`,
  ]),
];

const neverAnswered = {
  phrases: builtInKinds,
  because: "every cluster has this kind, so the provider never got an answer",
};

/** Errors about one cluster, object or release, from a server that was reached or so it seemed. */
export const objectErrors: readonly KnownError[] = [
  {
    id: "cluster-not-found",
    title: "The cluster that was looked up does not exist",
    phrases: [
      "reading EKS Cluster (...): couldn't find resource",
      "No cluster found for name",
      "Managed Cluster ... was not found",
      "Kubernetes Cluster (...) was not found",
    ],
    candidates: [{ cause: "cluster-lookup-before-create" }, { cause: "cluster-elsewhere" }],
  },
  {
    id: "kustomization-retries",
    title: "The kustomization provider gave up waiting for a kind or a namespace",
    phrases: ["couldn't find resource (21 retries)"],
    types: ["kustomization"],
    candidates: [
      { cause: "kustomization-apply-order" },
      { cause: "kustomization-missing-namespace" },
      { cause: "crd-dependency" },
      {
        cause: "macos-dns",
        likelyIf: {
          phrases: builtInKinds,
          logWords: macWords,
          because: `${neverAnswered.because}, and the log comes from a Mac`,
        },
      },
      { cause: "cluster-unreachable", likelyIf: neverAnswered },
    ],
  },
  {
    id: "kustomization-no-namespace",
    title: "A namespaced object has no namespace",
    phrases: ["is namespace scoped and must set metadata.namespace"],
    candidates: [{ cause: "kustomization-missing-namespace" }],
  },
  {
    id: "kubectl-unknown-kind",
    title: "The kubectl provider did not find the object's kind",
    phrases: ["isn't valid for cluster, check the APIVersion and Kind fields are valid"],
    candidates: [
      { cause: "crd-dependency" },
      { cause: "wrong-api-version" },
      { cause: "cluster-unreachable", likelyIf: neverAnswered },
      { cause: "expired-credentials", likelyIf: neverAnswered },
    ],
  },
  {
    id: "unknown-kind",
    title: "The cluster does not know the object's kind",
    phrases: [
      "no matches for kind",
      "Failed to determine GroupVersionResource for manifest",
      "API did not recognize GroupVersionKind from manifest",
    ],
    candidates: [
      { cause: "crd-in-same-run", onlyIf: { types: ["kubernetes_manifest"] } },
      { cause: "crd-dependency", onlyIf: { types: ["helm_", "kubectl_", "kustomization"] } },
      { cause: "wrong-api-version" },
    ],
  },
  {
    id: "namespace-not-found",
    title: "The object's namespace does not exist",
    phrases: ['namespaces "..." not found'],
    candidates: [{ cause: "namespace-dependency" }, { cause: "object-never-created" }],
  },
  {
    id: "secret-not-found",
    title: "The Secret that was read does not exist",
    phrases: ['secrets "..." not found', "Attempt to index null value ... data.kubernetes_secret"],
    candidates: [{ cause: "read-before-ready" }, { cause: "object-never-created" }],
  },
  {
    id: "claim-protected",
    title: "A claim could not be deleted, because a pod still uses it",
    phrases: ["still exists with finalizers: [kubernetes.io/pvc-protection"],
    types: ["kubernetes_persistent_volume_claim", "kubernetes_manifest"],
    candidates: [
      // A workload that is merely unordered is destroyed at the same time, which frees the claim; a lost driver never does.
      { cause: "csi-driver-dependency" },
      { cause: "claim-consumer-dependency" },
      { cause: "node-pool-dependency" },
      { cause: "unmanaged-pod" },
    ],
  },
  {
    id: "volume-in-use",
    title: "A volume or its disk could not be deleted, because it is still in use",
    phrases: ["Persistent volume ... still exists (", "VolumeInUse", "The disk resource ... is already being used by"],
    candidates: [{ cause: "volume-dependency" }, { cause: "csi-driver-dependency" }, { cause: "unmanaged-pod" }],
  },
  {
    id: "claim-without-class",
    title: "A claim has neither a volume nor a StorageClass",
    phrases: ["no persistent volumes available for this claim and no storage class is set"],
    candidates: [{ cause: "csi-driver-missing" }, { cause: "no-default-class" }],
  },
  {
    id: "balancer-not-released",
    title: "An Ingress or Service could not be deleted, because its finalizer was never lifted",
    phrases: ["Ingress (...) still exists", "Service (...) still exists"],
    candidates: [{ cause: "load-balancer-controller-dependency" }],
  },
  {
    id: "vpc-in-use",
    title: "The network could not be deleted, because something is still in it",
    phrases: ["DependencyViolation: The ... has dependencies and cannot be deleted"],
    candidates: [{ cause: "load-balancer-controller-dependency" }, { cause: "leftover-interfaces" }],
  },
  {
    id: "addon-degraded",
    title: "An EKS add-on never became healthy",
    phrases: ["last state: 'DEGRADED'"],
    types: ["aws_eks_addon"],
    candidates: [{ cause: "node-pool-dependency" }, { cause: "nodes-not-joined" }],
  },
  {
    id: "aws-auth-exists",
    title: "The aws-auth ConfigMap is already there",
    phrases: ['configmaps "aws-auth" already exists'],
    candidates: [{ cause: "aws-auth-made-by-eks" }, { cause: "provider-not-configured" }],
  },
  {
    id: "aws-auth-absent",
    title: "The provider did not find the aws-auth ConfigMap",
    phrases: ['The configmap "aws-auth" does not exist'],
    candidates: [
      { cause: "provider-not-configured" },
      { cause: "cluster-unreachable" },
      { cause: "aws-auth-not-made" },
    ],
  },
  {
    id: "api-removed",
    title: "The provider expects something that the cluster no longer offers",
    phrases: ["(post ingresses.extensions)", "Waiting for default secret of"],
    candidates: [{ cause: "removed-api" }],
  },
  {
    id: "inconsistent-result",
    title: "The object came back different from the manifest",
    phrases: ["Provider produced inconsistent result after apply"],
    types: ["kubernetes_manifest"],
    candidates: [{ cause: "manifest-normalised-value" }, { cause: "webhook-changed-object" }],
  },
  {
    id: "release-name-in-use",
    title: "A Helm release of that name already exists",
    phrases: ["cannot re-use a name that is still in use"],
    // Helm 3.0 to 3.1 plans to create a release again when it can't reach the cluster to refresh it.
    candidates: [{ cause: "interrupted-release" }, { cause: "provider-from-managed-resource" }],
  },
  {
    id: "release-pending",
    title: "The Helm release is locked by another operation",
    phrases: ["another operation (install/upgrade/rollback) is in progress"],
    candidates: [{ cause: "interrupted-release" }],
  },
];
