variable "generation" {
  default = 1
}

resource "terraform_data" "cluster" {
  input            = { host = var.host, token = var.token, ca = var.ca }
  triggers_replace = var.generation
}

resource "kubernetes_config_map_v1" "app" {
  metadata {
    name = "app"
  }
}
