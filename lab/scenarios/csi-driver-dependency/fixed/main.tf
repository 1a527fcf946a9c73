resource "helm_release" "driver" {
  name  = "aws-efs-csi-driver"
  chart = "./charts/aws-efs-csi-driver"
}

resource "kubernetes_persistent_volume_v1" "data" {
  depends_on = [helm_release.driver]

  metadata {
    name = "data"
  }
  spec {
    capacity           = { storage = "1Gi" }
    access_modes       = ["ReadWriteOnce"]
    storage_class_name = "static"
    persistent_volume_source {
      csi {
        driver        = "efs.csi.aws.com"
        volume_handle = "fs-1"
      }
    }
  }
}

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
        termination_grace_period_seconds = 8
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
