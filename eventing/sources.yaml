# Knative's check of permissions costs three requests for each kind in each namespace, whenever a namespace
# changes; `ebb doctor` checks them instead. Without it the adapter also restarts when a watch breaks, which
# the catch-up Trigger notices, where it would otherwise lose events in silence.
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: ebb
  namespace: ebb-system
  annotations:
    features.knative.dev/apiserversource-skip-permissions-check: "true"
spec:
  mode: Resource
  serviceAccountName: ebb-source
  # Every namespace. Applied over a list of namespaces, `{}` would remove the field, and so mean only this one.
  namespaceSelector: {matchExpressions: []}
  resources:
    - {apiVersion: trustyai.opendatahub.io/v1alpha1, kind: LMEvalJob}  # each kind
    - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob}  # each kind
    - {apiVersion: kubeflow.org/v2beta1, kind: MPIJob}  # each kind
    - {apiVersion: kubeflow.org/v1, kind: PyTorchJob}  # each kind
    - {apiVersion: odahuflow.odahu.org/v1alpha1, kind: ModelTraining}  # each kind
    - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainingRuntime}
    - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: ClusterTrainingRuntime}
    - apiVersion: v1
      kind: Pod
      selector:
        matchExpressions: [{key: ebb.dev/kind, operator: Exists}]
    - apiVersion: batch/v1
      kind: Job
      selector:
        matchExpressions: [{key: ebb.dev/kind, operator: Exists}]
    # Ebb's own sources and their adapters, for the catch-up Trigger.
    - apiVersion: sources.knative.dev/v1
      kind: ApiServerSource
      selector:
        matchLabels: {app.kubernetes.io/part-of: ebb}
    - apiVersion: apps/v1
      kind: Deployment
      selector:
        matchExpressions:
          - key: eventing.knative.dev/sourceName
            operator: In
            values: [ebb, ebb-jobset, ebb-kueue, ebb-tekton]
    # The parts of the Broker that lose events when they restart.
    - apiVersion: apps/v1
      kind: Deployment
      selector:
        matchExpressions:
          - {key: app.kubernetes.io/name, operator: In, values: [knative-eventing]}
          - {key: app.kubernetes.io/component, operator: In, values: [imc-dispatcher, broker-ingress]}
    # For `ebb doctor --probe`.
    - apiVersion: v1
      kind: ConfigMap
      selector:
        matchExpressions: [{key: ebb.dev/probe, operator: Exists}]
  sink:
    ref: {apiVersion: eventing.knative.dev/v1, kind: Broker, name: ebb}
---
apiVersion: sources.knative.dev/v1
kind: PingSource
metadata:
  name: ebb-sweep
  namespace: ebb-system
spec:
  schedule: "*/10 * * * *"
  ceOverrides:
    extensions: {ebbtimer: sweep}
  sink:
    ref: {apiVersion: eventing.knative.dev/v1, kind: Broker, name: ebb}
