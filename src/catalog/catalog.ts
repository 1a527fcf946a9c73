import { clusterTypes, type ClusterType } from "./clusters.js";
import { gateTypes } from "./gates.js";
import { knownModules } from "./modules/index.js";
import type { KnownModule } from "./modules/known-module.js";
import { csiDrivers, type CsiDriver } from "./storage.js";

/** The tables to which a team can add rows of its own. */
export interface Catalog {
  readonly modules: readonly KnownModule[];
  readonly clusterTypes: readonly ClusterType[];
  readonly csiDrivers: readonly CsiDriver[];
  readonly gateTypes: readonly string[];
}

export const builtInCatalog: Catalog = { modules: knownModules, clusterTypes, csiDrivers, gateTypes };
