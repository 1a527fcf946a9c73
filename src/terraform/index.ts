/** One root as Terraform sees it: modules, overrides, references, providers and their versions. */
export { ageOf, type Age } from "./age.js";
export { attributeReads, isGuard } from "./attribute-reads.js";
export { usesOfAttribute, type AttributeUse } from "./attribute-uses.js";
export { ConfigLoader, type ParsedFiles } from "./config-loader.js";
export { isVersion, satisfies } from "./constraints.js";
export {
  configFilesAmong,
  isConfigFile,
  isOverrideFile,
  isTerragruntFile,
  lockFile,
  stackFile,
  terragruntFile,
  unitFileAmong,
  variableFilesAmong,
} from "./file-names.js";
export { findHolders, localSourcesIn } from "./find-callers.js";
export { sortFolders } from "./find-roots.js";
export { ignoredPathsOf, mayIgnoreChanges } from "./ignored-changes.js";
export { installable, type Installable } from "./installable.js";
export { legacyTerraformOf, type LegacyTerraform } from "./legacy.js";
export { generatedVariables, loadRoot, type LoadedRoot, type RootSettings } from "./load-root.js";
export type {
  Assembly,
  Declaration,
  Input,
  Module,
  ModuleCall,
  ModuleConfig,
  PassedInput,
  Provider,
  Resource,
  Root,
} from "./model.js";
export { blocksIn, hasUnreadCode, membersHiddenBy } from "./module-config.js";
export { asWords, describeSource, localFolder, parseRemoteSource, titleOf } from "./module-source.js";
export {
  addressIn,
  callsLeadingTo,
  createResource,
  isForOpenTofu,
  modulesFrom,
  realDeclaration,
  writtenByUser,
} from "./module.js";
export { lifecycleOf } from "./overrides.js";
export { intendedSource, unpublishedProvidersOf } from "./provider-sources.js";
export { isUnpinned, providerVersion, statedBounds, type ProviderVersion } from "./provider-versions.js";
export {
  factsOfProvider,
  isPlaceholder,
  normaliseProviderSource,
  providerKey,
  providerKeyOf,
  providerOf,
  providersOfferedTo,
  providerSource,
  providersPassedTo,
  providerType,
  resolveProvider,
} from "./providers.js";
export { addressesIn, targetOf, targetsIn, targetsOf, targetsOfBlock, type Target } from "./references.js";
export { anyOtherOutput, findSketch, sketchConfig, versionsAllowedBy } from "./sketches.js";
export type { Switch, SwitchValue } from "./switches.js";
export { callAt, resourceAt, undeclaredIn, undeclaredOfType } from "./undeclared.js";
export { WorkingFolder } from "./working-folder.js";
