resource "aws_eks_cluster" "this" {
  name     = "lab"
  version  = "1.34"
  role_arn = "arn:aws:iam::111111111111:role/cluster"
  vpc_config {
    subnet_ids = ["subnet-1"]
  }
}

# The time that nodes take.
resource "time_sleep" "slow" {
  create_duration = "25s"
  depends_on      = [aws_eks_cluster.this]
}

resource "aws_eks_node_group" "main" {
  cluster_name    = aws_eks_cluster.this.name
  node_group_name = "main"
  node_role_arn   = "arn:aws:iam::111111111111:role/node"
  subnet_ids      = ["subnet-1"]
  scaling_config {
    min_size     = 1
    max_size     = 1
    desired_size = 1
  }
  depends_on = [time_sleep.slow]
}
