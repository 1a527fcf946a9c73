# Something that only the chart needs.
resource "time_sleep" "slow" {
  create_duration = "15s"
}

resource "helm_release" "cert_manager" {
  name       = "cert-manager"
  chart      = "./charts/cert-manager"
  set        = [{ name = "installCRDs", value = "true" }]
  depends_on = [time_sleep.slow]
}

resource "kubectl_manifest" "issuer" {
  yaml_body = yamlencode({
    apiVersion = "cert-manager.io/v1"
    kind       = "ClusterIssuer"
    metadata   = { name = "self-signed" }
  })
}
