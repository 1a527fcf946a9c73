apiVersion: v2
name: aws-load-balancer-controller
version: 1.13.0
