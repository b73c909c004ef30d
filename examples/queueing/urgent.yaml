# Preempts `routine`, which starts again once this has ended.
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: urgent
  labels:
    kueue.x-k8s.io/queue-name: research
    kueue.x-k8s.io/priority-class: urgent
spec:
  mpiReplicaSpecs:
    Launcher:
      template:
        spec:
          containers:
            - name: launcher
              image: dev.local/host
              command: [sleep, "10"]
