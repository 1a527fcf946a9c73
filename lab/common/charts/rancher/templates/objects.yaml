apiVersion: v1
kind: Secret
metadata:
  name: bootstrap-secret
stringData:
  bootstrapPassword: {{ .Values.bootstrapPassword | default (randAlphaNum 20) | quote }}
