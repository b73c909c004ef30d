# Jobs wait for quota in Kueue's queues.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - source.yaml
  - roles.yaml
patches:
  - target: {kind: ClusterRole, name: ebb-source}
    patch: |
      - op: add
        path: /rules/-
        value:
          apiGroups: [kueue.x-k8s.io]
          resources: [workloads]
          verbs: [get, list, watch]
  - target: {kind: ClusterRole, name: ebb-reader}
    patch: |
      - op: add
        path: /rules/-
        value:
          apiGroups: [kueue.x-k8s.io]
          resources: [workloads, localqueues]
          verbs: [get, list]
  - target: {kind: ClusterRole, name: ebb-cluster-reader}
    patch: |
      - op: add
        path: /rules/-
        value:
          apiGroups: [kueue.x-k8s.io]
          resources: [resourceflavors, workloadpriorityclasses]
          verbs: [get]
      - op: add
        path: /rules/-
        value:
          apiGroups: [""]
          resources: [configmaps]
          resourceNames: [kueue-manager-config]
          verbs: [get]
  - target: {kind: ClusterRole, name: ebb-admit}
    patch: |
      - op: add
        path: /rules/-
        value:
          apiGroups: [kueue.x-k8s.io]
          resources: [workloads]
          verbs: [create, patch, delete]
      - op: add
        path: /rules/-
        value:
          apiGroups: [kueue.x-k8s.io]
          resources: [workloads/status]
          verbs: [patch, update]
      # For Kueue's afterDeactivatedByKueue.
      - {op: add, path: /rules/-, value: {apiGroups: [trustyai.opendatahub.io], resources: [lmevaljobs], verbs: [delete]}}  # each kind
      - {op: add, path: /rules/-, value: {apiGroups: [trainer.kubeflow.org], resources: [trainjobs], verbs: [delete]}}  # each kind
      - {op: add, path: /rules/-, value: {apiGroups: [kubeflow.org], resources: [mpijobs], verbs: [delete]}}  # each kind
      - {op: add, path: /rules/-, value: {apiGroups: [kubeflow.org], resources: [pytorchjobs], verbs: [delete]}}  # each kind
      - {op: add, path: /rules/-, value: {apiGroups: [odahuflow.odahu.org], resources: [modeltrainings], verbs: [delete]}}  # each kind
  - target: {kind: ClusterRole, name: ebb-view}
    patch: |
      - op: add
        path: /rules/-
        value:
          apiGroups: [kueue.x-k8s.io]
          resources: [workloads, localqueues]
          verbs: [get, list, watch]
