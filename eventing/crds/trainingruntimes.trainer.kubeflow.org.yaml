# Written by `python -m ebb.install.generate` from the models in ebb/kinds.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: trainingruntimes.trainer.kubeflow.org
spec:
  group: trainer.kubeflow.org
  names:
    kind: TrainingRuntime
    listKind: TrainingRuntimeList
    plural: trainingruntimes
    singular: trainingruntime
  scope: Namespaced
  versions:
  - name: v1alpha1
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
              mlPolicy:
                properties:
                  numNodes:
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  torch:
                    properties:
                      envInjection:
                        properties:
                          targets:
                            items:
                              properties:
                                jobName:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                containerNames:
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                  maxItems: 8
                                  minItems: 1
                                  type: array
                              required:
                              - jobName
                              - containerNames
                              type: object
                            maxItems: 16
                            type: array
                            x-kubernetes-list-map-keys:
                            - jobName
                            x-kubernetes-list-type: map
                        type: object
                      numProcPerNode:
                        x-kubernetes-int-or-string: true
                      elasticPolicy:
                        description: The spelling of Trainer 2.0 and 2.1.
                        properties:
                          minNodes:
                            maximum: 2147483647
                            minimum: 1
                            type: integer
                          maxNodes:
                            maximum: 2147483647
                            minimum: 1
                            type: integer
                          maxRestarts:
                            maximum: 2147483647
                            minimum: 0
                            type: integer
                          metrics:
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            type: array
                        type: object
                    type: object
                  mpi:
                    properties:
                      numProcPerNode:
                        default: 1
                        maximum: 2147483647
                        minimum: 1
                        type: integer
                      mpiImplementation:
                        default: OpenMPI
                        enum:
                        - OpenMPI
                        - ''
                        type: string
                      sshAuthMountPath:
                        default: /root/.ssh
                        maxLength: 4096
                        type: string
                      runLauncherAsNode:
                        default: false
                        type: boolean
                    type: object
                  jax:
                    properties: {}
                    type: object
                  xgboost:
                    properties: {}
                    type: object
                  flux:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                type: object
                x-kubernetes-validations:
                - message: only one of torch, mpi, jax, xgboost, flux may be set
                  rule: '[has(self.torch), has(self.mpi), has(self.jax), has(self.xgboost), has(self.flux)].filter(x,
                    x).size() <= 1'
              podGroupPolicy:
                properties:
                  coscheduling:
                    properties:
                      scheduleTimeoutSeconds:
                        default: 60
                        maximum: 2147483647
                        minimum: -2147483648
                        type: integer
                    type: object
                  volcano:
                    properties:
                      networkTopology:
                        properties:
                          mode:
                            default: hard
                            enum:
                            - hard
                            - soft
                            type: string
                          highestTierAllowed:
                            default: 1
                            maximum: 2147483647
                            minimum: -2147483648
                            type: integer
                        type: object
                    type: object
                type: object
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
                      replicatedJobs:
                        items:
                          properties:
                            name:
                              maxLength: 253
                              minLength: 1
                              type: string
                            groupName:
                              default: default
                              type: string
                            replicas:
                              default: 1
                              maximum: 2147483647
                              minimum: 0
                              type: integer
                            dependsOn:
                              items:
                                properties:
                                  name:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                  status:
                                    enum:
                                    - Ready
                                    - Complete
                                    type: string
                                required:
                                - name
                                - status
                                type: object
                              maxItems: 5
                              type: array
                              x-kubernetes-list-map-keys:
                              - name
                              x-kubernetes-list-type: map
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
                                    parallelism:
                                      maximum: 2147483647
                                      minimum: 0
                                      type: integer
                                    completions:
                                      maximum: 2147483647
                                      minimum: 0
                                      type: integer
                                    completionMode:
                                      enum:
                                      - Indexed
                                      - NonIndexed
                                      type: string
                                    activeDeadlineSeconds:
                                      maximum: 9007199254740992
                                      minimum: 0
                                      type: integer
                                    backoffLimit:
                                      maximum: 2147483647
                                      minimum: 0
                                      type: integer
                                    backoffLimitPerIndex:
                                      maximum: 2147483647
                                      minimum: 0
                                      type: integer
                                    maxFailedIndexes:
                                      maximum: 2147483647
                                      minimum: 0
                                      type: integer
                                    podFailurePolicy:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    podReplacementPolicy:
                                      type: string
                                    successPolicy:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    managedBy:
                                      type: string
                                    manualSelector:
                                      type: boolean
                                    selector:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    suspend:
                                      type: boolean
                                    ttlSecondsAfterFinished:
                                      maximum: 2147483647
                                      minimum: 0
                                      type: integer
                                  required:
                                  - template
                                  type: object
                              required:
                              - spec
                              type: object
                          required:
                          - name
                          - template
                          type: object
                        maxItems: 100
                        minItems: 1
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      network:
                        properties:
                          enableDNSHostnames:
                            type: boolean
                          publishNotReadyAddresses:
                            type: boolean
                          subdomain:
                            type: string
                        type: object
                      successPolicy:
                        properties:
                          operator:
                            enum:
                            - All
                            - Any
                            type: string
                          targetReplicatedJobs:
                            items:
                              type: string
                            type: array
                        required:
                        - operator
                        type: object
                      failurePolicy:
                        properties:
                          maxRestarts:
                            maximum: 2147483647
                            minimum: -2147483648
                            type: integer
                          restartStrategy:
                            default: Recreate
                            enum:
                            - Recreate
                            - BlockingRecreate
                            - InPlaceRestart
                            type: string
                          rules:
                            items:
                              properties:
                                name:
                                  type: string
                                action:
                                  enum:
                                  - FailJobSet
                                  - RestartJobSet
                                  - RestartJobSetAndIgnoreMaxRestarts
                                  - RestartJob
                                  - RestartJobAndIgnoreMaxRestarts
                                  type: string
                                onJobFailureReasons:
                                  items:
                                    enum:
                                    - BackoffLimitExceeded
                                    - DeadlineExceeded
                                    - FailedIndexes
                                    - MaxFailedIndexesExceeded
                                    - PodFailurePolicy
                                    type: string
                                  type: array
                                onJobFailureMessagePatterns:
                                  items:
                                    maxLength: 1024
                                    type: string
                                  maxItems: 32
                                  type: array
                                targetReplicatedJobs:
                                  items:
                                    type: string
                                  type: array
                              required:
                              - action
                              type: object
                            maxItems: 64
                            type: array
                        type: object
                      startupPolicy:
                        properties:
                          startupPolicyOrder:
                            enum:
                            - AnyOrder
                            - InOrder
                            type: string
                        required:
                        - startupPolicyOrder
                        type: object
                      coordinator:
                        properties:
                          replicatedJob:
                            maxLength: 253
                            minLength: 1
                            type: string
                          jobIndex:
                            maximum: 2147483647
                            minimum: 0
                            type: integer
                          podIndex:
                            maximum: 2147483647
                            minimum: 0
                            type: integer
                        required:
                        - replicatedJob
                        type: object
                      volumeClaimPolicies:
                        items:
                          properties:
                            templates:
                              items:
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
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                required:
                                - metadata
                                - spec
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              maxItems: 50
                              type: array
                            retentionPolicy:
                              properties:
                                whenDeleted:
                                  default: Delete
                                  enum:
                                  - Delete
                                  - Retain
                                  type: string
                              type: object
                          type: object
                        maxItems: 50
                        type: array
                      ttlSecondsAfterFinished:
                        maximum: 2147483647
                        minimum: 0
                        type: integer
                      suspend:
                        type: boolean
                      managedBy:
                        type: string
                    required:
                    - replicatedJobs
                    type: object
                required:
                - spec
                type: object
            required:
            - template
            type: object
    additionalPrinterColumns:
    - name: Framework
      type: string
      jsonPath: .metadata.labels.trainer\.kubeflow\.org/framework
      priority: 0
    - name: Nodes
      type: integer
      jsonPath: .spec.mlPolicy.numNodes
      priority: 0
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
      priority: 0
