resource "terraform_data" "prerequisite" {}

data "kubectl_file_documents" "all" {
  content    = file("${path.module}/objects.yaml")
  depends_on = [terraform_data.prerequisite]
}

resource "kubectl_manifest" "all" {
  for_each  = data.kubectl_file_documents.all.manifests
  yaml_body = each.value
}
