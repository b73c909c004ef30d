# What all four functions read, since each works out a job's whole status.
# With a list of namespaces, a binding labelled ebb.dev/scope becomes a RoleBinding in each.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ebb-reader
rules:
  - apiGroups: [""]
    resources: [pods, services, configmaps, events]
    verbs: [get, list]
  - apiGroups: [""]
    resources: [persistentvolumeclaims, serviceaccounts]
    verbs: [get]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [get]
  - apiGroups: [apps]
    resources: [controllerrevisions]
    verbs: [get, list]
  # With the StorageClasses, to say before a run that its samples could get no claim.
  - apiGroups: [""]
    resources: [resourcequotas]
    verbs: [list]
  # To raise the requests of Ebb's own containers to a namespace's minimums.
  - apiGroups: [""]
    resources: [limitranges]
    verbs: [list]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, list]
  - apiGroups: [sources.knative.dev]
    resources: [pingsources]
    verbs: [get]
  - {apiGroups: [trustyai.opendatahub.io], resources: [lmevaljobs], verbs: [get, list]}  # each kind
  - {apiGroups: [trainer.kubeflow.org], resources: [trainjobs], verbs: [get, list]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [mpijobs], verbs: [get, list]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [pytorchjobs], verbs: [get, list]}  # each kind
  - {apiGroups: [odahuflow.odahu.org], resources: [modeltrainings], verbs: [get, list]}  # each kind
  - apiGroups: [trainer.kubeflow.org]
    resources: [trainingruntimes]
    verbs: [get, list]
  - apiGroups: [odahuflow.odahu.org]
    resources: [toolchainintegrations, connections]
    verbs: [get]
  # Asked for with each new job. Without the right, learning that Kueue is absent would take a second call.
  - apiGroups: [kueue.x-k8s.io]
    resources: [localqueues]
    resourceNames: [default]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: ebb-reader
  labels: {ebb.dev/scope: served-namespaces}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ebb-reader}
subjects:
  - {kind: ServiceAccount, name: ebb-admit, namespace: ebb-system}
  - {kind: ServiceAccount, name: ebb-reconcile, namespace: ebb-system}
  - {kind: ServiceAccount, name: ebb-poll, namespace: ebb-system}
  - {kind: ServiceAccount, name: ebb-shutdown, namespace: ebb-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ebb-cluster-reader
rules:
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get]
  - apiGroups: [scheduling.k8s.io]
    resources: [priorityclasses]
    verbs: [get, list]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [list]
  - apiGroups: [trainer.kubeflow.org]
    resources: [clustertrainingruntimes]
    verbs: [get, list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: ebb-cluster-reader
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ebb-cluster-reader}
subjects:
  - {kind: ServiceAccount, name: ebb-admit, namespace: ebb-system}
  - {kind: ServiceAccount, name: ebb-reconcile, namespace: ebb-system}
  - {kind: ServiceAccount, name: ebb-poll, namespace: ebb-system}
  - {kind: ServiceAccount, name: ebb-shutdown, namespace: ebb-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: ebb-settings
  namespace: ebb-system
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [ebb-config, trustyai-dsc-config]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: ebb-settings
  namespace: ebb-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: ebb-settings}
subjects:
  - {kind: ServiceAccount, name: ebb-admit, namespace: ebb-system}
  - {kind: ServiceAccount, name: ebb-reconcile, namespace: ebb-system}
  - {kind: ServiceAccount, name: ebb-poll, namespace: ebb-system}
  - {kind: ServiceAccount, name: ebb-shutdown, namespace: ebb-system}
