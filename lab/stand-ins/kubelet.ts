import { pathOf, type Api, type KubernetesObject } from "../harness/api.js";
import { canUnmount } from "./csi-driver.js";
import { reconcile, secondsSince, type StandIn } from "./stand-in.js";

interface Pod extends KubernetesObject {
  readonly spec: {
    readonly nodeName?: string;
    readonly containers: readonly { readonly readinessProbe?: { readonly initialDelaySeconds?: number } }[];
    readonly volumes?: readonly { readonly persistentVolumeClaim?: { readonly claimName: string } }[];
  };
  readonly status: { readonly phase: string };
}

/**
 * Serves the pods of every node that exists, and runs no containers. A pod is ready after its probe's initial delay. A
 * deleted pod takes its whole grace period, and then goes as soon as its volumes can be unmounted.
 */
export const kubeletsOfPools: StandIn = {
  name: "kubelet",
  run: ({ api }, stop) => reconcile(stop, () => syncPods(api)),
};

/** The same, with a node of its own. */
export const kubelet: StandIn = {
  name: "kubelet",
  async run({ api }, stop) {
    await addNode(api, "node");
    await reconcile(stop, () => syncPods(api));
  },
};

export async function addNode(api: Api, name: string): Promise<void> {
  const room = { cpu: "8", memory: "32Gi", pods: "110" };
  await api.create("/api/v1/nodes", {
    metadata: { name, labels: { "kubernetes.io/hostname": name } },
    status: { capacity: room, allocatable: room, conditions: [{ type: "Ready", status: "True" }] },
  });
}

/** Whether a pod with this `app` label is ready, and not being deleted. */
export async function isRunning(api: Api, app: string): Promise<boolean> {
  const pods = await api.list<Pod>(`/api/v1/pods?labelSelector=app=${app}`);
  return pods.some(({ metadata, status }) => status.phase === "Running" && !metadata.deletionTimestamp);
}

async function syncPods(api: Api): Promise<void> {
  const nodes = await api.list("/api/v1/nodes");
  for (const pod of await api.list<Pod>("/api/v1/pods")) {
    if (nodes.some(({ metadata }) => metadata.name === pod.spec.nodeName)) await syncPod(api, pod);
  }
}

async function syncPod(api: Api, { metadata, spec, status }: Pod): Promise<void> {
  const path = pathOf("/api/v1", "pods", metadata);
  if (metadata.deletionTimestamp) {
    // The API server sets the timestamp to the end of the grace period.
    if (secondsSince(metadata.deletionTimestamp) < 0) return;
    const claims = (spec.volumes ?? []).flatMap((volume) => volume.persistentVolumeClaim?.claimName ?? []);
    const unmounted = await Promise.all(claims.map((name) => canUnmount(api, { ...metadata, name })));
    if (unmounted.every(Boolean)) await api.delete(`${path}?gracePeriodSeconds=0`);
  } else if (status.phase === "Pending") {
    const delay = spec.containers[0]?.readinessProbe?.initialDelaySeconds ?? 0;
    if (secondsSince(metadata.creationTimestamp) < delay) return;
    await api.patch(`${path}/status`, {
      status: { phase: "Running", conditions: [{ type: "Ready", status: "True" }] },
    });
  }
}
