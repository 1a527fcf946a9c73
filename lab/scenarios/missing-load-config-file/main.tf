resource "kubernetes_config_map" "app" {
  metadata {
    name = "app"
  }
}
