resource "kubernetes_deployment_v1" "app" {
  metadata {
    name = "app"
  }
  spec {
    selector {
      match_labels = { app = "app" }
    }
    template {
      metadata {
        labels = { app = "app" }
      }
      spec {
        termination_grace_period_seconds = 1
        container {
          name  = "app"
          image = "none"
        }
      }
    }
  }
  timeouts {
    create = "15s"
  }
}
