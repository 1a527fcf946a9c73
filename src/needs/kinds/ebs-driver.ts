import { groupBy } from "../../base/index.js";
import { ebsDriver, gitOpsCharts, storageClassKeys } from "../../catalog/index.js";
import {
  addOnsOf,
  backingOfClaim,
  claimsOf,
  classNameOf,
  clustersOf,
  connectionsOf,
  defaultStorageClass,
  installsChart,
  instancesOfType,
  isOneCluster,
  isUnreadable,
  mayHaveVersion,
  objectsOf,
  opaqueCallsOf,
  originKeyOf,
  placementOfCluster,
  related,
  releasesOf,
  scriptsRunning,
  rootsOnCluster,
  signsOf,
  storageClassNamed,
  valuesUnderKey,
  view,
  viewBy,
  volumeNameOf,
  type Cluster,
  type Deployed,
  type Placement,
  type Stack,
} from "../../kubernetes/index.js";
import { isUnreadRoot } from "../../project/index.js";
import type { Root } from "../../terraform/index.js";
import { at, flagOf, readableText, scalar, textOf, type Value } from "../../values/index.js";
import { needOf, type Need, type NeedKind } from "../need.js";
import { driversInRoots, installing } from "./drivers.js";

/** From 1.23 a new EKS cluster hands EBS volumes to a CSI driver that it doesn't install. */
export const ebsDriverNeeds: NeedKind<EbsNeed> = {
  needs: (stack) =>
    clustersUsedBy(stack)
      .filter(
        ({ cluster: { facts, instance } }) =>
          facts?.type === "aws_eks_cluster" && mayHaveVersion(at(instance.config, "version"), ">= 1.23"),
      )
      .flatMap(({ cluster, root, placement }) =>
        needingEbs(stack, cluster)
          .filter((deployed) =>
            root === stack.root
              ? related(deployed.placement, placement)
              : isSameOrigin(stack, deployed.placement, placement),
          )
          .map(({ instance }) => ({ ...needOf({ instance }, "apply"), placement, cluster, clusterRoot: root })),
      ),
  provisionsFor: (stack, { placement }) => installing(stack, scalar(ebsDriver), placement),
  reach: { keyOf: () => ebsDriver, provisions: driversInRoots },
  seesAll(stack, { cluster, clusterRoot }) {
    const group = stack.group();
    const owner = group.stackOf(clusterRoot) ?? stack;
    // Where the cluster is another root's, so as a rule is the driver, and perhaps in one that was not read.
    if (clusterRoot !== stack.root && !group.isWhole) return false;
    return (
      !mayInstallUnseen(stack) &&
      !othersMayInstall(owner, cluster) &&
      !(clusterRoot !== stack.root && mayInstallUnseen(owner))
    );
  },
};

interface EbsNeed extends Need {
  readonly placement: Placement;
  readonly cluster: Cluster;
  readonly clusterRoot: Root;
}

/** Those that the root creates, and those of other roots that its providers connect to. */
function clustersUsedBy(stack: Stack): { cluster: Cluster; root: Root; placement: Placement }[] {
  const own = clustersOf(stack).map((cluster) => ({
    cluster,
    root: stack.root,
    placement: placementOfCluster(cluster),
  }));
  const far = (stack.group().stacks.length > 1 ? connectionsOf(stack) : []).flatMap(({ placement }) => {
    const { origin } = signsOf(stack, placement);
    return origin && origin.root.folder !== stack.root.folder ? { ...origin, placement } : [];
  });
  return [...own, ...[...groupBy(far, originKeyOf).values()].map(([first]) => first)];
}

function isSameOrigin(stack: Stack, ...placements: [Placement, Placement]): boolean {
  const [left, right] = placements.map((placement) => signsOf(stack, placement).origin);
  return left !== undefined && right !== undefined && isOneCluster(left, right);
}

function needingEbs(stack: Stack, cluster: Cluster): Deployed[] {
  const isEbs = (driver: Value | "none" | undefined): boolean => driver !== "none" && textOf(driver) === ebsDriver;
  // Auto Mode brings a driver of another name, which a class that we can't see may well use.
  if (flagOf(at(cluster.instance.config, "storage_config", "block_storage", "enabled"), false) !== false)
    return claimsOf(stack).filter((claim) => {
      const { driver, storageClass } = backingOfClaim(stack, claim);
      return isEbs(driver) && storageClass?.maker !== undefined;
    });
  const defaultsToGp2 = !mayHaveVersion(at(cluster.instance.config, "version"), ">= 1.30");
  const claims = claimsOf(stack).filter((claim) => {
    const takesDefault = !classNameOf(claim) && !volumeNameOf(claim) && !defaultStorageClass(stack, claim.placement);
    const { driver, volume } = backingOfClaim(stack, claim);
    return isEbs(driver) || (takesDefault && defaultsToGp2 && !volume);
  });
  const releases = releasesOf(stack).filter((release) =>
    valuesUnderKey(release, storageClassKeys).some(({ value }) =>
      isEbs(storageClassNamed(stack, value, release.placement).driver),
    ),
  );
  return [...claims, ...releases];
}

/** Whether a root that follows the cluster's, or finds the cluster by itself, may install the driver in a way that we can't read. */
const othersMayInstall = viewBy((owner, cluster: Cluster): boolean => {
  const group = owner.group();
  const followers = group.stacks.filter((each) => group.mayFollow(each, owner));
  return [...followers, ...rootsOnCluster(owner, placementOfCluster(cluster)).slice(1)].some(
    (each) => isUnreadRoot(each.root) || mayInstallUnseen(each),
  );
});

const mayInstallUnseen = view((stack): boolean => {
  const mentionsIt = (command: Value): boolean =>
    readableText(command).some((part) => typeof part === "string" && /ebs.csi/.test(part));
  return (
    opaqueCallsOf(stack).length > 0 ||
    addOnsOf(stack).some(({ name }) => name === undefined) ||
    releasesOf(stack).some((release) => release.chart === undefined || installsChart(release, gitOpsCharts)) ||
    objectsOf(stack).some(isUnreadable) ||
    instancesOfType(stack, ["flux_bootstrap_git"]).length > 0 ||
    scriptsRunning(stack, mentionsIt).length > 0
  );
});
