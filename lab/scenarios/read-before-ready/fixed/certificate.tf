resource "kubernetes_manifest" "certificate" {
  manifest = {
    apiVersion = "cert-manager.io/v1"
    kind       = "Certificate"
    metadata   = { name = "app", namespace = "default" }
    spec       = { secretName = "app-tls" }
  }
  wait {
    condition {
      type   = "Ready"
      status = "True"
    }
  }
}
