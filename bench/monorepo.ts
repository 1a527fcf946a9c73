import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * Roots that each create a cluster and run `apps` applications on it, at five resources an application.
 * No two files are alike, so nothing is gained by parsing identical content once. Every tenth application has faults.
 */
export function writeMonorepo(folder: string, roots: number, apps: number): void {
  for (let root = 0; root < roots; root++) {
    const place = join(folder, `root-${root}`);
    mkdirSync(place, { recursive: true });
    writeFileSync(join(place, "main.tf"), platform(`cluster-${root}`));
    for (let app = 0; app < apps; app++)
      writeFileSync(join(place, `app-${app}.tf`), application(`r${root}a${app}`, app % 10 === 0));
  }
}

function platform(name: string): string {
  return `terraform {
  required_providers {
    kubernetes = { source = "hashicorp/kubernetes", version = "~> 2.38" }
    helm       = { source = "hashicorp/helm", version = "~> 3.0" }
  }
}
variable "with_driver" { default = true }
resource "aws_eks_cluster" "main" { name = "${name}" }
resource "aws_eks_node_group" "main" { cluster_name = aws_eks_cluster.main.name }
provider "kubernetes" { host = aws_eks_cluster.main.endpoint }
provider "helm" {
  kubernetes = { host = aws_eks_cluster.main.endpoint }
}
resource "helm_release" "driver" {
  count      = var.with_driver ? 1 : 0
  name       = "efs"
  chart      = "aws-efs-csi-driver"
  depends_on = [aws_eks_node_group.main]
}
`;
}

function application(name: string, faulty: boolean): string {
  const namespace = faulty ? `"${name}"` : `kubernetes_namespace_v1.${name}.metadata[0].name`;
  return `resource "kubernetes_namespace_v1" "${name}" {
  metadata { name = "${name}" }
  depends_on = [aws_eks_node_group.main]
}
resource "kubernetes_persistent_volume_v1" "${name}" {
  metadata { name = "${name}" }
  spec {
    persistent_volume_source {
      csi { driver = "efs.csi.aws.com" }
    }
  }
  depends_on = [${faulty ? "" : "helm_release.driver"}]
}
resource "kubernetes_persistent_volume_claim_v1" "${name}" {
  metadata {
    name      = "data"
    namespace = ${namespace}
  }
  spec { volume_name = kubernetes_persistent_volume_v1.${name}.metadata[0].name }
}
resource "kubernetes_deployment_v1" "${name}" {
  metadata {
    name      = "web"
    namespace = ${namespace}
  }
  spec {
    template {
      spec {
        volume {
          persistent_volume_claim { claim_name = kubernetes_persistent_volume_claim_v1.${name}.metadata[0].name }
        }
      }
    }
  }
}
resource "helm_release" "${name}" {
  name      = "${name}"
  chart     = "application"
  namespace = ${namespace}
  values    = [yamlencode({ replicas = 2, ingress = { enabled = true, hosts = ["${name}.example.com"] } })]
}
`;
}
