# A runtime of your own: an initializer fills a claim, the trainer reads it, and a failure restarts the run.
# dev.local/host is the local cluster's image. Elsewhere, use one with Python, such as python:3.13-slim.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainingRuntime
metadata:
  name: with-dataset
  labels:
    trainer.kubeflow.org/framework: python
spec:
  mlPolicy:
    numNodes: 1
  template:
    spec:
      failurePolicy:
        maxRestarts: 2
        rules:
          - {name: badDataset, action: FailJobSet, targetReplicatedJobs: [dataset-initializer]}
      volumeClaimPolicies:
        - templates:
            - metadata: {name: initializer}
              spec:
                accessModes: [ReadWriteOnce]
                resources: {requests: {storage: 100Mi}}
      replicatedJobs:
        - name: dataset-initializer
          template:
            metadata:
              labels:
                trainer.kubeflow.org/trainjob-ancestor-step: dataset-initializer
            spec:
              backoffLimit: 0
              template:
                spec:
                  restartPolicy: Never
                  containers:
                    - name: dataset-initializer
                      image: dev.local/host
                      command: [python, -c]
                      args:
                        - |
                          import os
                          count = int(os.environ["STORAGE_URI"].removeprefix("squares://"))
                          with open("/workspace/dataset.txt", "w") as file:
                              file.writelines(f"{n * n}\n" for n in range(1, count + 1))
                      terminationMessagePolicy: FallbackToLogsOnError
                      volumeMounts:
                        - {name: initializer, mountPath: /workspace}
        - name: node
          dependsOn:
            - {name: dataset-initializer, status: Complete}
          template:
            metadata:
              labels:
                trainer.kubeflow.org/trainjob-ancestor-step: trainer
            spec:
              backoffLimit: 0
              template:
                spec:
                  restartPolicy: Never
                  containers:
                    - name: node
                      image: dev.local/host
                      terminationMessagePolicy: FallbackToLogsOnError
                      volumeMounts:
                        - {name: initializer, mountPath: /workspace}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: sum-squares
spec:
  runtimeRef:
    kind: TrainingRuntime
    name: with-dataset
  activeDeadlineSeconds: 600
  initializer:
    dataset:
      storageUri: squares://10
  trainer:
    command: [python, -c, 'print("sum:", sum(map(int, open("/workspace/dataset.txt"))))']
