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
  - apiGroups: [trustyai.opendatahub.io]
    resources: [lmevaljobs]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [trainer.kubeflow.org]
    resources: [trainjobs]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [kubeflow.org]
    resources: [mpijobs]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [odahuflow.odahu.org]
    resources: [modeltrainings]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
