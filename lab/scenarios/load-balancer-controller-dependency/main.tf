resource "helm_release" "controller" {
  name   = "aws-load-balancer-controller"
  chart  = "./charts/aws-load-balancer-controller"
  values = [yamlencode({ webhookUrl = var.webhook_url, ca = var.ca })]
}

resource "kubernetes_ingress_v1" "app" {
  metadata {
    name = "app"
  }
  spec {
    ingress_class_name = "alb"
    default_backend {
      service {
        name = "app"
        port {
          number = 80
        }
      }
    }
  }
  wait_for_load_balancer = true
  timeouts {
    delete = "10s"
  }
}

# Something that is slow to destroy, and has to go first.
resource "time_sleep" "dependant" {
  destroy_duration = "10s"
  depends_on       = [kubernetes_ingress_v1.app]
}
