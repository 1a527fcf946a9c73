resource "helm_release" "cert_manager" {
  name  = "cert-manager"
  chart = "./charts/cert-manager"
  set   = [{ name = "installCRDs", value = "true" }]
}

resource "kubernetes_manifest" "issuer" {
  manifest = {
    apiVersion = "cert-manager.io/v1"
    kind       = "ClusterIssuer"
    metadata   = { name = "self-signed" }
  }
  depends_on = [helm_release.cert_manager]
}
