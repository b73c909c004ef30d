# Written by `python -m ebb.install.generate` from the models in ebb/kinds.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: lmevaljobs.trustyai.opendatahub.io
spec:
  group: trustyai.opendatahub.io
  names:
    kind: LMEvalJob
    listKind: LMEvalJobList
    plural: lmevaljobs
    singular: lmevaljob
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
              model:
                description: A model type that the image's lm-eval registers, such as hf or vllm.
                pattern: ^[a-zA-Z0-9._-]+$
                type: string
              modelArgs:
                items:
                  properties:
                    name:
                      pattern: ^[a-zA-Z0-9._-]+$
                      type: string
                    value:
                      type: string
                      description: Text, a number, true, false, or a JSON value.
                  required:
                  - name
                  type: object
                type: array
              genArgs:
                items:
                  properties:
                    name:
                      pattern: ^[a-zA-Z0-9._-]+$
                      type: string
                    value:
                      type: string
                      description: Text, a number, true, false, or a JSON value.
                  required:
                  - name
                  type: object
                type: array
              taskList:
                properties:
                  taskNames:
                    items:
                      pattern: ^[a-zA-Z0-9._-]+$
                      type: string
                    type: array
                  taskRecipes:
                    items:
                      properties:
                        card:
                          properties:
                            name:
                              pattern: ^[a-zA-Z0-9._-]+$
                              type: string
                            custom:
                              type: string
                              description: A Unitxt card as JSON. It wins over name.
                          type: object
                        template:
                          properties:
                            name:
                              type: string
                              description: An entry of the Unitxt catalog. It wins over ref.
                            ref:
                              type: string
                              description: An entry of the matching list in taskList.custom.
                          type: object
                        systemPrompt:
                          properties:
                            name:
                              type: string
                              description: An entry of the Unitxt catalog. It wins over ref.
                            ref:
                              type: string
                              description: An entry of the matching list in taskList.custom.
                          type: object
                        task:
                          properties:
                            name:
                              type: string
                              description: An entry of the Unitxt catalog. It wins over ref.
                            ref:
                              type: string
                              description: An entry of the matching list in taskList.custom.
                          type: object
                        metrics:
                          items:
                            properties:
                              name:
                                type: string
                                description: An entry of the Unitxt catalog. It wins over ref.
                              ref:
                                type: string
                                description: An entry of the matching list in taskList.custom.
                            type: object
                          type: array
                        format:
                          type: string
                        loaderLimit:
                          type: integer
                        numDemos:
                          type: integer
                        demosPoolSize:
                          type: integer
                      required:
                      - card
                      type: object
                    type: array
                    description: Unitxt recipes. Recipe i is task tr_<i>.
                  custom:
                    properties:
                      templates:
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          required:
                          - name
                          - value
                          type: object
                        type: array
                      systemPrompts:
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          required:
                          - name
                          - value
                          type: object
                        type: array
                      metrics:
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          required:
                          - name
                          - value
                          type: object
                        type: array
                      tasks:
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          required:
                          - name
                          - value
                          type: object
                        type: array
                    type: object
                  customTasks:
                    properties:
                      source:
                        properties:
                          git:
                            properties:
                              url:
                                pattern: ^https://[a-zA-Z0-9._:/-]+$
                                type: string
                              branch:
                                type: string
                              commit:
                                type: string
                              path:
                                pattern: ^[a-zA-Z0-9._/-]*$
                                type: string
                            type: object
                        type: object
                    type: object
                    description: Where the tasks in taskNames are defined.
                type: object
              numFewShot:
                type: integer
              limit:
                pattern: ^(\d+\.?\d*|\d*\.\d+)$
                type: string
                description: How many examples of each task to use, or below 1 which share of them.
              logSamples:
                type: boolean
              batchSize:
                type: string
                description: A number, auto or auto:N.
              systemInstruction:
                type: string
              chatTemplate:
                properties:
                  enabled:
                    type: boolean
                  name:
                    type: string
                required:
                - enabled
                type: object
              allowOnline:
                type: boolean
                description: Ask to download models and data sets.
              allowCodeExecution:
                default: false
                description: Ask to run code that tasks and models bring.
                type: boolean
              suspend:
                type: boolean
              pod:
                properties:
                  container:
                    properties:
                      env:
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      volumeMounts:
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                      resources:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      securityContext:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    type: object
                  volumes:
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    type: array
                  sideCars:
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    type: array
                  affinity:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  securityContext:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                type: object
              outputs:
                properties:
                  pvcManaged:
                    properties:
                      size:
                        type: string
                    type: object
                    description: Make the claim <job>-pvc. Wins over pvcName.
                  pvcName:
                    type: string
                  oci:
                    properties:
                      registry:
                        properties:
                          name:
                            default: ''
                            type: string
                          key:
                            type: string
                          optional:
                            type: boolean
                        required:
                        - key
                        type: object
                      repository:
                        pattern: ^[a-zA-Z0-9._/-]*$
                        type: string
                      tag:
                        maxLength: 128
                        pattern: ^[a-zA-Z0-9_][a-zA-Z0-9._-]{0,127}$
                        type: string
                      subject:
                        maxLength: 255
                        pattern: ^[a-zA-Z0-9._:/@-]*$
                        type: string
                      verifySSL:
                        type: boolean
                      username:
                        properties:
                          name:
                            default: ''
                            type: string
                          key:
                            type: string
                          optional:
                            type: boolean
                        required:
                        - key
                        type: object
                      password:
                        properties:
                          name:
                            default: ''
                            type: string
                          key:
                            type: string
                          optional:
                            type: boolean
                        required:
                        - key
                        type: object
                      dockerConfigJson:
                        properties:
                          name:
                            default: ''
                            type: string
                          key:
                            type: string
                          optional:
                            type: boolean
                        required:
                        - key
                        type: object
                    required:
                    - registry
                    - repository
                    type: object
                    x-kubernetes-validations:
                    - message: give either username and password, or dockerConfigJson
                      rule: has(self.username) == has(self.password) && has(self.username) != has(self.dockerConfigJson)
                type: object
              offline:
                properties:
                  storage:
                    properties:
                      pvcName:
                        type: string
                      s3:
                        properties:
                          accessKeyId:
                            properties:
                              name:
                                default: ''
                                type: string
                              key:
                                type: string
                              optional:
                                type: boolean
                            required:
                            - key
                            type: object
                          secretAccessKey:
                            properties:
                              name:
                                default: ''
                                type: string
                              key:
                                type: string
                              optional:
                                type: boolean
                            required:
                            - key
                            type: object
                          bucket:
                            properties:
                              name:
                                default: ''
                                type: string
                              key:
                                type: string
                              optional:
                                type: boolean
                            required:
                            - key
                            type: object
                          region:
                            properties:
                              name:
                                default: ''
                                type: string
                              key:
                                type: string
                              optional:
                                type: boolean
                            required:
                            - key
                            type: object
                          endpoint:
                            properties:
                              name:
                                default: ''
                                type: string
                              key:
                                type: string
                              optional:
                                type: boolean
                            required:
                            - key
                            type: object
                          path:
                            pattern: ^[a-zA-Z0-9._/-]*$
                            type: string
                          verifySSL:
                            type: boolean
                          caBundle:
                            properties:
                              name:
                                default: ''
                                type: string
                              key:
                                type: string
                              optional:
                                type: boolean
                            required:
                            - key
                            type: object
                            description: A key of a ConfigMap.
                        required:
                        - accessKeyId
                        - secretAccessKey
                        - bucket
                        - region
                        - endpoint
                        - path
                        type: object
                    type: object
                required:
                - storage
                type: object
                description: Where the models and data sets are, as HF_HOME.
            required:
            - model
            - taskList
            type: object
          status:
            properties:
              state:
                enum:
                - New
                - Scheduled
                - Running
                - Complete
                - Cancelled
                - Suspended
                type: string
              reason:
                enum:
                - NoReason
                - Succeeded
                - Failed
                - Cancelled
                type: string
              message:
                type: string
              podName:
                type: string
              lastScheduleTime:
                format: date-time
                type: string
              completeTime:
                format: date-time
                type: string
              results:
                type: string
                description: The result file, or a summary of one over 512 KiB.
              progressBars:
                items:
                  properties:
                    message:
                      type: string
                    percent:
                      type: string
                    elapsedTime:
                      type: string
                    remainingTimeEstimate:
                      type: string
                    count:
                      type: string
                  required:
                  - message
                  - percent
                  - elapsedTime
                  - remainingTimeEstimate
                  - count
                  type: object
                type: array
            type: object
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: State
      type: string
      jsonPath: .status.state
      priority: 0
    - name: Progress
      type: string
      jsonPath: .status.progressBars[-1:].percent
      priority: 0
    - name: Model
      type: string
      jsonPath: .spec.modelArgs[?(@.name=="pretrained")].value
      priority: 1
    - name: Tasks
      type: string
      jsonPath: .spec.taskList.taskNames
      priority: 1
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
      priority: 0
    - name: Message
      type: string
      jsonPath: .status.message
      priority: 0
