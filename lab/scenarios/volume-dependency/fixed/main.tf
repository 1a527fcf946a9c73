# The disk.
resource "time_sleep" "slow" {
  create_duration = "35s"
}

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
  depends_on = [time_sleep.slow]
}

resource "kubernetes_persistent_volume_claim_v1" "data" {
  depends_on = [kubernetes_persistent_volume_v1.data]

  metadata {
    name = "data"
  }
  spec {
    access_modes       = ["ReadWriteOnce"]
    storage_class_name = "static"
    volume_name        = "data"
    resources {
      requests = { storage = "1Gi" }
    }
  }
  timeouts {
    create = "25s"
  }
}
