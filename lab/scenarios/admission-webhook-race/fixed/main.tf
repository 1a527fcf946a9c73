resource "helm_release" "controller" {
  name   = "aws-load-balancer-controller"
  chart  = "./charts/aws-load-balancer-controller"
  values = [yamlencode({ webhookUrl = var.webhook_url, ca = var.ca, startSeconds = 24 })]
}

# Something that the Service needs.
resource "time_sleep" "slow" {
  create_duration = "12s"
}

resource "kubernetes_service_v1" "app" {
  metadata {
    name = "app"
  }
  spec {
    port {
      port = 80
    }
  }
  depends_on = [time_sleep.slow, helm_release.controller]
}
