# Runs on one or two workers. It starts on one, and ends once a second has joined:
#   kubectl scale pytorchjob elastic --replicas 2
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: elastic
spec:
  nprocPerNode: "1"
  elasticPolicy:
    minReplicas: 1
    maxReplicas: 2
    maxRestarts: 3
    rdzvConf:
      - {key: last_call_timeout, value: "1"}
  pytorchReplicaSpecs:
    Worker:
      replicas: 1
      template:
        spec:
          containers:
            - name: pytorch
              image: dev.local/host   # on another cluster, any image with PyTorch
              resources:
                requests: {cpu: 100m, memory: 256Mi}
              command: [torchrun, --no-python, sh, -c]
              args:
                # torchrun starts the program again whenever the group changes.
                - |
                  echo "rank $RANK of $WORLD_SIZE"
                  [ "$WORLD_SIZE" = 2 ] || exec sleep 3600
