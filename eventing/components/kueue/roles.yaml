# Kueue's batch-user and batch-admin roles cover Ebb's kinds too.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ebb-kueue-batch
  labels:
    app.kubernetes.io/part-of: ebb
    rbac.kueue.x-k8s.io/batch-admin: "true"
    rbac.kueue.x-k8s.io/batch-user: "true"
rules:
  - {apiGroups: [trustyai.opendatahub.io], resources: [lmevaljobs], verbs: [get, list, watch, create, update, patch, delete, deletecollection]}  # each kind
  - {apiGroups: [trainer.kubeflow.org], resources: [trainjobs], verbs: [get, list, watch, create, update, patch, delete, deletecollection]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [mpijobs], verbs: [get, list, watch, create, update, patch, delete, deletecollection]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [pytorchjobs], verbs: [get, list, watch, create, update, patch, delete, deletecollection]}  # each kind
  - {apiGroups: [odahuflow.odahu.org], resources: [modeltrainings], verbs: [get, list, watch, create, update, patch, delete, deletecollection]}  # each kind
---
# Kueue reads a pod's owners as it admits the pod. It has that right already for Kubeflow's kinds.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ebb-kueue-manager
  labels:
    app.kubernetes.io/part-of: ebb
rules:
  - apiGroups: [trustyai.opendatahub.io]
    resources: [lmevaljobs]
    verbs: [get, list, watch]
  - apiGroups: [odahuflow.odahu.org]
    resources: [modeltrainings]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: ebb-kueue-manager
  labels:
    app.kubernetes.io/part-of: ebb
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ebb-kueue-manager}
subjects:
  - {kind: ServiceAccount, name: kueue-controller-manager, namespace: kueue-system}
