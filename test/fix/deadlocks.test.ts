import { describe, expect, it } from "vitest";
import { call, sources } from "../support/findings.js";
import { dependsOn, fixFiles, namespace, secret } from "./support.js";

const inShop = "kubernetes_namespace.shop.metadata[0].name";

const typed = (type: string, name: string, body = "", inNamespace = '"shop"') => `resource "${type}" "${name}" {
  metadata {
    name      = "${name}"
    namespace = ${inNamespace}
  }
  ${body}
}
`;
const pod = (spec: string) => typed("kubernetes_pod_v1", "web", `spec {\n${spec}\n}`, inShop);
const nested = (path: string, body: string) =>
  path.split(".").reduceRight((inner, name) => `${name} {\n${inner}\n}`, body);
const manifest = (name: string, body: string, more = "") =>
  `resource "kubectl_manifest" "${name}" {\n  yaml_body = ${body}\n  ${more}\n}\n`;
const custom = (name: string, apiVersion: string, kind: string, spec: string, inNamespace = '"shop"') =>
  manifest(
    name,
    `yamlencode({ apiVersion = "${apiVersion}", kind = "${kind}", metadata = { name = "${name}", namespace = ${inNamespace} }, spec = ${spec} })`,
  );
const chart = (more: string, name = "web", inNamespace = inShop) =>
  `resource "helm_release" "${name}" {\n  chart = "${name}"\n  namespace = ${inNamespace}\n  ${more}\n}\n`;
const installer = (type: string, body = "") => `resource "${type}" "web" {\n  ${body}\n}\n`;
const script = (command: string) =>
  installer("terraform_data", `provisioner "local-exec" { command = ${JSON.stringify(command)} }`);
const application = (more = "") =>
  manifest("web", 'yamlencode({ apiVersion = "argoproj.io/v1alpha1", kind = "Application" })', more);
const unset = 'variable "unset" {}\n';

/** `outside` is in the namespace of a module that holds `inside`. */
const shop = (outside: string, inside: string) =>
  fixFiles(
    { "main.tf": call("app", "./app") + outside, "app/main.tf": namespace("shop") + inside },
    { only: ["namespace-dependency"] },
  );

const key = secret("key", "shop");
const settings = typed("kubernetes_config_map", "key");
const readsKey = pod(nested("container.env_from.secret_ref", 'name = "key"'));

describe("an edge to a whole module", () => {
  it.each([
    ["envFrom", key, readsKey],
    ["env of an init container", key, pod(nested("init_container.env.value_from.secret_key_ref", 'name = "key"'))],
    ["a volume", key, pod(nested("volume.secret", 'secret_name = "key"'))],
    ["a projected volume", settings, pod(nested("volume.projected.sources.config_map", 'name = "key"'))],
    ["a pull secret", key, pod(nested("image_pull_secrets", 'name = "key"'))],
    ["a service account", typed("kubernetes_service_account", "key"), pod('service_account_name = "key"')],
    [
      "the binding of its service account",
      typed("kubernetes_role_binding", "key", 'subject {\nkind = "ServiceAccount"\nname = "worker"\n}'),
      pod('service_account_name = "worker"'),
    ],
    [
      "an account's pull secret",
      key,
      typed("kubernetes_service_account", "web", 'image_pull_secret { name = "key" }', inShop),
    ],
    ["an Ingress", key, typed("kubernetes_ingress_v1", "web", nested("spec.tls", 'secret_name = "key"'), inShop)],
    ["a custom object", key, custom("db", "acme.io/v1", "Database", '{ login = { from = "key" } }', inShop)],
    ["values", key, chart('values = ["auth: { existingSecret: key }"]')],
    ["a text in values", key, chart('values = ["args: [--certificate=shop/key]"]', "edge", '"edge"')],
    ["a Secret that a controller makes", custom("key", "external-secrets.io/v1", "ExternalSecret", "{}"), readsKey],
    [
      "a manifest of a CronJob",
      settings,
      custom(
        "job",
        "batch/v1",
        "CronJob",
        '{ jobTemplate = { spec = { template = { spec = { containers = [{}, { envFrom = [{ configMapRef = { name = "key" } }] }] } } } } }',
        inShop,
      ),
    ],
  ])("is declined where the module needs the block by %s", async (_name, outside, inside) => {
    const { changed, reasons, plain } = await shop(outside, inside);
    expect(changed).toEqual({});
    expect(reasons).toEqual([expect.stringContaining("which needs it first")]);
    expect(plain.findings[0]?.help).not.toContain("add `depends_on");
    expect(plain.findings[0]?.suggestion).toContain("depends_on = [module.app.shop_ready]");
  });

  it.each([
    ["what its script applies", script("kubectl apply -k .")],
    ["that module", call("more", "acme/apps/helm")],
    ["its manifest", unset + manifest("more", "var.unset", "depends_on = [kubernetes_namespace.shop]")],
    ["its manifest", unset + pod(nested("container.env_from.secret_ref", "name = var.unset"))],
    ["its values", unset + chart("values = [var.unset]")],
    ["its values", unset + chart("values = [yamlencode({ existingSecret = var.unset })]")],
    ["its chart's templates", chart("").replace('chart = "web"', 'chart = "${path.module}/chart"')],
  ])("is declined where %s could not be read", async (what, inside) => {
    const { changed, reasons } = await shop(key, inside);
    expect(changed).toEqual({});
    expect(reasons).toEqual([expect.stringContaining(`which may need it (${what} could not be read`)]);
  });

  it.each([
    ["an Argo CD application", installer("argocd_application", "wait = true")],
    ["one that may wait", unset + installer("argocd_application", "wait = var.unset")],
    ["a Rancher app in its namespace", installer("rancher2_app_v2", `namespace = ${inShop}`)],
    ["Flux", installer("flux_bootstrap_git")],
    ["a manifest with wait_for", application(nested("wait_for.field", 'key = "status.health.status"'))],
    ["a manifest with a provisioner", application('provisioner "local-exec" { command = "./healthy.sh" }')],
    ["a script with kubectl", script("kubectl -n argocd wait \\\n  --for=condition=Healthy application/web")],
    ["a script with argocd", script("argocd app wait web")],
  ])("is declined where the module waits for %s", async (_name, inside) => {
    const { changed, reasons, plain } = await shop(key, inside);
    expect(changed).toEqual({});
    expect(reasons).toEqual([expect.stringContaining("the application that it waits for could not be read")]);
    expect(plain.findings[0]?.suggestion).toContain("depends_on = [module.app.shop_ready]");
  });

  it.each([
    ["an Argo CD application", installer("argocd_application")],
    ["a Rancher app", installer("rancher2_app_v2", `namespace = ${inShop}\nwait = false`)],
    ["a Rancher app in that namespace", installer("rancher2_app_v2", 'namespace = "other"')],
    ["a manifest", application()],
    ["more than nodes", script("kubectl wait --for=condition=Ready nodes --all")],
  ])("is made where the module does not wait for %s", async (_name, inside) => {
    expect(dependsOn((await shop(key, inside)).changed)).toEqual(["key: module.app"]);
  });

  it.each([
    ["nothing, beside a module for a network", call("network", "acme/vpc/aws")],
    ["another Secret", pod(nested("container.env_from.secret_ref", 'name = "other"'))],
    ["a ConfigMap of that name", pod(nested("container.env_from.config_map_ref", 'name = "key"'))],
    ["that name in another namespace", chart('values = ["existingSecret: key"]', "web", '"other"')],
    ["nothing that we can read, in another namespace", unset + chart("values = [var.unset]", "web", '"other"')],
    [
      "an unknown role",
      unset + chart("values = [yamlencode({ serviceAccount = { annotations = { role = var.unset } } })]"),
    ],
  ])("is made where the module names %s", async (_name, inside) => {
    expect(dependsOn((await shop(key, inside)).changed)).toEqual(["key: module.app"]);
  });

  it("gives way to an output that waits for the namespace alone", async () => {
    const outputs = `output "pod" {\n  value = kubernetes_pod_v1.web.id\n}\noutput "namespace" {\n  value = ${inShop}\n}\n`;
    const { changed, left } = await shop(key, readsKey + outputs);
    expect(dependsOn(changed)).toEqual(["key: module.app.namespace"]);
    expect(left).toEqual([]);
  });

  it("is declined where the need passes through a third block", async () => {
    const account = typed("kubernetes_service_account", "worker", 'image_pull_secret { name = "key" }');
    const { changed, reasons } = await shop(key + account, pod('service_account_name = "worker"'));
    expect(changed).toEqual({});
    expect(reasons).toHaveLength(2);
  });

  it("is declined for a CRD too", async () => {
    const { changed, reasons } = await fixFiles({
      "main.tf": call("app", "./app") + custom("key", "external-secrets.io/v1", "ExternalSecret", "{}", '"default"'),
      "versions.tf": sources,
      "app/main.tf":
        chart("", "external-secrets", '"default"') + chart('values = ["existingSecret: key"]', "web", '"default"'),
    });
    expect(changed).toEqual({});
    expect(reasons).toEqual([expect.stringContaining("only after module.app.helm_release.web, which needs it first")]);
  });

  it("is declined where it does harm only together with another", async () => {
    const tenant = (name: string, wanted: string) =>
      namespace(name) +
      chart(
        `values = ["existingSecret: ${name === "a" ? "b" : "a"}/${wanted}"]`,
        "web",
        `kubernetes_namespace.${name}.metadata[0].name`,
      );
    const { changed, reasons } = await fixFiles({
      "main.tf": call("a", "./a") + call("b", "./b") + secret("one", "a") + secret("two", "b"),
      "a/main.tf": tenant("a", "two"),
      "b/main.tf": tenant("b", "one"),
    });
    expect(dependsOn(changed)).toEqual(["one: module.a"]);
    expect(reasons).toEqual([expect.stringContaining("which needs it first")]);
  });
});

it("does not hold back a whole module that has a priority class of the chart's", async () => {
  const { changed, plain } = await fixFiles({
    "main.tf": chart('values = ["priorityClassName: high"]', "karpenter", '"kube-system"') + call("config", "./config"),
    "config/versions.tf": sources,
    "config/main.tf":
      'resource "kubernetes_priority_class" "high" {\n  metadata { name = "high" }\n}\n' +
      custom("pool", "karpenter.sh/v1", "NodePool", "{}"),
  });
  expect(changed).toEqual({});
  expect(plain.findings[0]?.suggestion).toContain("after = [helm_release.karpenter]");
});

it("does not make a Secret wait for the release that makes its namespace and names it", async () => {
  const { changed, plain } = await fixFiles({
    "main.tf": key + chart('create_namespace = true\nvalues = ["existingSecret: key"]', "web", '"shop"'),
  });
  expect(changed).toEqual({});
  expect(plain.findings[0]?.help).toMatch(/^create the namespace with a kubernetes_namespace_v1 resource/);
});

it("orders an issuer after the chart that names it as its default", async () => {
  const { changed } = await fixFiles({
    "main.tf":
      chart('values = ["installCRDs: true\\ningressShim: { defaultIssuerName: main }"]', "cert-manager", '"shop"') +
      custom("main", "cert-manager.io/v1", "Issuer", "{}"),
  });
  expect(dependsOn(changed)).toEqual(["main: helm_release.cert-manager"]);
});

it("does not doubt a module that both blocks wait for already", async () => {
  const provider = 'provider "kubernetes" {\n  host = module.cluster.host\n}\n';
  const { changed } = await fixFiles({
    "main.tf": call("cluster", "acme/cluster/cloud") + provider + namespace("shop") + key,
  });
  expect(dependsOn(changed)).toEqual(["key: kubernetes_namespace.shop"]);
});

it("adds no edge to a release that does not wait for its webhook", async () => {
  const { changed, reasons } = await fixFiles({
    "main.tf": chart("wait = false", "aws-load-balancer-controller", '"default"') + chart("", "web", '"default"'),
  });
  expect(changed).toEqual({});
  expect(reasons).toEqual([expect.stringContaining("it takes --unsafe to set wait = true")]);
});
