/** What an expression is worth before apply, and where that came from. */
export { formula } from "./data-sources/formula.js";
export { dependsOnBehind } from "./deferral.js";
export type { Environment } from "./environment.js";
export { Evaluator } from "./evaluator.js";
export { keyOriginsOf } from "./expansion.js";
export { evaluate } from "./expression/evaluate.js";
export { mapFields } from "./expression/fields.js";
export { attributeOf } from "./expression/traversal.js";
export { fromJson } from "./from-json.js";
export { stringList, uncomputed, type Definition } from "./functions/definition.js";
export { declarationOf, type Instance } from "./instance.js";
export { holderOf, isReached, memberReadsIn, type MemberRead } from "./member-reads.js";
export { entriesOf, fieldOf, itemsOf } from "./members.js";
export { effectOf, mergeOrigins, through, withOrigins, type ForeignSource, type Origin, type Step } from "./origins.js";
export {
  exportedOutputs,
  homeMark,
  nothingOutside,
  sharedMark,
  sharedTextOf,
  unownedOutputs,
  withDefaults,
  type Outside,
} from "./outside.js";
export { at, blockPresence, differ, elementsOf, flagOf, isSet, quoted, same, textOf } from "./read.js";
export { containsError, deepOrigins, identityOf, isCollection, isExact } from "./summary.js";
export { TextCache } from "./text-cache.js";
export { concatenate, encodedIn, knownTextOf, partsOf, readableText, type Part } from "./text.js";
export {
  failure,
  list,
  object,
  once,
  opaque,
  scalar,
  undetermined,
  type ObjectValue,
  type Scalar,
  type Value,
} from "./value.js";
export type { Supposition } from "./variables.js";
export { brokenYamlLine, readYaml, yamlDocuments } from "./yaml.js";
export { yamlLibrary } from "./yaml/nodes.js";
