# Connections may hold credentials, so viewers see them no more than they see Secrets.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ebb-view
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - {apiGroups: [trustyai.opendatahub.io], resources: [lmevaljobs], verbs: [get, list, watch]}  # each kind
  - {apiGroups: [trainer.kubeflow.org], resources: [trainjobs], verbs: [get, list, watch]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [mpijobs], verbs: [get, list, watch]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [pytorchjobs], verbs: [get, list, watch]}  # each kind
  - {apiGroups: [odahuflow.odahu.org], resources: [modeltrainings], verbs: [get, list, watch]}  # each kind
  - apiGroups: [trainer.kubeflow.org]
    resources: [trainingruntimes, clustertrainingruntimes]
    verbs: [get, list, watch]
  - apiGroups: [odahuflow.odahu.org]
    resources: [toolchainintegrations]
    verbs: [get, list, watch]
---
# Whoever may create a job may in effect create a pod.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ebb-edit
  labels:
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
  - {apiGroups: [trustyai.opendatahub.io], resources: [lmevaljobs], verbs: [get, list, watch, create, update, patch, delete, deletecollection]}  # each kind
  - {apiGroups: [trainer.kubeflow.org], resources: [trainjobs], verbs: [get, list, watch, create, update, patch, delete, deletecollection]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [mpijobs], verbs: [get, list, watch, create, update, patch, delete, deletecollection]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [pytorchjobs], verbs: [get, list, watch, create, update, patch, delete, deletecollection]}  # each kind
  - {apiGroups: [odahuflow.odahu.org], resources: [modeltrainings], verbs: [get, list, watch, create, update, patch, delete, deletecollection]}  # each kind
  - apiGroups: [trainer.kubeflow.org]
    resources: [trainingruntimes]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [odahuflow.odahu.org]
    resources: [toolchainintegrations, connections]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  # To remove runs from the history.
  - apiGroups: [apps]
    resources: [controllerrevisions]
    verbs: [delete, deletecollection]
  - apiGroups: [kubeflow.org]
    resources: [pytorchjobs/scale]
    verbs: [get, update, patch]
---
# `ebb why` tells an idle control plane from a dead one by the time of the last sweep.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: ebb-last-sweep
  namespace: ebb-system
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [ebb-sweep]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: ebb-last-sweep
  namespace: ebb-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: ebb-last-sweep}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}
