# Lets the access entry win the race on apply.
resource "time_sleep" "slow" {
  create_duration = "10s"
  depends_on      = [aws_eks_cluster.this]
}

resource "kubernetes_config_map_v1" "app" {
  metadata {
    name = "app"
  }
  depends_on = [time_sleep.slow]
}

# Something that is slow to destroy, and has to go first.
resource "time_sleep" "dependant" {
  destroy_duration = "20s"
  depends_on       = [kubernetes_config_map_v1.app]
}
