# TrainJobs run as JobSets.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - source.yaml
patches:
  - target: {kind: ClusterRole, name: ebb-source}
    patch: |
      - op: add
        path: /rules/-
        value:
          apiGroups: [jobset.x-k8s.io]
          resources: [jobsets]
          verbs: [get, list, watch]
  - target: {kind: ClusterRole, name: ebb-reader}
    patch: |
      - op: add
        path: /rules/-
        value:
          apiGroups: [jobset.x-k8s.io]
          resources: [jobsets]
          verbs: [get, list]
  - target: {kind: ClusterRole, name: ebb-reconcile}
    patch: |
      - op: add
        path: /rules/-
        value:
          apiGroups: [jobset.x-k8s.io]
          resources: [jobsets]
          verbs: [create, patch]
  - target: {kind: ClusterRole, name: ebb-shutdown}
    patch: |
      - op: add
        path: /rules/-
        value:
          apiGroups: [jobset.x-k8s.io]
          resources: [jobsets]
          verbs: [patch, delete]
  - target: {kind: ClusterRole, name: ebb-view}
    patch: |
      - op: add
        path: /rules/-
        value:
          apiGroups: [jobset.x-k8s.io]
          resources: [jobsets]
          verbs: [get, list, watch]
