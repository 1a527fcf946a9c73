resource "kubernetes_config_map_v1" "app" {
  metadata {
    name = "app"
  }
}

resource "helm_release" "app" {
  name  = "aws-efs-csi-driver"
  chart = "./charts/aws-efs-csi-driver"
}
