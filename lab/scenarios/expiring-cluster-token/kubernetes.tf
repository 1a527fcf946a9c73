data "aws_eks_cluster_auth" "this" {
  name = "lab"
}

provider "kubernetes" {
  host                   = var.host
  token                  = data.aws_eks_cluster_auth.this.token
  cluster_ca_certificate = var.ca
}
