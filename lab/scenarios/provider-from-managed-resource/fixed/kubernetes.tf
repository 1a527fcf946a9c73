# As in a root of its own, the connection comes from outside.
provider "kubernetes" {
  host                   = var.host
  token                  = var.token
  cluster_ca_certificate = var.ca
}
