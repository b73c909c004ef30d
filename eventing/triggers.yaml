# Every change goes to reconcile, which wakes another function only if that has something to do.
# A Trigger's delivery replaces the Broker's whole block, so each is complete. Eight retries span 51 s,
# which outlasts a restart of the API server; the sweep repairs the rest. The time-out is the Service's.
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: admit
  namespace: ebb-system
spec:
  broker: ebb
  filters:
    - exact: {type: dev.ebb.turn, ebbfunction: admit}
  subscriber:
    ref: {apiVersion: serving.knative.dev/v1, kind: Service, name: admit}
  delivery: {retry: 8, backoffPolicy: exponential, backoffDelay: PT0.2S, timeout: PT300S}
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: reconcile
  namespace: ebb-system
spec:
  broker: ebb
  filters:
    - any:
        - exact: {type: dev.ebb.wake}
        - exact: {type: dev.ebb.turn, ebbfunction: reconcile}
        - exact: {type: dev.knative.sources.ping, ebbtimer: due}
        - all:
            - prefix: {type: dev.knative.apiserver.}
            - any:
                - exact: {kind: LMEvalJob}  # each kind
                - exact: {kind: TrainJob}  # each kind
                - exact: {kind: MPIJob}  # each kind
                - exact: {kind: PyTorchJob}  # each kind
                - exact: {kind: ModelTraining}  # each kind
                - exact: {kind: ConfigMap}
                - exact: {kind: Pod}
                - exact: {kind: Job}
                - exact: {kind: JobSet}
                - exact: {kind: TaskRun}
                - exact: {kind: Workload}
                - exact: {kind: TrainingRuntime}
                - exact: {kind: ClusterTrainingRuntime}
  subscriber:
    ref: {apiVersion: serving.knative.dev/v1, kind: Service, name: reconcile}
  delivery: {retry: 8, backoffPolicy: exponential, backoffDelay: PT0.2S, timeout: PT300S}
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: poll
  namespace: ebb-system
spec:
  broker: ebb
  filters:
    - any:
        - exact: {type: dev.ebb.turn, ebbfunction: poll}
        - exact: {type: dev.knative.sources.ping, ebbtimer: poll}
  subscriber:
    ref: {apiVersion: serving.knative.dev/v1, kind: Service, name: poll}
  delivery: {retry: 8, backoffPolicy: exponential, backoffDelay: PT0.2S, timeout: PT300S}
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: shutdown
  namespace: ebb-system
spec:
  broker: ebb
  filters:
    - exact: {type: dev.ebb.turn, ebbfunction: shutdown}
  subscriber:
    ref: {apiVersion: serving.knative.dev/v1, kind: Service, name: shutdown}
  delivery: {retry: 8, backoffPolicy: exponential, backoffDelay: PT0.2S, timeout: PT300S}
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: sweep
  namespace: ebb-system
spec:
  broker: ebb
  filters:
    - exact: {type: dev.knative.sources.ping, ebbtimer: sweep}
  subscriber:
    ref: {apiVersion: serving.knative.dev/v1, kind: Service, name: reconcile}
  delivery: {retry: 3, backoffPolicy: exponential, backoffDelay: PT0.2S, timeout: PT300S}
---
# An adapter or a dispatcher that restarts loses events. The signs of a restart lead to a sweep soon after it.
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: catch-up
  namespace: ebb-system
spec:
  broker: ebb
  filters:
    - prefix: {type: dev.knative.apiserver.}
    - any:
        - exact: {namespace: ebb-system}
        - exact: {namespace: knative-eventing}
    - any:
        - exact: {kind: ApiServerSource}
        - exact: {kind: Deployment}
  subscriber:
    ref: {apiVersion: serving.knative.dev/v1, kind: Service, name: reconcile}
  delivery: {retry: 8, backoffPolicy: exponential, backoffDelay: PT0.2S, timeout: PT300S}
