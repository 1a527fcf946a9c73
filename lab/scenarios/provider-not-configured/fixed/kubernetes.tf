provider "kubernetes" {
  config_path = var.kubeconfig
}
