import { createServer } from "node:https";
import { pathOf, type Api, type KubernetesObject } from "../harness/api.js";
import { isRunning } from "./kubelet.js";
import { reconcile, serve, type StandIn } from "./stand-in.js";

const app = "aws-load-balancer-controller";
const group = "/apis/networking.k8s.io/v1";
const finalizer = "ingress.k8s.aws/resources";

/**
 * Works only while the pod of its chart runs. It then admits Services, and keeps a finalizer on each Ingress until it has
 * seen the Ingress being deleted.
 */
export const loadBalancerController: StandIn = {
  name: "AWS load balancer controller",
  run: ({ api, ca, key, ports }, stop) =>
    Promise.all([
      serve(createServer({ cert: ca, key }), ports.webhook, stop, async ({ body }) => {
        if (!(await isRunning(api, app))) return { status: 503, body: "" };
        const { uid } = body.request as { uid: string };
        return { body: { apiVersion: body.apiVersion, kind: body.kind, response: { uid, allowed: true } } };
      }),
      reconcile(stop, async () => {
        if (!(await isRunning(api, app))) return;
        for (const ingress of await api.list(`${group}/ingresses`)) await syncIngress(api, ingress);
      }),
    ]),
};

async function syncIngress(api: Api, { metadata }: KubernetesObject): Promise<void> {
  const path = pathOf(group, "ingresses", metadata);
  await api.patch(path, { metadata: { finalizers: metadata.deletionTimestamp ? [] : [finalizer] } });
  await api.patch(`${path}/status`, { status: { loadBalancer: { ingress: [{ hostname: "balancer.invalid" }] } } });
}
