resource "kubernetes_persistent_volume_v1" "data" {
  metadata {
    name = "data"
  }
  spec {
    capacity           = { storage = "1Gi" }
    access_modes       = ["ReadWriteOnce"]
    storage_class_name = "static"
    persistent_volume_source {
      host_path {
        path = "/data"
      }
    }
  }
}
