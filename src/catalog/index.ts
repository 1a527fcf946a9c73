/** Facts as data: providers, clusters, modules, drivers, charts and errors. */
export { grantTypes, shortLivedTokens, slowTypes, type GrantType } from "./access.js";
export {
  argumentDefaults,
  dataArguments,
  dataSourceFormulas,
  echoedAttributes,
  generatedAttributes,
  manifestAttributes,
  usualArguments,
} from "./attributes.js";
export { backendAccess, type BackendAccess } from "./backend-access.js";
export { builtInCatalog, type Catalog, type DescribedChart } from "./catalog.js";
export {
  anyKind,
  servedApis,
  type ChartEdition,
  type ChartFact,
  type ChartObjectTraits,
  type Doubt,
  type FieldFact,
  type FieldName,
  type Switch,
} from "./chart-facts.js";
export { closedRepositories, helmWithoutOci, helmWithTiller, soleCharts } from "./chart-repositories.js";
export { chartValueFacts, environmentKey, stringMapKey, type ChartValueFacts } from "./chart-values.js";
export {
  azureLookups,
  clusterModuleWords,
  fileWriters,
  machineTypes,
  nonClusterModuleWords,
  type ClusterType,
  type Readiness,
} from "./clusters.js";
export {
  aksCredentials,
  awsIdentityVariables,
  credentialAttributes,
  eksTokenCommands,
  gkeCredentials,
  kubeconfigBase64Keys,
  pemSettings,
  pemStart,
  type CredentialAttribute,
  type TokenCommand,
} from "./credentials.js";
export {
  alwaysSetNames,
  credentialSources,
  expiringAttributes,
  kubeconfigPathNames,
  loginTokenNames,
  providerFamilies,
  publicNames,
  publicNamesOf,
  sensitiveAttributes,
  sensitiveNames,
  utilityProviders,
} from "./crossings.js";
export { finalizersByChart, type Finalizing } from "./curated/chart-facts.js";
export {
  certificateApprovers,
  chartsWithReadinessHook,
  claimKeys,
  crdChartNames,
  daemonSetCharts,
  gitOpsCharts,
  loadBalancerControllers,
  namespaceCharts,
  nodePrerequisites,
  podlessCharts,
  storageClassKeys,
  workloadKindValues,
  type LoadBalancerController,
} from "./curated/charts.js";
export {
  firstRecentModules,
  firstRecentProviders,
  firstRecentTerraform,
  recentExec,
  recentLanguage,
  recentTypes,
} from "./dates.js";
export { addedAnnotations, autoscalers, freshTokens, uncomparedArguments, type AddedAnnotation } from "./drift.js";
export { instantTypes, typesTakingMinutes } from "./durations.js";
export {
  coreDnsPod,
  creatorEntryInput,
  creatorFlag,
  grantingCommand,
  installingCommand,
  machineEntryTypes,
  networkPluginCompanions,
  networkPlugins,
  nodeFleetTypes,
  selfManagedMark,
} from "./eks.js";
export { knownErrors } from "./errors.js";
export type { Action, Candidate, Circumstances, KnownError, Phrase } from "./errors/known-error.js";
export { chartVersionsFor, chartVersionsIn, type ChartVersion } from "./facts-by-version.js";
export { featureFloors, type Feature } from "./features.js";
export {
  applyingCommand,
  idleWords,
  patientTimeout,
  rancherClusterUsers,
  rancherClusterWaiters,
  scriptCommand,
  setUpSwitchNames,
  waitingCommand,
} from "./gates.js";
export { editionsOf, generatedChartNames } from "./generated-charts.js";
export {
  helmArgumentForms,
  helmSource,
  releaseMetadata,
  type ArgumentForm,
  type ArgumentForms,
} from "./helm-syntax.js";
export { installerKinds, installerTypes, installerWaitingCommands } from "./installers.js";
export type { Json, JsonObject } from "./json.js";
export {
  addressAttribute,
  builtInKinds,
  legacyGroup,
  secretMakers,
  typedFieldNames,
  volumeSources,
  type BuiltInKind,
} from "./kinds.js";
export {
  exceeds,
  listeningForLimits,
  noteLimit,
  noticeOf,
  type LimitListener,
  type LimitName,
} from "./limit-notices.js";
export { limits } from "./limits.js";
export { lookUp, matchesEntry } from "./lookup.js";
export {
  cloudProviders,
  exclusiveProviders,
  infrastructureModuleWords,
  kubernetesModuleWords,
  namePrefixPublishers,
  namingModuleWords,
  slowModuleWords,
} from "./module-words.js";
export type { KnownModule } from "./modules/known-module.js";
export { outputsOf } from "./modules/sketching.js";
export { egressTypes, kindsDeletedByPods, networkModuleWords } from "./networks.js";
export { deletingCommand, preinstalledObjects, shippedKinds, type Preinstalled } from "./preinstalled.js";
export {
  execVersionFrom2,
  helmFeatures,
  kubeconfigPathSettings,
  kubernetesTypeFloors,
  manifestSplitters,
  mapArgumentOfType,
  mapArguments,
  offlineDataSources,
  partnerProviders,
  providerFacts,
  settingsFrom2,
  type ProviderFacts,
} from "./providers.js";
export {
  builtInNamespaces,
  nameableKinds,
  namingKeys,
  objectReferences,
  podReferences,
  type ReferencePaths,
} from "./references.js";
export { releases } from "./releases.js";
export {
  betaTypes,
  clusterVersionArguments,
  execApis,
  lacksAlphaExec,
  removedApis,
  unknownApiErrors,
  type RemovedApi,
} from "./removed-apis.js";
export {
  defaultComputedFields,
  rewrittenByKind,
  rewrittenInPodSpec,
  type RewrittenFields,
} from "./rewritten-fields.js";
export { servesVersion } from "./served-versions.js";
export {
  accountArguments,
  backendFileName,
  commonStateName,
  everyClustersContexts,
  everyClustersHost,
  everyClustersKubeconfig,
  outputAttributes,
  remoteStateTypes,
  settingsFileName,
  stateFacts,
} from "./states.js";
export { diskTypes, ebsDriver, wellKnownClasses, type CsiDriver } from "./storage.js";
export { iamBindingTypes, identityPoolMember, identityPoolSuffix, projectReads } from "./workload-identity.js";
