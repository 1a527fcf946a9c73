variable "generation" {
  default = 1
}

resource "terraform_data" "cluster" {
  input            = { host = var.host, token = var.token, ca = var.ca }
  triggers_replace = var.generation
}

resource "helm_release" "app" {
  name  = "aws-efs-csi-driver"
  chart = "./charts/aws-efs-csi-driver"
}
