provider "kubernetes" {
  host                   = aws_eks_cluster.this.endpoint
  cluster_ca_certificate = base64decode(aws_eks_cluster.this.certificate_authority[0].data)
  # In place of `aws eks get-token`.
  exec {
    api_version = "client.authentication.k8s.io/v1beta1"
    command     = "echo"
    args = [jsonencode({
      apiVersion = "client.authentication.k8s.io/v1beta1"
      kind       = "ExecCredential"
      status     = { token = "fresh" }
    })]
  }
}
