resource "kubectl_manifest" "all" {
  yaml_body = file("${path.module}/objects.yaml")
}
