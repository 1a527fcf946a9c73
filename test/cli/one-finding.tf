resource "aws_eks_cluster" "this" {
  name = "demo"
}

provider "kubernetes" {
  host = aws_eks_cluster.this.endpoint
}

resource "kubernetes_namespace_v1" "apps" {
  metadata {
    name = "apps"
  }
}
