# A model on a claim. It needs task.yaml, and a claim `models` that is laid out as HF_HOME
# (hub/models--EleutherAI--pythia-70m/...). It has no pod until `ebb resume pythia`.
apiVersion: trustyai.opendatahub.io/v1alpha1
kind: LMEvalJob
metadata:
  name: pythia
spec:
  suspend: true
  model: hf
  modelArgs:
    - {name: pretrained, value: EleutherAI/pythia-70m}
    - {name: dtype, value: float32}
  taskList:
    taskNames: [everyday_facts]
  logSamples: true
  limit: "40"
  offline:
    storage:
      pvcName: models
  pod:
    volumes:
      - name: task
        configMap: {name: everyday-facts}
    container:
      volumeMounts:
        - {name: task, mountPath: /opt/app-root/src/my_tasks}
