import { bootstrapReadinessGate } from "./bootstrap-readiness-gate.js";
import { csiDriverDependency } from "./csi-driver-dependency.js";
import { missingLoadConfigFile } from "./missing-load-config-file.js";
import { providerFromManagedResource } from "./provider-from-managed-resource.js";
import type { Rule } from "./rule.js";

export const rules: readonly Rule[] = [
  providerFromManagedResource,
  csiDriverDependency,
  missingLoadConfigFile,
  bootstrapReadinessGate,
];
