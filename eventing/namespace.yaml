apiVersion: v1
kind: Namespace
metadata:
  name: ebb-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
