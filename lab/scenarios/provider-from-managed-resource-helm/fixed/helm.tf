# As in a root of its own, the connection comes from outside.
provider "helm" {
  kubernetes {
    host                   = var.host
    token                  = var.token
    cluster_ca_certificate = var.ca
  }
}
