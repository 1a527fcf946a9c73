# Something slow that the object needs.
resource "time_sleep" "slow" {
  create_duration = "25s"
}

resource "kubernetes_config_map_v1" "app" {
  metadata {
    name = "app"
  }
  depends_on = [time_sleep.slow]
}
