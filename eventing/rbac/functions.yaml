# What all four functions write: a job's annotations, its status, Events about it, and the record of its outcome.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ebb-status-writer
rules:
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
  - apiGroups: [apps]
    resources: [controllerrevisions]
    verbs: [create]
  - {apiGroups: [trustyai.opendatahub.io], resources: [lmevaljobs], verbs: [patch]}  # each kind
  - {apiGroups: [trainer.kubeflow.org], resources: [trainjobs], verbs: [patch]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [mpijobs], verbs: [patch]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [pytorchjobs], verbs: [patch]}  # each kind
  - {apiGroups: [odahuflow.odahu.org], resources: [modeltrainings], verbs: [patch]}  # each kind
  # The status subresource.
  - {apiGroups: [trustyai.opendatahub.io], resources: [lmevaljobs/status], verbs: [update, patch]}  # each kind
  - {apiGroups: [trainer.kubeflow.org], resources: [trainjobs/status], verbs: [update, patch]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [mpijobs/status], verbs: [update, patch]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [pytorchjobs/status], verbs: [update, patch]}  # each kind
  - {apiGroups: [odahuflow.odahu.org], resources: [modeltrainings/status], verbs: [update, patch]}  # each kind
  # Needed to give a job a child that blocks its deletion, where owners' permissions are enforced.
  - {apiGroups: [trustyai.opendatahub.io], resources: [lmevaljobs/finalizers], verbs: [update]}  # each kind
  - {apiGroups: [trainer.kubeflow.org], resources: [trainjobs/finalizers], verbs: [update]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [mpijobs/finalizers], verbs: [update]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [pytorchjobs/finalizers], verbs: [update]}  # each kind
  - {apiGroups: [odahuflow.odahu.org], resources: [modeltrainings/finalizers], verbs: [update]}  # each kind
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: ebb-status-writer
  labels: {ebb.dev/scope: served-namespaces}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ebb-status-writer}
subjects:
  - {kind: ServiceAccount, name: ebb-admit, namespace: ebb-system}
  - {kind: ServiceAccount, name: ebb-reconcile, namespace: ebb-system}
  - {kind: ServiceAccount, name: ebb-poll, namespace: ebb-system}
  - {kind: ServiceAccount, name: ebb-shutdown, namespace: ebb-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ebb-admit
rules:
  # Changing an object's owners takes the right to delete it, where owners' permissions are enforced.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: ebb-admit
  labels: {ebb.dev/scope: served-namespaces}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ebb-admit}
subjects:
  - {kind: ServiceAccount, name: ebb-admit, namespace: ebb-system}
---
# The only function that may start work.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ebb-reconcile
rules:
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get]
  - apiGroups: [""]
    resources: [pods, configmaps, secrets, services, persistentvolumeclaims]
    verbs: [create, patch]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [create, patch]
  # The sweep prunes the history.
  - apiGroups: [""]
    resources: [configmaps, secrets]
    verbs: [delete]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [create, patch]
  - apiGroups: [apps]
    resources: [controllerrevisions]
    verbs: [delete]
  - apiGroups: [sources.knative.dev]
    resources: [pingsources]
    verbs: [create, patch, delete]
  # To take off the finalizer that upstream's operator left.
  - apiGroups: [trainer.kubeflow.org]
    resources: [trainingruntimes]
    verbs: [patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: ebb-reconcile
  labels: {ebb.dev/scope: served-namespaces}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ebb-reconcile}
subjects:
  - {kind: ServiceAccount, name: ebb-reconcile, namespace: ebb-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ebb-cluster-runtimes
rules:
  - apiGroups: [trainer.kubeflow.org]
    resources: [clustertrainingruntimes]
    verbs: [patch]
---
# To notice that the Broker's dispatcher has restarted.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ebb-dispatcher-reader
rules:
  - apiGroups: [apps]
    resources: [deployments]
    resourceNames: [imc-dispatcher]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: ebb-dispatcher-reader
  labels: {ebb.dev/scope: knative-eventing}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ebb-dispatcher-reader}
subjects:
  - {kind: ServiceAccount, name: ebb-reconcile, namespace: ebb-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: ebb-cluster-runtimes
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ebb-cluster-runtimes}
subjects:
  - {kind: ServiceAccount, name: ebb-reconcile, namespace: ebb-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: ebb-sweep
  namespace: ebb-system
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [ebb-sweep]
    verbs: [get, patch]
  - apiGroups: [sources.knative.dev]
    resources: [pingsources]
    verbs: [create]
  - apiGroups: [sources.knative.dev]
    resources: [pingsources]
    resourceNames: [ebb-catch-up]
    verbs: [get, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: ebb-sweep
  namespace: ebb-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: ebb-sweep}
subjects:
  - {kind: ServiceAccount, name: ebb-reconcile, namespace: ebb-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ebb-poll
rules:
  # The credentials of the bucket that results go to, and the Secrets that hold samples.
  # The last Secret of a journal is replaced by a longer one.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, create, delete]
  # An exec over a WebSocket is a GET, and from Kubernetes 1.35 needs create as well.
  - apiGroups: [""]
    resources: [pods/exec]
    verbs: [get, create]
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [create, patch, delete]
  - apiGroups: [sources.knative.dev]
    resources: [pingsources]
    verbs: [delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: ebb-poll
  labels: {ebb.dev/scope: served-namespaces}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ebb-poll}
subjects:
  - {kind: ServiceAccount, name: ebb-poll, namespace: ebb-system}
---
# The only function that may stop work.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ebb-shutdown
rules:
  # As for poll: an outcome is collected before a stop.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, create]
  # For the times to live of finished jobs and of their claims.
  - {apiGroups: [trustyai.opendatahub.io], resources: [lmevaljobs], verbs: [delete]}  # each kind
  - {apiGroups: [trainer.kubeflow.org], resources: [trainjobs], verbs: [delete]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [mpijobs], verbs: [delete]}  # each kind
  - {apiGroups: [kubeflow.org], resources: [pytorchjobs], verbs: [delete]}  # each kind
  - {apiGroups: [odahuflow.odahu.org], resources: [modeltrainings], verbs: [delete]}  # each kind
  # Claims and old results lose their owner to outlive their job, and a restored job adopts its children.
  # Changing an object's owners takes the right to delete it, where owners' permissions are enforced.
  - apiGroups: [""]
    resources: [services, persistentvolumeclaims, secrets, configmaps]
    verbs: [patch, delete]
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [list]
  - apiGroups: [""]
    resources: [pods/exec]
    verbs: [get, create]
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [""]
    resources: [pods]
    verbs: [patch, delete]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [patch, delete]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [patch, delete]
  # To complete a Job whose programs have succeeded, before its pods' sidecars are stopped.
  - apiGroups: [batch]
    resources: [jobs/status]
    verbs: [patch]
  - apiGroups: [apps]
    resources: [controllerrevisions]
    verbs: [patch, delete]
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [create]
  - apiGroups: [sources.knative.dev]
    resources: [pingsources]
    verbs: [create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: ebb-shutdown
  labels: {ebb.dev/scope: served-namespaces}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ebb-shutdown}
subjects:
  - {kind: ServiceAccount, name: ebb-shutdown, namespace: ebb-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: ebb-results-store
  namespace: ebb-system
rules:
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [ebb-results-store]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: ebb-results-store
  namespace: ebb-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: ebb-results-store}
subjects:
  - {kind: ServiceAccount, name: ebb-poll, namespace: ebb-system}
  - {kind: ServiceAccount, name: ebb-shutdown, namespace: ebb-system}
