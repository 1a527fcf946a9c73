resource "kubernetes_csi_driver_v1" "disks" {
  metadata {
    name = "disks.example.com"
  }
  spec {
    attach_required        = false
    volume_lifecycle_modes = ["Persistent"]
  }
}

resource "kubernetes_storage_class_v1" "late" {
  metadata {
    name = "late"
  }
  storage_provisioner = kubernetes_csi_driver_v1.disks.metadata[0].name
  volume_binding_mode = "WaitForFirstConsumer"
}

resource "kubernetes_persistent_volume_claim_v1" "data" {
  wait_until_bound = false
  metadata {
    name = "data"
  }
  spec {
    access_modes       = ["ReadWriteOnce"]
    storage_class_name = kubernetes_storage_class_v1.late.metadata[0].name
    resources {
      requests = { storage = "1Gi" }
    }
  }
  timeouts {
    create = "20s"
  }
}

resource "kubernetes_deployment_v1" "app" {
  metadata {
    name = "app"
  }
  spec {
    selector {
      match_labels = { app = "app" }
    }
    template {
      metadata {
        labels = { app = "app" }
      }
      spec {
        termination_grace_period_seconds = 1
        container {
          name  = "app"
          image = "none"
        }
        volume {
          name = "data"
          persistent_volume_claim {
            claim_name = kubernetes_persistent_volume_claim_v1.data.metadata[0].name
          }
        }
      }
    }
  }
}
