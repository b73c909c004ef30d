# One image, four Services. Each takes as many requests at once as it has threads.
# The window is longer than the first polling interval, so that poll stays warm while an evaluation is young.
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: admit
  namespace: ebb-system
  labels:
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    metadata:
      labels:
        app.kubernetes.io/component: function
      annotations:
        autoscaling.knative.dev/min-scale: "0"
        autoscaling.knative.dev/max-scale: "2"
        autoscaling.knative.dev/window: 15s
        autoscaling.knative.dev/target-burst-capacity: "-1"
    spec:
      serviceAccountName: ebb-admit
      enableServiceLinks: false
      containerConcurrency: 32
      timeoutSeconds: 300
      containers:
        - name: function
          image: ebb://functions
          env:
            - {name: FUNCTION_SOURCE, value: functions/admit/main.py}
            - {name: FUNCTION_TARGET, value: admit}
            - {name: THREADS, value: "32"}
            - {name: XDG_RUNTIME_DIR, value: /tmp}
            - {name: EBB_NAMESPACE, value: ebb-system}
            - {name: EBB_TOOLS_IMAGE, value: "ebb://tools"}
            - name: EBB_BROKER_URL
              value: http://broker-ingress.knative-eventing.svc/ebb-system/ebb
          resources:
            requests: {cpu: 50m, memory: 96Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: reconcile
  namespace: ebb-system
  labels:
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    metadata:
      labels:
        app.kubernetes.io/component: function
      annotations:
        autoscaling.knative.dev/min-scale: "0"
        autoscaling.knative.dev/max-scale: "2"
        autoscaling.knative.dev/window: 15s
        autoscaling.knative.dev/target-burst-capacity: "-1"
    spec:
      serviceAccountName: ebb-reconcile
      enableServiceLinks: false
      containerConcurrency: 32
      timeoutSeconds: 300
      containers:
        - name: function
          image: ebb://functions
          env:
            - {name: FUNCTION_SOURCE, value: functions/reconcile/main.py}
            - {name: FUNCTION_TARGET, value: reconcile}
            - {name: EBB_DISPATCHER, value: knative-eventing/imc-dispatcher}
            - {name: THREADS, value: "32"}
            - {name: XDG_RUNTIME_DIR, value: /tmp}
            - {name: EBB_NAMESPACE, value: ebb-system}
            - {name: EBB_TOOLS_IMAGE, value: "ebb://tools"}
            - name: EBB_BROKER_URL
              value: http://broker-ingress.knative-eventing.svc/ebb-system/ebb
          resources:
            requests: {cpu: 50m, memory: 96Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: poll
  namespace: ebb-system
  labels:
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    metadata:
      labels:
        app.kubernetes.io/component: function
      annotations:
        autoscaling.knative.dev/min-scale: "0"
        autoscaling.knative.dev/max-scale: "2"
        autoscaling.knative.dev/window: 15s
        autoscaling.knative.dev/target-burst-capacity: "-1"
    spec:
      serviceAccountName: ebb-poll
      enableServiceLinks: false
      containerConcurrency: 32
      timeoutSeconds: 300
      containers:
        - name: function
          image: ebb://functions
          env:
            - {name: FUNCTION_SOURCE, value: functions/poll/main.py}
            - {name: FUNCTION_TARGET, value: poll}
            - {name: THREADS, value: "32"}
            - {name: XDG_RUNTIME_DIR, value: /tmp}
            - {name: EBB_NAMESPACE, value: ebb-system}
            - {name: EBB_TOOLS_IMAGE, value: "ebb://tools"}
            - name: EBB_BROKER_URL
              value: http://broker-ingress.knative-eventing.svc/ebb-system/ebb
          resources:
            requests: {cpu: 50m, memory: 96Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: shutdown
  namespace: ebb-system
  labels:
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    metadata:
      labels:
        app.kubernetes.io/component: function
      annotations:
        autoscaling.knative.dev/min-scale: "0"
        autoscaling.knative.dev/max-scale: "2"
        autoscaling.knative.dev/window: 15s
        autoscaling.knative.dev/target-burst-capacity: "-1"
    spec:
      serviceAccountName: ebb-shutdown
      enableServiceLinks: false
      containerConcurrency: 32
      timeoutSeconds: 300
      containers:
        - name: function
          image: ebb://functions
          env:
            - {name: FUNCTION_SOURCE, value: functions/shutdown/main.py}
            - {name: FUNCTION_TARGET, value: shutdown}
            - {name: THREADS, value: "32"}
            - {name: XDG_RUNTIME_DIR, value: /tmp}
            - {name: EBB_NAMESPACE, value: ebb-system}
            - {name: EBB_TOOLS_IMAGE, value: "ebb://tools"}
            - name: EBB_BROKER_URL
              value: http://broker-ingress.knative-eventing.svc/ebb-system/ebb
          resources:
            requests: {cpu: 50m, memory: 96Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
