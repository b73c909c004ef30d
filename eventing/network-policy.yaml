# Only Knative's activator and autoscaler reach a function: the Services keep the activator in the path.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: ebb-functions
  namespace: ebb-system
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/component: function
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: knative-serving
---
# A source's adapter only sends.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: ebb-sources
  namespace: ebb-system
spec:
  podSelector:
    matchLabels:
      eventing.knative.dev/source: apiserver-source-controller
  policyTypes: [Ingress]
