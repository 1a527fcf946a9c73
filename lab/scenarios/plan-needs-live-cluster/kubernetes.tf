provider "kubernetes" {
  host                   = terraform_data.cluster.output.host
  token                  = terraform_data.cluster.output.token
  cluster_ca_certificate = terraform_data.cluster.output.ca
}
