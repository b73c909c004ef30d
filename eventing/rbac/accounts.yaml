apiVersion: v1
kind: ServiceAccount
metadata: {name: ebb-admit, namespace: ebb-system}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: ebb-reconcile, namespace: ebb-system}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: ebb-poll, namespace: ebb-system}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: ebb-shutdown, namespace: ebb-system}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: ebb-source, namespace: ebb-system}
