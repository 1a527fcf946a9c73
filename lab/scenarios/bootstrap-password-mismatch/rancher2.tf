provider "rancher2" {
  api_url   = var.rancher_url
  bootstrap = true
  # In place of the default of 120 s.
  timeout = "6s"
}
