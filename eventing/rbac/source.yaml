apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ebb-source
rules:
  - apiGroups: [""]
    resources: [pods, configmaps]
    verbs: [get, list, watch]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, list, watch]
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get, list, watch]
  - apiGroups: [sources.knative.dev]
    resources: [apiserversources]
    verbs: [get, list, watch]
  - {apiGroups: [trustyai.opendatahub.io], resources: [lmevaljobs], verbs: [get, list, watch]}  # each kind
  - {apiGroups: [trainer.kubeflow.org], resources: [trainjobs], verbs: [get, list, watch]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [mpijobs], verbs: [get, list, watch]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [pytorchjobs], verbs: [get, list, watch]}  # each kind
  - {apiGroups: [odahuflow.odahu.org], resources: [modeltrainings], verbs: [get, list, watch]}  # each kind
  - apiGroups: [trainer.kubeflow.org]
    resources: [trainingruntimes]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: ebb-source
  labels: {ebb.dev/scope: served-namespaces}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ebb-source}
subjects:
  - {kind: ServiceAccount, name: ebb-source, namespace: ebb-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ebb-cluster-source
rules:
  - apiGroups: [trainer.kubeflow.org]
    resources: [clustertrainingruntimes]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: ebb-cluster-source
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ebb-cluster-source}
subjects:
  - {kind: ServiceAccount, name: ebb-source, namespace: ebb-system}
