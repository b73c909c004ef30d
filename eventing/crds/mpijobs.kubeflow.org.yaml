# Written by `python -m ebb.install.generate` from the models in ebb/kinds.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: mpijobs.kubeflow.org
spec:
  group: kubeflow.org
  names:
    kind: MPIJob
    listKind: MPIJobList
    plural: mpijobs
    singular: mpijob
  scope: Namespaced
  versions:
  - name: v2beta1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        required:
        - spec
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              slotsPerWorker:
                default: 1
                maximum: 2147483647
                minimum: 0
                type: integer
              runLauncherAsWorker:
                default: false
                type: boolean
              sshAuthMountPath:
                default: /root/.ssh
                minLength: 1
                type: string
              launcherCreationPolicy:
                default: AtStartup
                enum:
                - AtStartup
                - WaitForWorkersReady
                type: string
              mpiImplementation:
                default: OpenMPI
                enum:
                - OpenMPI
                - Intel
                - MPICH
                type: string
              mpiReplicaSpecs:
                type: object
                x-kubernetes-validations:
                - message: Launcher is required
                  rule: '''Launcher'' in self'
                - message: Launcher.replicas must be 1
                  rule: self[?'Launcher'].?replicas.orValue(1) == 1
                - message: Worker.replicas must be 1 to 2000; leave Worker out for a job without workers
                  rule: '!(''Worker'' in self) || has(self[''Worker''].replicas) && self[''Worker''].replicas >=
                    1 && self[''Worker''].replicas <= 2000'
                additionalProperties:
                  properties:
                    replicas:
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    restartPolicy:
                      enum:
                      - Never
                      - OnFailure
                      type: string
                    template:
                      properties:
                        metadata:
                          properties:
                            labels:
                              type: object
                              additionalProperties:
                                type: string
                            annotations:
                              type: object
                              additionalProperties:
                                type: string
                            finalizers:
                              items:
                                type: string
                              type: array
                            name:
                              type: string
                            namespace:
                              type: string
                          type: object
                        spec:
                          properties:
                            containers:
                              items:
                                properties:
                                  name:
                                    type: string
                                  image:
                                    type: string
                                  command:
                                    items:
                                      type: string
                                    type: array
                                  args:
                                    items:
                                      type: string
                                    type: array
                                  env:
                                    items:
                                      properties:
                                        name:
                                          type: string
                                        value:
                                          type: string
                                        valueFrom:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                      required:
                                      - name
                                      type: object
                                    type: array
                                  envFrom:
                                    items:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    type: array
                                  imagePullPolicy:
                                    type: string
                                  lifecycle:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  livenessProbe:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  ports:
                                    items:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    type: array
                                  readinessProbe:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  resizePolicy:
                                    items:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    type: array
                                  resources:
                                    properties:
                                      limits:
                                        type: object
                                        additionalProperties:
                                          x-kubernetes-int-or-string: true
                                      requests:
                                        type: object
                                        additionalProperties:
                                          x-kubernetes-int-or-string: true
                                      claims:
                                        items:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                        type: array
                                    type: object
                                  restartPolicy:
                                    type: string
                                  restartPolicyRules:
                                    items:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    type: array
                                  securityContext:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  startupProbe:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  stdin:
                                    type: boolean
                                  stdinOnce:
                                    type: boolean
                                  terminationMessagePath:
                                    type: string
                                  terminationMessagePolicy:
                                    type: string
                                  tty:
                                    type: boolean
                                  volumeDevices:
                                    items:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    type: array
                                  volumeMounts:
                                    items:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    type: array
                                  workingDir:
                                    type: string
                                required:
                                - name
                                type: object
                              minItems: 1
                              type: array
                            activeDeadlineSeconds:
                              type: integer
                            affinity:
                              properties:
                                nodeAffinity:
                                  properties:
                                    requiredDuringSchedulingIgnoredDuringExecution:
                                      properties:
                                        nodeSelectorTerms:
                                          items:
                                            type: object
                                            additionalProperties:
                                              items:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                              type: array
                                          type: array
                                      required:
                                      - nodeSelectorTerms
                                      type: object
                                    preferredDuringSchedulingIgnoredDuringExecution:
                                      items:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      type: array
                                  type: object
                                podAffinity:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                podAntiAffinity:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                            automountServiceAccountToken:
                              type: boolean
                            dnsConfig:
                              properties:
                                nameservers:
                                  items:
                                    type: string
                                  type: array
                                options:
                                  items:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  type: array
                                searches:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            dnsPolicy:
                              type: string
                            enableServiceLinks:
                              type: boolean
                            ephemeralContainers:
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            hostAliases:
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            hostIPC:
                              type: boolean
                            hostNetwork:
                              type: boolean
                            hostPID:
                              type: boolean
                            hostUsers:
                              type: boolean
                            hostname:
                              type: string
                            hostnameOverride:
                              type: string
                            imagePullSecrets:
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            initContainers:
                              items:
                                properties:
                                  name:
                                    type: string
                                  image:
                                    type: string
                                  command:
                                    items:
                                      type: string
                                    type: array
                                  args:
                                    items:
                                      type: string
                                    type: array
                                  env:
                                    items:
                                      properties:
                                        name:
                                          type: string
                                        value:
                                          type: string
                                        valueFrom:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                      required:
                                      - name
                                      type: object
                                    type: array
                                  envFrom:
                                    items:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    type: array
                                  imagePullPolicy:
                                    type: string
                                  lifecycle:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  livenessProbe:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  ports:
                                    items:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    type: array
                                  readinessProbe:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  resizePolicy:
                                    items:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    type: array
                                  resources:
                                    properties:
                                      limits:
                                        type: object
                                        additionalProperties:
                                          x-kubernetes-int-or-string: true
                                      requests:
                                        type: object
                                        additionalProperties:
                                          x-kubernetes-int-or-string: true
                                      claims:
                                        items:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                        type: array
                                    type: object
                                  restartPolicy:
                                    type: string
                                  restartPolicyRules:
                                    items:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    type: array
                                  securityContext:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  startupProbe:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  stdin:
                                    type: boolean
                                  stdinOnce:
                                    type: boolean
                                  terminationMessagePath:
                                    type: string
                                  terminationMessagePolicy:
                                    type: string
                                  tty:
                                    type: boolean
                                  volumeDevices:
                                    items:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    type: array
                                  volumeMounts:
                                    items:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    type: array
                                  workingDir:
                                    type: string
                                required:
                                - name
                                type: object
                              type: array
                            nodeName:
                              type: string
                            nodeSelector:
                              type: object
                              additionalProperties:
                                type: string
                            os:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            overhead:
                              type: object
                              additionalProperties:
                                x-kubernetes-int-or-string: true
                            preemptionPolicy:
                              type: string
                            priority:
                              type: integer
                            priorityClassName:
                              type: string
                            readinessGates:
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            resourceClaims:
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            resources:
                              properties:
                                limits:
                                  type: object
                                  additionalProperties:
                                    x-kubernetes-int-or-string: true
                                requests:
                                  type: object
                                  additionalProperties:
                                    x-kubernetes-int-or-string: true
                                claims:
                                  items:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  type: array
                              type: object
                            restartPolicy:
                              type: string
                            runtimeClassName:
                              type: string
                            schedulerName:
                              type: string
                            schedulingGates:
                              items:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              type: array
                            securityContext:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            serviceAccount:
                              type: string
                            serviceAccountName:
                              type: string
                            setHostnameAsFQDN:
                              type: boolean
                            shareProcessNamespace:
                              type: boolean
                            subdomain:
                              type: string
                            terminationGracePeriodSeconds:
                              type: integer
                            tolerations:
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            topologySpreadConstraints:
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            volumes:
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type: array
                            workloadRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                          required:
                          - containers
                          type: object
                      required:
                      - spec
                      type: object
                  required:
                  - template
                  type: object
              runPolicy:
                properties:
                  cleanPodPolicy:
                    enum:
                    - None
                    - Running
                    - All
                    type: string
                  ttlSecondsAfterFinished:
                    maximum: 2147483647
                    minimum: 0
                    type: integer
                  activeDeadlineSeconds:
                    minimum: 0
                    type: integer
                  backoffLimit:
                    maximum: 2147483647
                    minimum: 0
                    type: integer
                  suspend:
                    default: false
                    type: boolean
                  managedBy:
                    enum:
                    - kubeflow.org/mpi-operator
                    - kueue.x-k8s.io/multikueue
                    type: string
                  schedulingPolicy:
                    properties:
                      minAvailable:
                        maximum: 2147483647
                        minimum: 0
                        type: integer
                      queue:
                        type: string
                      minResources:
                        type: object
                        additionalProperties:
                          x-kubernetes-int-or-string: true
                      priorityClass:
                        type: string
                      scheduleTimeoutSeconds:
                        maximum: 2147483647
                        minimum: 0
                        type: integer
                    type: object
                type: object
            required:
            - mpiReplicaSpecs
            type: object
          status:
            properties:
              conditions:
                items:
                  properties:
                    type:
                      type: string
                    status:
                      enum:
                      - 'True'
                      - 'False'
                      - Unknown
                      type: string
                    reason:
                      type: string
                    message:
                      type: string
                    lastUpdateTime:
                      type: string
                    lastTransitionTime:
                      type: string
                  required:
                  - type
                  - status
                  type: object
                type: array
              replicaStatuses:
                type: object
                additionalProperties:
                  properties:
                    active:
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    succeeded:
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    failed:
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    selector:
                      type: string
                    labelSelector:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                  type: object
              startTime:
                type: string
              completionTime:
                type: string
              lastReconcileTime:
                type: string
            type: object
        x-kubernetes-validations:
        - rule: self.metadata.name.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')
          message: metadata.name must start with a letter, and hold only lower-case letters, digits and hyphens
        - rule: 'size(self.metadata.name) + size(''-worker-'') + (self.spec.mpiReplicaSpecs[?''Worker''].?replicas.orValue(1)
            > 1000 ? 4 : self.spec.mpiReplicaSpecs[?''Worker''].?replicas.orValue(1) > 100 ? 3 : self.spec.mpiReplicaSpecs[?''Worker''].?replicas.orValue(1)
            > 10 ? 2 : 1) <= 63'
          message: 'metadata.name is too long: NAME-worker-INDEX must fit in 63 characters'
        - rule: (self.spec.?runPolicy.?managedBy.orValue('') == 'kueue.x-k8s.io/multikueue') == (oldSelf.spec.?runPolicy.?managedBy.orValue('')
            == 'kueue.x-k8s.io/multikueue')
          message: spec.runPolicy.managedBy cannot be changed
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: State
      type: string
      jsonPath: .status.conditions[-1:].reason
      priority: 0
    - name: Workers
      type: integer
      jsonPath: .status.replicaStatuses.Worker.active
      priority: 0
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
      priority: 0
    - name: Message
      type: string
      jsonPath: .status.conditions[-1:].message
      priority: 1
