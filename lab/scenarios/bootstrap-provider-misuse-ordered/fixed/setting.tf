provider "rancher2" {
  alias     = "admin"
  api_url   = var.rancher_url
  token_key = rancher2_bootstrap.admin.token
}

resource "rancher2_setting" "banner" {
  provider = rancher2.admin
  name     = "banner"
  value    = "lab"
}
