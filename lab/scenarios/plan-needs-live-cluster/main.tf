resource "terraform_data" "cluster" {
  input = { host = var.host, token = var.token, ca = var.ca }
}

resource "kubernetes_manifest" "app" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "app", namespace = "default" }
  }
  depends_on = [terraform_data.cluster]
}
