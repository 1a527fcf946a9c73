resource "terraform_data" "cluster" {
  input = { host = var.host, token = var.token, ca = var.ca }
}

data "kubernetes_namespace_v1" "default" {
  metadata {
    name = "default"
  }
}
