resource "terraform_data" "cluster" {
  input = { host = var.host, token = var.token, ca = var.ca }
}

resource "kubernetes_config_map_v1" "app" {
  metadata {
    name = "app"
  }
}
