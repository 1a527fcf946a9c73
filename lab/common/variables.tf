# The lab sets these for every scenario.
variable "host" {}
variable "token" {}
variable "ca" {}
variable "kubeconfig" {}
variable "aws_url" {}
variable "rancher_url" {}
variable "webhook_url" {}
