/** One view of objects, releases and clusters, whichever resource declares them. */
export { absentOutputsOf } from "./absent-outputs.js";
export { acrossRoots, clusterMakersFor, rootsOnCluster, type AcrossRoots, type InRoot } from "./across-roots.js";
export { actorsOf, blocksOf, isManaged, isSketched, realActor, realActorsOf, referredToBy } from "./actors.js";
export { addOnsOf, type AddOn } from "./add-ons.js";
export { kubernetesVersionOf, removedApiOf } from "./api-versions.js";
export { awsAuthCreationsOf, awsAuthPatchesOf, poolsMakingAwsAuth } from "./aws-auth.js";
export { mayHaveOwnChart, mayMakeService, needsNodesToBeReady, waitsUntilReady } from "./chart-contents.js";
export {
  chartSourceOf,
  isChosenByVariable,
  isFragment,
  isLeftOutOfClones,
  mayRunElsewhere,
  preparerOf,
  type ChartSource,
} from "./chart-sources.js";
export {
  candidateObjects,
  isKnownChart,
  releaseMakes,
  surelyMade,
  type ChartTest,
  type Made,
} from "./charts/contents.js";
export {
  foreignKindsOf,
  hasField,
  intercepting,
  ofKind,
  rejectingWebhook,
  serviceKind,
  shippedOfKind,
  type CustomKind,
} from "./charts/questions.js";
export { signsOf } from "./cluster-signs.js";
export { clusterAt, clustersOf, lookupAt, mayBeTurnedOn, scopeOf, type Cluster, type Lookup } from "./clusters.js";
export { conditionOf, mayExcludeEachOther } from "./conditions.js";
export {
  clientAt,
  clientsOf,
  connectionsOf,
  execSkipsKubeconfig,
  settingValue,
  talksToKubernetes,
  type Client,
  type Connection,
} from "./connections.js";
export { annotationAddedTo, autoscalerAgainst } from "./contested-fields.js";
export { chartsDefining, chartsThatMayDefine, definedKindsOf, manifestsDefining } from "./crds.js";
export { createStack, inPlaceOf, supposing } from "./create-stack.js";
export { creationsOf, preinstalledAs, type Creation } from "./creations.js";
export {
  emptyAksCredential,
  encodingFaults,
  powerlessGkeCertificate,
  setsOnlyPowerlessCredentials,
  type EmptyCredential,
  type EncodingFault,
} from "./credentials.js";
export { defaultBehind, repeatersOfTypes } from "./defaults.js";
export { directionsOf, type Direction } from "./directions.js";
export { driverNamed, installationsOf, provides, type Installation } from "./drivers.js";
export { duplicateEntriesOf, isCreatorsEntry } from "./duplicate-entries.js";
export { createdEarlier } from "./earlier-creations.js";
export { admitsCreator, bootstrapsAddOns, eksClustersOf, existsWith, managedGroupsOf } from "./eks.js";
export { creatorOf, plainTokenCommand } from "./exec-identity.js";
export { strandedDnsOf } from "./fargate.js";
export { freshPasswordIn, freshValueIn, type FreshValue } from "./fresh-values.js";
export { gateBetween, gatesBefore, gateTurnedOff, isGate, waitsForCluster } from "./gates.js";
export { groupsOf } from "./grouping.js";
export { helmBlocksOf, type HelmBlock } from "./helm-syntax.js";
export { givenValues, statedValue, valuesUnderKey } from "./helm-values.js";
export { addressNames, importOf, isWithin } from "./imports.js";
export { waitingInstallersOf } from "./installers.js";
export { karpenterReliancesOf } from "./karpenter.js";
export { writerOf } from "./kubeconfigs.js";
export {
  addressedKinds,
  addressUseOf,
  earlyAddressesOf,
  mayAwaitAddress,
  releaseMayAwaitAddress,
} from "./load-balancer-addresses.js";
export { hasUnreadTemplates, ownChartOf } from "./local-charts/own-chart.js";
export { localChartOf } from "./local-charts/read-chart.js";
export { assumedRole, lockoutsOf } from "./lockouts.js";
export { misparsedValues, type Misparsed } from "./misparsed-values.js";
export { namespacedIndex, type Named } from "./namespaced-index.js";
export { mayHaveOwnNodes, poolsOf } from "./nodes.js";
export {
  annotation,
  declaredObjectsOf,
  field,
  isUnreadable,
  namespaceOf,
  objectsNamed,
  objectsOf,
  objectsOfKind,
  placeOf,
  type Deployed,
  type KubernetesObject,
  type Template,
} from "./objects.js";
export { passedOutputsOf } from "./passed-outputs.js";
export {
  anywhere,
  isOneCluster,
  isUnspecified,
  originKeyOf,
  placementNamed,
  placementOfCluster,
  presumedClusters,
  related,
  type Placement,
} from "./placement.js";
export {
  callersWhilePlanning,
  contactsCluster,
  isKnownOnlyAfterApply,
  isReadWhilePlanning,
  planTimeCallers,
} from "./plan-time.js";
export {
  callsUsing,
  clientsUsing,
  deployingCallsOf,
  escapesValidation,
  isIdle,
  isUnlikelyUsed,
  isUnused,
  mayBeFragment,
  mayDeploy,
  neverConnects,
  onlyPossibleUsersOf,
  servesOnlyAwsAuth,
  staysIdle,
} from "./provider-use.js";
export { passwordTried, serverOf } from "./rancher-password.js";
export { bootstrapsOf, patienceOf, type Bootstrap } from "./rancher.js";
export { providerInstanceOf, readAs } from "./reads.js";
export { fieldsAt, referencesOf, secretMadeBy, wordsIn, type NameReference } from "./references.js";
export {
  chartMatches,
  deployedOf,
  installingReleasesOf,
  installsChart,
  mayHaveVersion,
  releaseAt,
  releasesOf,
  type Release,
} from "./releases.js";
export { renderedChartsOf, renderingsDefining } from "./rendered-charts.js";
export { computedFieldsOf, unexpectedRewritesOf, type Rewrite } from "./rewrites.js";
export { groupView, RootGroup } from "./root-group.js";
export { onOneCluster } from "./same-cluster.js";
export {
  deferrableLookupOf,
  fallbackOf,
  firstPlanFault,
  sameRunLink,
  takesOnlyRole,
  type Fallback,
  type SameRunLink,
} from "./same-run.js";
export { setUpSwitchOf } from "./set-up-switches.js";
export { slowPartOf } from "./slow-runs.js";
export {
  instancesOfType,
  isCall,
  isOn,
  isResource,
  mayDoAnything,
  opaqueCallsOf,
  resourcesOf,
  view,
  viewBy,
  type Stack,
} from "./stack.js";
export { defaultStorageClass, storageClassNamed } from "./storage-classes.js";
export { talosNodesOf } from "./talos-nodes.js";
export { tokenFlagsOf } from "./token-signer.js";
export { commandsSaying, isDeletedBetween, scriptsRunning, unreadModulesOn } from "./unread-work.js";
export { unresolvedIn } from "./unresolved.js";
export { unservedVersionOf } from "./unserved-versions.js";
export {
  backingOfClaim,
  backingOfVolume,
  bindsLate,
  claimsNamed,
  claimsOf,
  classNameOf,
  classOfClaim,
  sourcePath,
  volumeNameOf,
  volumesOf,
  waitsUntilBound,
  type Backing,
} from "./volumes.js";
export { mayAdopt, mountsOf, mountsOfClaim, waitsForPods, workloadsOf, type Mount } from "./workloads.js";
export { expressionsBehind, sourceTextOf } from "./written.js";
