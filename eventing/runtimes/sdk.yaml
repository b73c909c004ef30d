# The Kubeflow SDK looks here for the control plane's version, and warns if it finds none.
apiVersion: v1
kind: Namespace
metadata:
  name: kubeflow-system
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: kubeflow-trainer-public
  namespace: kubeflow-system
data:
  kubeflow_trainer_version: v2.3.0  # the release of Kubeflow Trainer whose API Ebb serves
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: ebb-trainer-public
  namespace: kubeflow-system
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [kubeflow-trainer-public]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: ebb-trainer-public
  namespace: kubeflow-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: ebb-trainer-public}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}
