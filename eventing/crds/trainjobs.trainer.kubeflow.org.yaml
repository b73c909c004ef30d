# Written by `python -m ebb.install.generate` from the models in ebb/kinds.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: trainjobs.trainer.kubeflow.org
spec:
  group: trainer.kubeflow.org
  names:
    kind: TrainJob
    listKind: TrainJobList
    plural: trainjobs
    singular: trainjob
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
              runtimeRef:
                properties:
                  name:
                    maxLength: 253
                    minLength: 1
                    type: string
                  apiGroup:
                    default: trainer.kubeflow.org
                    maxLength: 253
                    type: string
                  kind:
                    default: ClusterTrainingRuntime
                    maxLength: 253
                    type: string
                required:
                - name
                type: object
                x-kubernetes-validations:
                - message: cannot be changed
                  rule: self == oldSelf
              trainer:
                properties:
                  image:
                    maxLength: 500
                    type: string
                  command:
                    items:
                      maxLength: 1048576
                      type: string
                    maxItems: 128
                    type: array
                  args:
                    items:
                      maxLength: 1048576
                      type: string
                    maxItems: 128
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
                    maxItems: 128
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  numNodes:
                    maximum: 2147483647
                    minimum: 0
                    type: integer
                  numProcPerNode:
                    x-kubernetes-int-or-string: true
                  resourcesPerNode:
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
              initializer:
                properties:
                  dataset:
                    properties:
                      storageUri:
                        maxLength: 2048
                        pattern: ^([A-Za-z][A-Za-z0-9+.-]*://.+)?$
                        type: string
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
                        maxItems: 128
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      secretRef:
                        properties:
                          name:
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - name
                        type: object
                    type: object
                  model:
                    properties:
                      storageUri:
                        maxLength: 2048
                        pattern: ^([A-Za-z][A-Za-z0-9+.-]*://.+)?$
                        type: string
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
                        maxItems: 128
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      secretRef:
                        properties:
                          name:
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - name
                        type: object
                    type: object
                type: object
              runtimePatches:
                items:
                  properties:
                    manager:
                      maxLength: 253
                      minLength: 1
                      type: string
                    time:
                      type: string
                    trainingRuntimeSpec:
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
                                replicatedJobs:
                                  items:
                                    properties:
                                      name:
                                        maxLength: 253
                                        minLength: 1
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
                                                      nodeSelector:
                                                        type: object
                                                        additionalProperties:
                                                          type: string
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
                                                      tolerations:
                                                        items:
                                                          type: object
                                                          x-kubernetes-preserve-unknown-fields: true
                                                        maxItems: 128
                                                        type: array
                                                      schedulingGates:
                                                        items:
                                                          properties:
                                                            name:
                                                              maxLength: 253
                                                              minLength: 1
                                                              type: string
                                                          required:
                                                          - name
                                                          type: object
                                                        maxItems: 64
                                                        type: array
                                                        x-kubernetes-list-map-keys:
                                                        - name
                                                        x-kubernetes-list-type: map
                                                      serviceAccountName:
                                                        maxLength: 253
                                                        type: string
                                                        x-kubernetes-validations:
                                                        - message: cannot be changed
                                                          rule: self == oldSelf
                                                      terminationGracePeriodSeconds:
                                                        maximum: 9007199254740992
                                                        minimum: 0
                                                        type: integer
                                                        x-kubernetes-validations:
                                                        - message: cannot be changed
                                                          rule: self == oldSelf
                                                      volumes:
                                                        items:
                                                          properties:
                                                            name:
                                                              maxLength: 253
                                                              minLength: 1
                                                              type: string
                                                          required:
                                                          - name
                                                          type: object
                                                          x-kubernetes-preserve-unknown-fields: true
                                                        maxItems: 128
                                                        type: array
                                                        x-kubernetes-list-map-keys:
                                                        - name
                                                        x-kubernetes-list-type: map
                                                        x-kubernetes-validations:
                                                        - message: cannot be changed
                                                          rule: self == oldSelf
                                                      imagePullSecrets:
                                                        items:
                                                          properties:
                                                            name:
                                                              maxLength: 253
                                                              minLength: 1
                                                              type: string
                                                          required:
                                                          - name
                                                          type: object
                                                        maxItems: 64
                                                        type: array
                                                        x-kubernetes-list-map-keys:
                                                        - name
                                                        x-kubernetes-list-type: map
                                                        x-kubernetes-validations:
                                                        - message: cannot be changed
                                                          rule: self == oldSelf
                                                      containers:
                                                        items:
                                                          properties:
                                                            name:
                                                              maxLength: 253
                                                              minLength: 1
                                                              type: string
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
                                                              maxItems: 128
                                                              type: array
                                                              x-kubernetes-list-map-keys:
                                                              - name
                                                              x-kubernetes-list-type: map
                                                            volumeMounts:
                                                              items:
                                                                properties:
                                                                  name:
                                                                    maxLength: 253
                                                                    minLength: 1
                                                                    type: string
                                                                  mountPath:
                                                                    type: string
                                                                required:
                                                                - name
                                                                - mountPath
                                                                type: object
                                                                x-kubernetes-preserve-unknown-fields: true
                                                              maxItems: 128
                                                              type: array
                                                            securityContext:
                                                              type: object
                                                              x-kubernetes-preserve-unknown-fields: true
                                                          required:
                                                          - name
                                                          type: object
                                                        maxItems: 64
                                                        type: array
                                                        x-kubernetes-list-map-keys:
                                                        - name
                                                        x-kubernetes-list-type: map
                                                        x-kubernetes-validations:
                                                        - message: cannot be changed
                                                          rule: self == oldSelf
                                                      initContainers:
                                                        items:
                                                          properties:
                                                            name:
                                                              maxLength: 253
                                                              minLength: 1
                                                              type: string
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
                                                              maxItems: 128
                                                              type: array
                                                              x-kubernetes-list-map-keys:
                                                              - name
                                                              x-kubernetes-list-type: map
                                                            volumeMounts:
                                                              items:
                                                                properties:
                                                                  name:
                                                                    maxLength: 253
                                                                    minLength: 1
                                                                    type: string
                                                                  mountPath:
                                                                    type: string
                                                                required:
                                                                - name
                                                                - mountPath
                                                                type: object
                                                                x-kubernetes-preserve-unknown-fields: true
                                                              maxItems: 128
                                                              type: array
                                                            securityContext:
                                                              type: object
                                                              x-kubernetes-preserve-unknown-fields: true
                                                          required:
                                                          - name
                                                          type: object
                                                        maxItems: 64
                                                        type: array
                                                        x-kubernetes-list-map-keys:
                                                        - name
                                                        x-kubernetes-list-type: map
                                                        x-kubernetes-validations:
                                                        - message: cannot be changed
                                                          rule: self == oldSelf
                                                      securityContext:
                                                        type: object
                                                        x-kubernetes-validations:
                                                        - message: cannot be changed
                                                          rule: self == oldSelf
                                                        x-kubernetes-preserve-unknown-fields: true
                                                    type: object
                                                type: object
                                            type: object
                                        type: object
                                    required:
                                    - name
                                    type: object
                                  maxItems: 100
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                              type: object
                          type: object
                      type: object
                  required:
                  - manager
                  type: object
                maxItems: 16
                type: array
                x-kubernetes-list-map-keys:
                - manager
                x-kubernetes-list-type: map
              suspend:
                default: false
                type: boolean
              activeDeadlineSeconds:
                maximum: 9007199254740992
                minimum: 1
                type: integer
              ttlSecondsAfterFinished:
                maximum: 2147483647
                minimum: 0
                type: integer
              managedBy:
                default: trainer.kubeflow.org/trainjob-controller
                enum:
                - trainer.kubeflow.org/trainjob-controller
                - kueue.x-k8s.io/multikueue
                type: string
                x-kubernetes-validations:
                - message: cannot be changed
                  rule: self == oldSelf
              labels:
                type: object
                additionalProperties:
                  type: string
              annotations:
                type: object
                additionalProperties:
                  type: string
              podSpecOverrides:
                items:
                  description: The spelling of Trainer 2.0.
                  properties:
                    nodeSelector:
                      type: object
                      additionalProperties:
                        type: string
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
                    tolerations:
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      maxItems: 128
                      type: array
                    schedulingGates:
                      items:
                        properties:
                          name:
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - name
                        type: object
                      maxItems: 64
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    serviceAccountName:
                      maxLength: 253
                      type: string
                    volumes:
                      items:
                        properties:
                          name:
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - name
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      maxItems: 128
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    imagePullSecrets:
                      items:
                        properties:
                          name:
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - name
                        type: object
                      maxItems: 64
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    containers:
                      items:
                        properties:
                          name:
                            maxLength: 253
                            minLength: 1
                            type: string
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
                            maxItems: 128
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          volumeMounts:
                            items:
                              properties:
                                name:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                mountPath:
                                  type: string
                              required:
                              - name
                              - mountPath
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            maxItems: 128
                            type: array
                          securityContext:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        required:
                        - name
                        type: object
                      maxItems: 64
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    initContainers:
                      items:
                        properties:
                          name:
                            maxLength: 253
                            minLength: 1
                            type: string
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
                            maxItems: 128
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          volumeMounts:
                            items:
                              properties:
                                name:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                mountPath:
                                  type: string
                              required:
                              - name
                              - mountPath
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            maxItems: 128
                            type: array
                          securityContext:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        required:
                        - name
                        type: object
                      maxItems: 64
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    targetJobs:
                      items:
                        properties:
                          name:
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - name
                        type: object
                      maxItems: 100
                      type: array
                  required:
                  - targetJobs
                  type: object
                maxItems: 64
                type: array
              podTemplateOverrides:
                items:
                  description: The spelling of Trainer 2.1.
                  properties:
                    targetJobs:
                      items:
                        properties:
                          name:
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - name
                        type: object
                      maxItems: 100
                      type: array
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
                        nodeSelector:
                          type: object
                          additionalProperties:
                            type: string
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
                        tolerations:
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          maxItems: 128
                          type: array
                        schedulingGates:
                          items:
                            properties:
                              name:
                                maxLength: 253
                                minLength: 1
                                type: string
                            required:
                            - name
                            type: object
                          maxItems: 64
                          type: array
                          x-kubernetes-list-map-keys:
                          - name
                          x-kubernetes-list-type: map
                        serviceAccountName:
                          maxLength: 253
                          type: string
                        volumes:
                          items:
                            properties:
                              name:
                                maxLength: 253
                                minLength: 1
                                type: string
                            required:
                            - name
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          maxItems: 128
                          type: array
                          x-kubernetes-list-map-keys:
                          - name
                          x-kubernetes-list-type: map
                        imagePullSecrets:
                          items:
                            properties:
                              name:
                                maxLength: 253
                                minLength: 1
                                type: string
                            required:
                            - name
                            type: object
                          maxItems: 64
                          type: array
                          x-kubernetes-list-map-keys:
                          - name
                          x-kubernetes-list-type: map
                        containers:
                          items:
                            properties:
                              name:
                                maxLength: 253
                                minLength: 1
                                type: string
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
                                maxItems: 128
                                type: array
                                x-kubernetes-list-map-keys:
                                - name
                                x-kubernetes-list-type: map
                              volumeMounts:
                                items:
                                  properties:
                                    name:
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                    mountPath:
                                      type: string
                                  required:
                                  - name
                                  - mountPath
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                maxItems: 128
                                type: array
                              securityContext:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                            required:
                            - name
                            type: object
                          maxItems: 64
                          type: array
                          x-kubernetes-list-map-keys:
                          - name
                          x-kubernetes-list-type: map
                        initContainers:
                          items:
                            properties:
                              name:
                                maxLength: 253
                                minLength: 1
                                type: string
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
                                maxItems: 128
                                type: array
                                x-kubernetes-list-map-keys:
                                - name
                                x-kubernetes-list-type: map
                              volumeMounts:
                                items:
                                  properties:
                                    name:
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                    mountPath:
                                      type: string
                                  required:
                                  - name
                                  - mountPath
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                maxItems: 128
                                type: array
                              securityContext:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                            required:
                            - name
                            type: object
                          maxItems: 64
                          type: array
                          x-kubernetes-list-map-keys:
                          - name
                          x-kubernetes-list-type: map
                      type: object
                  required:
                  - targetJobs
                  type: object
                maxItems: 64
                type: array
            required:
            - runtimeRef
            type: object
          status:
            properties:
              conditions:
                items:
                  properties:
                    type:
                      maxLength: 316
                      type: string
                    status:
                      enum:
                      - 'True'
                      - 'False'
                      - Unknown
                      type: string
                    reason:
                      maxLength: 1024
                      minLength: 1
                      type: string
                    message:
                      maxLength: 32768
                      type: string
                    lastTransitionTime:
                      type: string
                    observedGeneration:
                      type: integer
                  required:
                  - type
                  - status
                  - reason
                  - message
                  - lastTransitionTime
                  type: object
                maxItems: 8
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              jobsStatus:
                items:
                  properties:
                    name:
                      maxLength: 253
                      minLength: 1
                      type: string
                    ready:
                      maximum: 2147483647
                      minimum: 0
                      type: integer
                    succeeded:
                      maximum: 2147483647
                      minimum: 0
                      type: integer
                    failed:
                      maximum: 2147483647
                      minimum: 0
                      type: integer
                    active:
                      maximum: 2147483647
                      minimum: 0
                      type: integer
                    suspended:
                      maximum: 2147483647
                      minimum: 0
                      type: integer
                  required:
                  - name
                  - ready
                  - succeeded
                  - failed
                  - active
                  - suspended
                  type: object
                maxItems: 100
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              trainerStatus:
                type: object
                x-kubernetes-preserve-unknown-fields: true
            type: object
        x-kubernetes-validations:
        - rule: self.metadata.name.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$') && size(self.metadata.name) <= 63
          message: metadata.name must start with a letter, and hold at most 63 lower-case letters, digits and dashes
        - rule: '(self.spec.?trainer.?image.hasValue() ? oldSelf.spec.?trainer.?image.hasValue() && self.spec.trainer.image
            == oldSelf.spec.trainer.image : !oldSelf.spec.?trainer.?image.hasValue()) && (self.spec.?trainer.?command.hasValue()
            ? oldSelf.spec.?trainer.?command.hasValue() && self.spec.trainer.command == oldSelf.spec.trainer.command
            : !oldSelf.spec.?trainer.?command.hasValue()) && (self.spec.?trainer.?args.hasValue() ? oldSelf.spec.?trainer.?args.hasValue()
            && self.spec.trainer.args == oldSelf.spec.trainer.args : !oldSelf.spec.?trainer.?args.hasValue()) &&
            (self.spec.?trainer.?env.hasValue() ? oldSelf.spec.?trainer.?env.hasValue() && self.spec.trainer.env
            == oldSelf.spec.trainer.env : !oldSelf.spec.?trainer.?env.hasValue()) && (self.spec.?trainer.?numProcPerNode.hasValue()
            ? oldSelf.spec.?trainer.?numProcPerNode.hasValue() && self.spec.trainer.numProcPerNode == oldSelf.spec.trainer.numProcPerNode
            : !oldSelf.spec.?trainer.?numProcPerNode.hasValue()) && (self.spec.?trainer.?resourcesPerNode.hasValue()
            ? oldSelf.spec.?trainer.?resourcesPerNode.hasValue() && self.spec.trainer.resourcesPerNode == oldSelf.spec.trainer.resourcesPerNode
            : !oldSelf.spec.?trainer.?resourcesPerNode.hasValue()) || has(oldSelf.status) && has(oldSelf.status.conditions)
            && oldSelf.status.conditions.exists(c, c.type == ''Failed'' && c.status == ''True'') || has(oldSelf.status)
            && has(oldSelf.status.conditions) && oldSelf.status.conditions.exists(c, c.type == ''Waiting'' && c.status
            == ''True'') && !has(oldSelf.status.jobsStatus) || has(oldSelf.status) && has(oldSelf.status.conditions)
            && oldSelf.status.conditions.exists(c, c.type == ''Stalled'' && c.status == ''True'') && !(has(oldSelf.status)
            && has(oldSelf.status.jobsStatus) && oldSelf.status.jobsStatus.exists(c, c.ready > 0))'
          message: spec.trainer is immutable, numNodes aside, unless the job has failed or cannot start
        - rule: '(self.spec.?initializer.hasValue() ? oldSelf.spec.?initializer.hasValue() && self.spec.initializer
            == oldSelf.spec.initializer : !oldSelf.spec.?initializer.hasValue()) && (self.spec.?activeDeadlineSeconds.hasValue()
            ? oldSelf.spec.?activeDeadlineSeconds.hasValue() && self.spec.activeDeadlineSeconds == oldSelf.spec.activeDeadlineSeconds
            : !oldSelf.spec.?activeDeadlineSeconds.hasValue()) || has(oldSelf.status) && has(oldSelf.status.conditions)
            && oldSelf.status.conditions.exists(c, c.type == ''Failed'' && c.status == ''True'') || has(oldSelf.status)
            && has(oldSelf.status.conditions) && oldSelf.status.conditions.exists(c, c.type == ''Waiting'' && c.status
            == ''True'') && !has(oldSelf.status.jobsStatus) || has(oldSelf.status) && has(oldSelf.status.conditions)
            && oldSelf.status.conditions.exists(c, c.type == ''Stalled'' && c.status == ''True'') && !(has(oldSelf.status)
            && has(oldSelf.status.jobsStatus) && oldSelf.status.jobsStatus.exists(c, c.ready > 0 || c.succeeded
            > 0))'
          message: spec.initializer and spec.activeDeadlineSeconds are immutable unless the job has failed or cannot
            start
        - rule: '(self.spec.?trainer.?numNodes.hasValue() ? oldSelf.spec.?trainer.?numNodes.hasValue() && self.spec.trainer.numNodes
            == oldSelf.spec.trainer.numNodes : !oldSelf.spec.?trainer.?numNodes.hasValue()) || self.spec.suspend
            || oldSelf.spec.suspend || has(oldSelf.status) && has(oldSelf.status.conditions) && oldSelf.status.conditions.exists(c,
            c.type == ''Failed'' && c.status == ''True'')'
          message: 'spec.trainer.numNodes is immutable while the job runs: set spec.suspend first'
        - rule: '(self.spec.?runtimePatches.hasValue() ? oldSelf.spec.?runtimePatches.hasValue() && self.spec.runtimePatches
            == oldSelf.spec.runtimePatches : !oldSelf.spec.?runtimePatches.hasValue()) && (self.spec.?podTemplateOverrides.hasValue()
            ? oldSelf.spec.?podTemplateOverrides.hasValue() && self.spec.podTemplateOverrides == oldSelf.spec.podTemplateOverrides
            : !oldSelf.spec.?podTemplateOverrides.hasValue()) && (self.spec.?podSpecOverrides.hasValue() ? oldSelf.spec.?podSpecOverrides.hasValue()
            && self.spec.podSpecOverrides == oldSelf.spec.podSpecOverrides : !oldSelf.spec.?podSpecOverrides.hasValue())
            || self.spec.suspend || oldSelf.spec.suspend || has(oldSelf.status) && has(oldSelf.status.conditions)
            && oldSelf.status.conditions.exists(c, c.type == ''Failed'' && c.status == ''True'')'
          message: 'spec.runtimePatches and pod overrides are immutable while the job runs: set spec.suspend first'
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: State
      type: string
      jsonPath: .status.conditions[?(@.status=="True")].type
      priority: 0
    - name: Reason
      type: string
      jsonPath: .status.conditions[?(@.status=="True")].reason
      priority: 0
    - name: Running
      type: string
      jsonPath: .status.jobsStatus[?(@.ready>0)].name
      priority: 0
    - name: Percent
      type: integer
      jsonPath: .status.trainerStatus.progressPercentage
      priority: 0
    - name: Runtime
      type: string
      jsonPath: .spec.runtimeRef.name
      priority: 1
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
      priority: 0
    - name: Message
      type: string
      jsonPath: .status.conditions[?(@.status=="True")].message
      priority: 1
