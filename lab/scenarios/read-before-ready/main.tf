data "kubernetes_secret_v1" "tls" {
  metadata {
    name = "app-tls"
  }
  depends_on = [kubernetes_manifest.certificate]
}

output "certificate" {
  value     = data.kubernetes_secret_v1.tls.data["tls.crt"]
  sensitive = true
}
