/** A resource that has a controller or a service install an application, and can wait until that is healthy. */
export interface InstallerType {
  /** The default of its `wait` argument. One that has none always waits. */
  readonly waits: boolean;
  /** Set when all that it installs goes into the namespace that its `namespace` argument names. */
  readonly hasNamespace?: boolean;
}

export const installerTypes: Readonly<Record<string, InstallerType>> = {
  argocd_application: { waits: false },
  azurerm_arc_kubernetes_cluster_extension: { waits: true },
  azurerm_arc_kubernetes_flux_configuration: { waits: true },
  azurerm_kubernetes_cluster_extension: { waits: true },
  azurerm_kubernetes_flux_configuration: { waits: true },
  carvel_kapp: { waits: true },
  flux_bootstrap_git: { waits: true },
  k14s_kapp: { waits: true },
  rancher2_app: { waits: true },
  rancher2_app_v2: { waits: true, hasNamespace: true },
  rancher2_multi_cluster_app: { waits: true },
};

/** The custom objects that do the same, by API group. */
export const installerKinds: Readonly<Record<string, readonly string[]>> = {
  "argoproj.io": ["Application"],
  "helm.toolkit.fluxcd.io": ["HelmRelease"],
  "kappctrl.k14s.io": ["App"],
  "kustomize.toolkit.fluxcd.io": ["Kustomization"],
};

/** Commands that wait for one of those objects: each is a line that has all of some words. */
export const installerWaitingCommands: readonly (readonly RegExp[])[] = [
  [/\bargocd\b/, /\bapp +(wait|sync)\b/],
  [/\bflux +reconcile\b/],
  [/\bkubectl\b/, /\bwait\b/, /\s(app|applications?|helmreleases?|hr|kustomizations?|ks)([\s./]|$)/i],
];
