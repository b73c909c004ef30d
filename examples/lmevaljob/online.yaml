# Scores a small model, which the pod downloads.
#   ebb run -f examples/lmevaljob/task.yaml -f examples/lmevaljob/online.yaml
apiVersion: trustyai.opendatahub.io/v1alpha1
kind: LMEvalJob
metadata:
  name: pythia-online
spec:
  allowOnline: true
  model: hf
  modelArgs:
    - {name: pretrained, value: EleutherAI/pythia-70m}
    - {name: dtype, value: float32}
  taskList:
    taskNames: [everyday_facts]
  logSamples: true
  pod:
    volumes:
      - name: task
        configMap: {name: everyday-facts}
    container:
      volumeMounts:
        - {name: task, mountPath: /opt/app-root/src/my_tasks}
