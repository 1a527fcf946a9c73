export interface LoadBalancerController {
  readonly charts: readonly string[];
  readonly ingressClass: string;
  /** The dotted value that makes that class the default. */
  readonly defaultClassSwitch: string;
  /** How an IngressClass of another name hands its Ingresses to it. */
  readonly ingressController: string;
  /** The annotation that hands it a Service, and the values that do so. */
  readonly serviceAnnotation: { readonly name: string; readonly values: readonly string[] };
  readonly serviceClass: string;
}

/** Controllers that make cloud load balancers, and hold a finalizer on the object until they have removed them. */
export const loadBalancerControllers: readonly LoadBalancerController[] = [
  {
    charts: ["aws-load-balancer-controller", "aws-alb-ingress-controller"],
    ingressClass: "alb",
    defaultClassSwitch: "ingressClassConfig.default",
    ingressController: "ingress.k8s.aws/alb",
    serviceAnnotation: { name: "service.beta.kubernetes.io/aws-load-balancer-type", values: ["external", "nlb-ip"] },
    serviceClass: "service.k8s.aws/nlb",
  },
];

/** Charts, add-ons and workloads without which no node becomes ready. */
export const nodePrerequisites =
  /(^|[^a-z])(cni|cilium|calico|tigera|flannel|canal|weave-net|antrea|kube-ovn|kube-router|aws-node|kube-proxy|cloud-controller(-manager)?|cloud-provider|ccm|pod-identity-agent)([^a-z]|$)/;

/** Charts without which a kubelet gets no serving certificate, so that a health check of its cluster does not pass. */
export const certificateApprovers = /kubelet-.*approver/;

/** Where nothing better is known: the names of charts that hold only definitions or custom objects. */
export const podlessCharts = /(^|-)crds?$|^(base|raw|argocd-apps|flux2-sync)$/;

/** Likewise for charts that make namespaces. */
export const namespaceCharts = /(^|-)namespaces?($|-)/;

/** Likewise for charts that run only DaemonSets, which Helm finds ready at once in a cluster without nodes. */
export const daemonSetCharts =
  /(^|-)device-plugin$|^(prometheus-node-exporter|dcgm-exporter|node-problem-detector|node-local-dns|(aws-for-)?fluent-bit|aws-cloudwatch-metrics)$/;

/** The value that picks a Deployment or a DaemonSet, in charts that have no default for it and so show only one. */
export const workloadKindValues: Readonly<Record<string, string>> = {
  "opentelemetry-collector": "mode",
};

/** Charts that go on to install whatever a Git repository says. */
export const gitOpsCharts: readonly string[] = ["argo-cd", "argocd-apps", "flux2", "flux2-sync", "flux-operator"];

/** The keys under which charts take the name of an existing claim, and of a StorageClass. */
export const claimKeys = /(existing(volume|persistentvolume)?claim(name)?|existingpvc|^claimname|^pvcname)$/i;
export const storageClassKeys = /^(default)?storageclass(name)?$/i;

/** Charts whose name says that they hold CRDs. */
export const crdChartNames = /(^|-)crds?(-|$)/;

/** Charts whose hook Job, if it is on, ends only once their webhook answers. */
export const chartsWithReadinessHook: readonly string[] = ["cert-manager"];
