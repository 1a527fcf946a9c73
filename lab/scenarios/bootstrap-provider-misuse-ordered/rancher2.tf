provider "rancher2" {
  api_url   = var.rancher_url
  bootstrap = true
  timeout   = "5m"
}
