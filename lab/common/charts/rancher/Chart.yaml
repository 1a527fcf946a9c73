apiVersion: v2
name: rancher
version: 2.13.0
