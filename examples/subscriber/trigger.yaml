# A Trigger lives beside its Broker. This one hears of every namespace; add `namespace: NAME` to hear of one.
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: post-scores
  namespace: ebb-system
spec:
  broker: ebb
  filters:
    - exact: {type: dev.ebb.job.succeeded, kind: LMEvalJob}
  subscriber:
    ref: {apiVersion: v1, kind: Service, name: post-scores, namespace: scores}
  delivery: {retry: 10, backoffPolicy: exponential, backoffDelay: PT0.5S}
