# This passes `terraform validate`, and has two faults that show only later.

terraform {
  required_providers {
    kubernetes = { source = "hashicorp/kubernetes", version = "~> 2.38" }
  }
}

variable "vpc_id" { type = string }
variable "subnet_ids" { type = list(string) }
variable "file_system_id" { type = string }

module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "~> 21.0"

  name       = "shop"
  vpc_id     = var.vpc_id
  subnet_ids = var.subnet_ids

  addons = {
    vpc-cni            = { before_compute = true }
    aws-efs-csi-driver = { preserve = false }
  }
  eks_managed_node_groups                  = { main = {} }
  enable_cluster_creator_admin_permissions = true
}

provider "kubernetes" {
  host                   = module.eks.cluster_endpoint
  cluster_ca_certificate = base64decode(module.eks.cluster_certificate_authority_data)

  exec {
    api_version = "client.authentication.k8s.io/v1beta1"
    command     = "aws"
    args        = ["eks", "get-token", "--cluster-name", module.eks.cluster_name]
  }
}

resource "kubernetes_persistent_volume_v1" "uploads" {
  metadata {
    name = "uploads"
  }
  spec {
    access_modes = ["ReadWriteMany"]
    capacity     = { storage = "5Gi" }

    persistent_volume_source {
      csi {
        driver        = "efs.csi.aws.com"
        volume_handle = var.file_system_id
      }
    }
  }
}
