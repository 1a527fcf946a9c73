resource "rancher2_setting" "banner" {
  name       = "banner"
  value      = "lab"
  depends_on = [rancher2_bootstrap.admin]
}
