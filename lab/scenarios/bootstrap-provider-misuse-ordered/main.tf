resource "helm_release" "rancher" {
  name  = "rancher"
  chart = "./charts/rancher"
  set   = [{ name = "bootstrapPassword", value = "first-password" }]
}

resource "rancher2_bootstrap" "admin" {
  initial_password = "first-password"
  password         = "second-password"
  depends_on       = [helm_release.rancher]
}
