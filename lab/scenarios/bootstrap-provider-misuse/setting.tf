resource "rancher2_setting" "banner" {
  name       = "banner"
  value      = "lab"
  depends_on = [helm_release.rancher]
}
