import { pathOf, type Api, type KubernetesObject } from "../harness/api.js";
import { reconcile, secondsSince, type StandIn } from "./stand-in.js";

interface Certificate extends KubernetesObject {
  readonly spec: { readonly secretName: string };
}

const group = "/apis/cert-manager.io/v1";
const issueSeconds = 6;

const definition = {
  metadata: { name: "certificates.cert-manager.io" },
  spec: {
    group: "cert-manager.io",
    scope: "Namespaced",
    names: { kind: "Certificate", plural: "certificates" },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        subresources: { status: {} },
        schema: { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } },
      },
    ],
  },
};

/** A cert-manager that is installed already, and takes a few seconds to write each Certificate's Secret. */
export const certManager: StandIn = {
  name: "cert-manager controller",
  async run({ api }, stop) {
    await api.create("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", definition);
    await reconcile(stop, async () => {
      for (const certificate of await api.list<Certificate>(`${group}/certificates`)) await issue(api, certificate);
    });
    // The next run must not find a Secret that is there already.
    await api.delete("/api/v1/namespaces/default/secrets");
  },
};

async function issue(api: Api, { metadata, spec }: Certificate): Promise<void> {
  if (secondsSince(metadata.creationTimestamp) < issueSeconds) return;
  await api.create("/api/v1/namespaces/default/secrets", {
    metadata: { name: spec.secretName },
    stringData: { "tls.crt": "certificate" },
  });
  const status = { conditions: [{ type: "Ready", status: "True" }] };
  await api.patch(`${pathOf(group, "certificates", metadata)}/status`, { status });
}
