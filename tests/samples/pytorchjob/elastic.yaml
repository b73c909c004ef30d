# Every part of the spec, with a second container before the one that trains.
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: elastic
spec:
  nprocPerNode: gpu
  runPolicy:
    cleanPodPolicy: Running
    backoffLimit: 4
    activeDeadlineSeconds: 86400
    ttlSecondsAfterFinished: 600
    managedBy: kubeflow.org/training-operator
    schedulingPolicy: {minAvailable: 2, queue: research}
  elasticPolicy:
    minReplicas: 2
    maxReplicas: 4
    maxRestarts: 10
    rdzvBackend: etcd-v2
    rdzvHost: etcd
    rdzvPort: 2379
    rdzvId: elastic
    rdzvConf:
      - {key: timeout, value: "900"}
    metrics:
      - type: Resource
        resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: ExitCode
      template: &pod
        metadata:
          annotations: {sidecar.istio.io/inject: "false"}
        spec:
          nodeName: gpu-1
          containers:
            - {name: exporter, image: example.com/exporter:1}
            - name: pytorch
              image: example.com/train:1
              command: [torchrun, train.py]
              ports:
                - containerPort: 6006
              resources:
                limits: {cpu: 4, memory: 16Gi, nvidia.com/gpu: 2}
    Worker:
      replicas: 2
      template: *pod
