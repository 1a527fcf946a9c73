import type { KnownError } from "./known-error.js";

/** Errors of the rancher2 and flux providers. */
export const bootstrapErrors: readonly KnownError[] = [
  {
    id: "rancher-login",
    title: "The provider could not log in to Rancher as admin",
    phrases: ["Timeout trying to login with admin user", "Login with admin user: Doing"],
    candidates: [
      {
        cause: "bootstrap-password-mismatch",
        likelyIf: { phrases: ["Unauthorized"], because: "the server was up, and refused the password" },
      },
      {
        cause: "bootstrap-readiness-gate",
        likelyIf: {
          phrases: ["dial tcp", "Bad Gateway", "Service Unavailable"],
          because: "the login did not reach the server",
        },
      },
      { cause: "already-bootstrapped" },
    ],
  },
  {
    id: "rancher-not-ready",
    title: "Rancher did not answer in time",
    phrases: ["Rancher is not ready"],
    candidates: [
      { cause: "bootstrap-readiness-gate" },
      { cause: "rancher-route", likelyIf: { phrases: ["x509"], because: "a server answered, with a bad certificate" } },
      { cause: "rancher-provider-bug" },
    ],
  },
  {
    id: "rancher-bootstrap-with-keys",
    title: "The rancher2 provider was given keys in bootstrap mode",
    phrases: ["mode activated. Token_key or access_key and secret_key can not be provided"],
    candidates: [{ cause: "bootstrap-provider-misuse" }, { cause: "rancher-keys-in-environment" }],
  },
  {
    id: "rancher-unauthorized",
    title: "Rancher rejected the provider's token",
    phrases: ["Bad response statusCode [401]"],
    candidates: [{ cause: "bootstrap-provider-misuse" }, { cause: "expired-credentials" }],
  },
  {
    id: "rancher-no-url",
    title: "The rancher2 provider has no api_url",
    phrases: ["no api_url provided"],
    candidates: [{ cause: "provider-not-configured" }],
  },
  {
    id: "rancher-cluster-inactive",
    title: "The Rancher cluster was not active yet",
    phrases: ["Cluster ID ... is not active"],
    candidates: [{ cause: "bootstrap-readiness-gate" }],
  },
  {
    id: "empty-yaml",
    title: "yamldecode was given an empty text, such as a kubeconfig that is not there yet",
    phrases: ['"yamldecode" failed: on line 1, column 1: missing start of document'],
    candidates: [{ cause: "bootstrap-readiness-gate" }, { cause: "rancher-provider-bug" }],
  },
  {
    id: "flux-unconfigured",
    title: "The flux provider had no clients",
    phrases: ["Unconfigured Clients"],
    candidates: [{ cause: "provider-from-managed-resource" }, { cause: "provider-not-configured" }],
  },
  {
    id: "flux-no-configuration",
    title: "The flux provider has neither `git` nor `kubernetes` settings",
    phrases: ["Git and Kubernetes configuration not found"],
    candidates: [{ cause: "provider-not-configured" }],
  },
  {
    id: "ssh-refused",
    title: "The SSH server refused the key",
    phrases: ["ssh: handshake failed: ssh: unable to authenticate"],
    types: ["flux_", "argocd_"],
    candidates: [{ cause: "deploy-key" }],
  },
];
