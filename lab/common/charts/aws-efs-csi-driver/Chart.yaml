apiVersion: v2
name: aws-efs-csi-driver
version: 3.0.0
