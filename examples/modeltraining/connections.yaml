# The servers that serve.py starts. On the local cluster, host.ebb.internal is this machine's loopback.
apiVersion: odahuflow.odahu.org/v1alpha1
kind: Connection
metadata:
  name: wine-code
spec:
  type: git
  uri: git://host.ebb.internal:19418/wine
  reference: main
---
apiVersion: odahuflow.odahu.org/v1alpha1
kind: Connection
metadata:
  name: wine-store
spec:
  type: s3
  uri: s3://wine/models
  endpoint: http://host.ebb.internal:18333
  secretRef:
    name: wine-store
---
apiVersion: v1
kind: Secret
metadata:
  name: wine-store
stringData:
  keyID: example
  keySecret: example-only
