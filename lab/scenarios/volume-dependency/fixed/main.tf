resource "kubernetes_persistent_volume_claim_v1" "data" {
  metadata {
    name = "data"
  }
  spec {
    access_modes       = ["ReadWriteOnce"]
    storage_class_name = "static"
    volume_name        = kubernetes_persistent_volume_v1.data.metadata[0].name
    resources {
      requests = { storage = "1Gi" }
    }
  }
  wait_until_bound = false
}

resource "kubernetes_persistent_volume_v1" "data" {
  metadata {
    name = "data"
  }
  spec {
    capacity           = { storage = "1Gi" }
    access_modes       = ["ReadWriteOnce"]
    storage_class_name = "static"
    claim_ref {
      namespace = "default"
      name      = "data"
    }
    persistent_volume_source {
      host_path {
        path = "/data"
      }
    }
  }
}

# Lets the volume controller bind the two.
resource "time_sleep" "bound" {
  create_duration = "20s"
  depends_on      = [kubernetes_persistent_volume_v1.data, kubernetes_persistent_volume_claim_v1.data]
}
