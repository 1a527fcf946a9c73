import { clusterClients, macWords, type Candidate, type KnownError } from "./known-error.js";

const unknownSettings: Candidate = {
  cause: "provider-from-managed-resource",
  likelyIf: { actions: ["refresh", "read"], because: "it failed while planning, when such settings can be unknown" },
};

const notConfigured: Candidate = {
  cause: "provider-not-configured",
  likelyIf: { actions: ["create"], because: "it failed while creating, when every setting is known" },
};

const kubectlLoadsKubeconfig: Candidate = {
  cause: "missing-load-config-file",
  likelyIf: {
    types: ["kubectl_"],
    actions: ["create"],
    because: "the kubectl provider loads a kubeconfig by default, and every setting is known while creating",
  },
};

/** Failures to reach or enter a cluster. Other errors wrap them, and say less. */
export const connectionErrors: readonly KnownError[] = [
  {
    id: "goaway",
    title: "The server closed the HTTP/2 connection with GOAWAY",
    phrases: ["server sent GOAWAY and closed the connection"],
    candidates: [
      { cause: "goaway-chance" },
      {
        cause: "proxy-request-cap",
        likelyIf: {
          // A client numbers its streams 1, 3, 5, so the 100th request is stream 199.
          logWords: ["LastStreamID=199,", "LastStreamID=1999,", "LastStreamID=19999,"],
          because: "the last stream is exactly the 100th, 1,000th or 10,000th request of its connection",
        },
      },
    ],
  },
  {
    id: "localhost",
    title: "The provider had no cluster address and dialled localhost",
    phrases: [
      "http://localhost/api",
      "http://localhost/apis",
      "http://localhost/version",
      "dial tcp 127.0.0.1:80:",
      "dial tcp [::1]:80:",
    ],
    types: clusterClients,
    candidates: [
      unknownSettings,
      kubectlLoadsKubeconfig,
      notConfigured,
      {
        cause: "plan-needs-live-cluster",
        onlyIf: { actions: ["read"] },
        likelyIf: { actions: ["read"], because: "a data source was being read" },
      },
    ],
  },
  {
    id: "kubeconfig-not-found",
    title: "The kubeconfig file does not exist",
    phrases: [
      ".kube/config: no such file or directory",
      "kubeconfig...: no such file or directory",
      "'config_path' refers to an invalid path",
    ],
    candidates: [
      { cause: "missing-load-config-file" },
      { cause: "kubeconfig-absent" },
      { cause: "provider-from-managed-resource" },
    ],
  },
  {
    id: "no-rest-client",
    title: "The provider had no cluster to plan a manifest against",
    phrases: ["cannot create REST client: no client config"],
    candidates: [{ cause: "plan-needs-live-cluster" }, { cause: "provider-not-configured" }],
  },
  {
    id: "incomplete-provider",
    title: "The provider refused to start without a cluster address",
    phrases: [
      "invalid provider configuration: invalid configuration: no configuration has been provided",
      "default cluster has no server defined",
    ],
    candidates: [{ cause: "provider-from-managed-resource" }],
  },
  {
    id: "no-configuration",
    title: "The provider had no connection settings",
    phrases: ["no configuration has been provided"],
    candidates: [unknownSettings, notConfigured, { cause: "kubeconfig-absent" }],
  },
  {
    id: "token-expired",
    title: "The EKS token had expired",
    phrases: ["X-Amz-Date parameter is expired"],
    candidates: [{ cause: "expiring-cluster-token" }],
  },
  {
    id: "exec-not-found",
    title: "The provider could not find its credentials plugin",
    phrases: [
      "getting credentials: exec: executable ... not found",
      'getting credentials: exec: exec: "..." executable',
    ],
    candidates: [{ cause: "cli-missing" }],
  },
  {
    id: "exec-failed",
    title: "The provider's credentials plugin failed",
    phrases: [
      "getting credentials: exec: executable ... failed with exit code",
      "getting credentials: exec: exit status",
    ],
    candidates: [{ cause: "expired-credentials" }],
  },
  {
    id: "exec-api-removed",
    title: "The provider no longer speaks the credentials plugin's API version",
    phrases: ["exec plugin: invalid apiVersion"],
    candidates: [{ cause: "removed-api" }, { cause: "cli-outdated" }],
  },
  {
    id: "exec-answer-unreadable",
    title: "The credentials plugin answered in an API version that the provider can't read",
    phrases: ['no kind "ExecCredential" is registered for version'],
    candidates: [{ cause: "cli-outdated" }],
  },
  {
    id: "exec-interactive-mode",
    title: "The provider did not set up its credentials plugin fully",
    phrases: ["interactiveMode must be specified"],
    candidates: [{ cause: "helm-exec-bug" }],
  },
  {
    id: "anonymous",
    title: "The provider reached the cluster without credentials",
    phrases: ['User "system:anonymous" cannot'],
    candidates: [
      { cause: "plan-needs-live-cluster", onlyIf: { types: ["kubernetes_manifest"] } },
      unknownSettings,
      { cause: "expired-credentials" },
    ],
  },
  {
    id: "unauthorized",
    title: "The cluster rejected the provider's credentials",
    phrases: [": Unauthorized", "the server has asked for the client to provide credentials"],
    types: clusterClients,
    candidates: [
      { cause: "expiring-cluster-token" },
      {
        cause: "cluster-access-dependency",
        likelyIf: {
          actions: ["destroy"],
          logWords: ["aws_eks_access_", "aws_auth"],
          because: "it failed in a destroy that includes grants of access",
        },
      },
      { cause: "expired-credentials" },
      { cause: "caller-not-mapped" },
      // Inside a pod, a provider without settings tries that pod's own cluster.
      { cause: "provider-from-managed-resource", onlyIf: { actions: ["refresh", "read"] } },
    ],
  },
  {
    id: "not-pem",
    title: "The provider could not read a certificate or key",
    phrases: ["unable to parse bytes as PEM block", "failed to find any PEM data"],
    candidates: [{ cause: "certificate-not-decoded" }],
  },
  {
    id: "unknown-authority",
    title: "The server's certificate is not trusted",
    phrases: ["x509: certificate signed by unknown authority"],
    candidates: [{ cause: "wrong-ca" }, { cause: "certificate-not-decoded", onlyIf: { types: clusterClients } }],
  },
  {
    id: "no-such-host",
    title: "The server's name did not resolve",
    phrases: ["no such host"],
    candidates: [
      { cause: "dns" },
      { cause: "macos-dns", likelyIf: { logWords: macWords, because: "the log comes from a Mac" } },
      { cause: "provider-not-configured", onlyIf: { types: clusterClients } },
    ],
  },
  {
    id: "connection-timeout",
    title: "The connection to the server timed out",
    phrases: [":443: i/o timeout", ":6443: i/o timeout"],
    types: clusterClients,
    candidates: [{ cause: "cluster-unreachable" }],
  },
  {
    id: "manifest-client",
    title: "The provider could not connect to plan a manifest",
    phrases: ["Failed to construct REST client", "Invalid configuration for API client"],
    candidates: [
      { cause: "plan-needs-live-cluster" },
      { cause: "provider-not-configured" },
      { cause: "cluster-unreachable" },
    ],
  },
  {
    id: "connection-refused",
    title: "Nothing was listening at the cluster's address",
    phrases: [":443: connect: connection refused", ":6443: connect: connection refused"],
    types: clusterClients,
    candidates: [
      { cause: "cluster-unreachable" },
      {
        cause: "bootstrap-readiness-gate",
        likelyIf: {
          actions: ["create"],
          logWords: ["talos_machine_bootstrap", "rancher2_cluster"],
          because: "the same run makes a cluster that takes a while to come up",
        },
      },
    ],
  },
  {
    id: "kubectl-client",
    title: "The kubectl provider could not connect",
    phrases: ["failed to create kubernetes rest client"],
    candidates: [
      unknownSettings,
      kubectlLoadsKubeconfig,
      { cause: "expiring-cluster-token" },
      { cause: "kubeconfig-absent" },
    ],
  },
  {
    id: "helm-client",
    title: "The helm provider could not connect",
    phrases: ["Kubernetes cluster unreachable"],
    candidates: [unknownSettings, { cause: "cluster-unreachable" }, { cause: "provider-not-configured" }],
  },
];
