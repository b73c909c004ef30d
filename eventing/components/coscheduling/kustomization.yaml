# Gang scheduling with the coscheduling plug-in.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: ClusterRole, name: ebb-reader}
    patch: |
      - op: add
        path: /rules/-
        value:
          apiGroups: [scheduling.x-k8s.io]
          resources: [podgroups]
          verbs: [get, list]
  - target: {kind: ClusterRole, name: ebb-reconcile}
    patch: |
      - op: add
        path: /rules/-
        value:
          apiGroups: [scheduling.x-k8s.io]
          resources: [podgroups]
          verbs: [create, patch]
  - target: {kind: ClusterRole, name: ebb-shutdown}
    patch: |
      - op: add
        path: /rules/-
        value:
          apiGroups: [scheduling.x-k8s.io]
          resources: [podgroups]
          verbs: [delete]
