provider "kubernetes" {
  host     = terraform_data.cluster.output.host
  token    = terraform_data.cluster.output.token
  insecure = true
}
