resource "helm_release" "rancher" {
  name  = "rancher"
  chart = "./charts/rancher"
  set   = [{ name = "bootstrapPassword", value = "first-password" }]
}

resource "time_sleep" "gate" {
  create_duration = "10s"
  depends_on      = [helm_release.rancher]
}

resource "rancher2_bootstrap" "admin" {
  initial_password = "first-password"
  password         = "second-password"
  depends_on       = [time_sleep.gate]
}
