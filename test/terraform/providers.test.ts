import { describe, expect, it } from "vitest";
import { providerOf } from "../../src/terraform/providers.js";
import { openStack } from "../support/project.js";

const requires = (name: string, source: string, version = ">= 0") =>
  `terraform {\n required_providers {\n ${name} = { source = "${source}", version = "${version}" }\n }\n}\n`;

describe("which provider serves a block", () => {
  const root = 'provider "kubernetes" { host = "a" }\nprovider "kubernetes" {\n alias = "east"\n host = "b"\n}\n';
  const serving = async (call: string, child: string, address = "module.m.kubernetes_pod.p") => {
    const { block } = await openStack({
      "main.tf": `${root}module "m" {\n source = "./m"\n ${call}\n}`,
      "m/main.tf": child,
    });
    return providerOf(block(address) as never).configuration?.address;
  };
  const pod = (argument = "") => `resource "kubernetes_pod" "p" {\n ${argument}\n}\n`;

  it("inherits the default, also past a placeholder and beside a providers map", async () => {
    expect(await serving("", pod())).toBe("provider.kubernetes");
    expect(await serving("", `provider "kubernetes" {}\n${pod()}`)).toBe("provider.kubernetes");
    expect(await serving("providers = { kubernetes.other = kubernetes.east }", pod())).toBe("provider.kubernetes");
  });

  it("inherits by source, whatever the local name", async () => {
    expect(await serving("", requires("k8s", "hashicorp/kubernetes") + pod("provider = k8s"))).toBe(
      "provider.kubernetes",
    );
    expect(await serving("", requires("kubernetes", "acme/inventory") + pod())).toBeUndefined();
  });

  it("passes an alias only through the map", async () => {
    expect(await serving("", pod("provider = kubernetes.east"))).toBeUndefined();
    expect(await serving("providers = { kubernetes = kubernetes.east }", pod())).toBe("provider.kubernetes.east");
    const quoted = await serving(
      'providers = { "kubernetes.x" = "kubernetes.east" }',
      pod('provider = "kubernetes.x"'),
    );
    expect(quoted).toBe("provider.kubernetes.east");
  });

  it("prefers the module's own configuration", async () => {
    expect(await serving("", `provider "kubernetes" { host = "c" }\n${pod()}`)).toBe("module.m.provider.kubernetes");
  });
});

describe("which version runs", () => {
  const source = "hashicorp/kubernetes";
  const version = async (files, options?) => (await openStack(files, options)).versionOf(source).version;
  const lock = { ".terraform.lock.hcl": `provider "registry.opentofu.org/${source}" { version = "1.11.2" }` };
  const pinned = { "main.tf": requires("kubernetes", source, "~> 1.10") };

  it("takes the override, then the lock file, then the newest that is allowed", async () => {
    expect(await version({ ...pinned, ...lock }, { providerVersions: { kubernetes: "2.0.0" } })).toBe("2.0.0");
    expect(await version({ ...pinned, ...lock })).toBe("1.11.2");
    expect(await version(pinned)).toBe("1.13.4");
  });

  it("refuses a misspelt name in an override, but not that of another provider", async () => {
    await expect(version(pinned, { providerVersions: { kubernets: "2.0.0" } })).rejects.toThrow('mean "kubernetes"');
    expect(await version(pinned, { providerVersions: { aws: "5.0.0" } })).toBe("1.13.4");
  });

  it("is undetermined when nothing says", async () => {
    expect(await version({ "main.tf": 'resource "kubernetes_pod" "p" {}' })).toBeUndefined();
  });

  it("infers 1.x from Terraform 0.11, and a floor from a newer type", async () => {
    expect(await version({ "main.tf": 'terraform { required_version = "~> 0.11.7" }' })).toBe("1.13.4");
    expect(await version({ "main.tf": 'terraform { required_version = ">= 0.11" }' })).toBeUndefined();
    expect(await version({ "main.tf": 'resource "kubernetes_pod_v1" "p" {}' })).toMatch(/^[3-9]\./);
  });

  it("keeps a written pin that the newest release of a known module would contradict", async () => {
    const addOns = 'module "a" {\n source = "aws-ia/eks-blueprints-addons/aws"\n version = "~> 1.16"\n}';
    const { versionOf } = await openStack({ "main.tf": requires("helm", "hashicorp/helm", ">= 2.9, < 3.0") + addOns });
    expect(versionOf("hashicorp/helm").version).toMatch(/^2\./);
  });
});
