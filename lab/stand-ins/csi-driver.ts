import { pathOf, type Api, type KubernetesObject, type Metadata } from "../harness/api.js";
import { reconcile, type StandIn } from "./stand-in.js";

interface Claim extends KubernetesObject {
  readonly spec: {
    readonly volumeName?: string;
    readonly storageClassName?: string;
    readonly accessModes: readonly string[];
    readonly resources: { readonly requests: object };
  };
}

interface Volume extends KubernetesObject {
  readonly spec: { readonly csi?: { readonly driver: string } };
}

export const csiDrivers = "/apis/storage.k8s.io/v1/csidrivers";

/**
 * Every CSI driver. One is up while its CSIDriver object exists: then it provisions volumes for the claims that the real
 * volume controller hands to it, and its volumes can be unmounted.
 */
export const csiDriver: StandIn = {
  name: "CSI driver",
  run: ({ api }, stop) =>
    reconcile(stop, async () => {
      for (const claim of await api.list<Claim>("/api/v1/persistentvolumeclaims")) await provision(api, claim);
    }),
};

export async function canUnmount(api: Api, claimName: Metadata): Promise<boolean> {
  const claim = await api.get<Claim>(pathOf("/api/v1", "persistentvolumeclaims", claimName));
  const volume =
    claim?.spec.volumeName && (await api.get<Volume>(`/api/v1/persistentvolumes/${claim.spec.volumeName}`));
  const driver = volume ? volume.spec.csi?.driver : undefined;
  return driver === undefined || api.has(`${csiDrivers}/${driver}`);
}

async function provision(api: Api, { metadata, spec }: Claim): Promise<void> {
  const driver = metadata.annotations?.["volume.kubernetes.io/storage-provisioner"];
  if (spec.volumeName || !driver || !(await api.has(`${csiDrivers}/${driver}`))) return;
  const { namespace, name, uid } = metadata;
  await api.create("/api/v1/persistentvolumes", {
    metadata: { name: `pvc-${uid}` },
    spec: {
      capacity: spec.resources.requests,
      accessModes: spec.accessModes,
      storageClassName: spec.storageClassName,
      claimRef: { namespace, name, uid },
      csi: { driver, volumeHandle: uid },
    },
  });
}
