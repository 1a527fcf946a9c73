# Something that only the namespace needs.
resource "time_sleep" "slow" {
  create_duration = "8s"
}

resource "kubernetes_namespace_v1" "team" {
  metadata {
    name = "team"
  }
  depends_on = [time_sleep.slow]
}

resource "kubernetes_config_map_v1" "app" {
  depends_on = [kubernetes_namespace_v1.team]

  metadata {
    name      = "app"
    namespace = "team"
  }
}
