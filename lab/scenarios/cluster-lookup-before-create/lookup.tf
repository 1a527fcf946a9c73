data "aws_eks_cluster" "this" {
  name = "lab"
}

output "endpoint" {
  value = data.aws_eks_cluster.this.endpoint
}
