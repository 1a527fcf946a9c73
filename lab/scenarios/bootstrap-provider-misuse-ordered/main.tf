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

# This one is no fault: it is only ever read right after the bootstrap has logged in.
data "rancher2_setting" "version" {
  name       = "server-version"
  depends_on = [rancher2_bootstrap.admin]
}
