apiVersion: apps/v1
kind: Deployment
metadata:
  name: aws-load-balancer-controller
spec:
  selector:
    matchLabels: { app: aws-load-balancer-controller }
  template:
    metadata:
      labels: { app: aws-load-balancer-controller }
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: controller
          image: none
          readinessProbe:
            tcpSocket: { port: 9443 }
            initialDelaySeconds: {{ .Values.startSeconds | default 0 }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: aws-load-balancer-webhook
webhooks:
  - name: mservice.elbv2.k8s.aws
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      url: {{ .Values.webhookUrl }}
      caBundle: {{ .Values.ca | b64enc }}
    rules:
      - { apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [services] }
