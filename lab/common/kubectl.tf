provider "kubectl" {
  config_path = var.kubeconfig
}
