resource "kubernetes_deployment_v1" "app" {
  depends_on = [aws_eks_node_group.main]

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
