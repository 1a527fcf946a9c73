export { lint } from "./engine/lint.js";
export { UsageError, type LintOptions, type VariableInput } from "./engine/options.js";
export type {
  Cause,
  Diagnostic,
  Edit,
  Finding,
  Fix,
  LintResult,
  Location,
  Summary,
  TraceStep,
} from "./engine/result.js";
export type { Phase, Severity } from "./rules/metadata.js";
