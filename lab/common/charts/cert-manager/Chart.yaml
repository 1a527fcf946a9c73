apiVersion: v2
name: cert-manager
version: 1.16.0
