# Scores a model every night, and fails that night's Job if a score is worse than in the first run.
#   ebb run -f examples/lmevaljob/task.yaml -f examples/nightly     # run 1, the baseline
#   kubectl create job tonight --from=cronjob/nightly-gate          # without waiting for the night
#   kubectl logs -f job/tonight
apiVersion: trustyai.opendatahub.io/v1alpha1
kind: LMEvalJob
metadata:
  name: nightly
spec:
  allowOnline: true
  model: hf
  modelArgs:
    # Name something that moves: a branch on the hub, a folder on a claim, or a server.
    - {name: pretrained, value: EleutherAI/pythia-70m}
    - {name: dtype, value: float32}
  taskList:
    taskNames: [everyday_facts]
  pod:
    volumes:
      - name: task
        configMap: {name: everyday-facts}
    container:
      volumeMounts:
        - {name: task, mountPath: /opt/app-root/src/my_tasks}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: nightly-gate
spec:
  schedule: "0 2 * * *"
  concurrencyPolicy: Forbid
  failedJobsHistoryLimit: 7
  jobTemplate:
    spec:
      backoffLimit: 0  # a second try would be a second chance to pass
      template:
        spec:
          serviceAccountName: nightly-gate
          restartPolicy: Never
          securityContext: {runAsNonRoot: true, runAsUser: 65532, seccompProfile: {type: RuntimeDefault}}
          containers:
            - name: gate
              image: dev.local/host  # elsewhere, an image with Ebb and its extra `compare`
              securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
              terminationMessagePolicy: FallbackToLogsOnError
              command: [sh, -ec]
              # Exits with 3 if the evaluation fails, and with 4 if the gate does. Against a fixed run, small
              # losses add up; change the number to accept a later run as the baseline.
              args:
                - |
                  ebb rerun lmevaljob/nightly
                  ebb wait lmevaljob/nightly --timeout 12h
                  ebb compare lmevaljob/nightly@1 lmevaljob/nightly --gate --tolerance 0.01
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: nightly-gate
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: nightly-gate
rules:
  # This one job. Whoever may patch a job can choose what its pod runs and mounts.
  - apiGroups: [trustyai.opendatahub.io]
    resources: [lmevaljobs]
    resourceNames: [nightly]
    verbs: [get, list, watch, patch]
  # The runs' records, items and lists of files, whose names are not known beforehand.
  - {apiGroups: [apps], resources: [controllerrevisions], verbs: [get]}
  - {apiGroups: [""], resources: [configmaps], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: nightly-gate
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: nightly-gate}
subjects:
  - {kind: ServiceAccount, name: nightly-gate}
