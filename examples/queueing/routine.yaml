# Fills the queue for a minute.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: routine
  labels:
    kueue.x-k8s.io/queue-name: research
spec:
  runtimeRef:
    name: torch-distributed
  trainer:
    numNodes: 2
    command: [sh, -c, "trap exit TERM; sleep 60 & wait"]
