# Written by `python -m ebb.install.generate` from the models in ebb/kinds.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: modeltrainings.odahuflow.odahu.org
spec:
  group: odahuflow.odahu.org
  names:
    kind: ModelTraining
    listKind: ModelTrainingList
    plural: modeltrainings
    singular: modeltraining
    shortNames:
    - mt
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
                properties:
                  name:
                    pattern: ^([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]$
                    type: string
                  version:
                    pattern: ^([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]$
                    type: string
                  artifactNameTemplate:
                    type: string
                required:
                - name
                - version
                type: object
              toolchain:
                description: The ToolchainIntegration that runs the code.
                pattern: ^([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]$
                type: string
              entrypoint:
                description: For the toolchain, through mt.json. Not the container's command.
                type: string
              algorithmSource:
                properties:
                  vcs:
                    properties:
                      connection:
                        type: string
                      reference:
                        type: string
                    type: object
                  objectStorage:
                    properties:
                      connection:
                        type: string
                      path:
                        type: string
                    type: object
                type: object
                x-kubernetes-validations:
                - message: must name exactly one of vcs.connection and objectStorage.connection
                  rule: (has(self.vcs) && has(self.vcs.connection) && self.vcs.connection != '') != (has(self.objectStorage)
                    && has(self.objectStorage.connection) && self.objectStorage.connection != '')
              args:
                items:
                  type: string
                type: array
              hyperParameters:
                type: object
                additionalProperties:
                  type: string
              workDir:
                type: string
              envs:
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
              image:
                type: string
                description: Replaces the toolchain's defaultImage.
              data:
                items:
                  properties:
                    connection:
                      minLength: 1
                      type: string
                    localPath:
                      minLength: 1
                      type: string
                    remotePath:
                      type: string
                  required:
                  - connection
                  - localPath
                  type: object
                type: array
              outputConnection:
                type: string
                description: Where the artifact goes.
              resources:
                properties:
                  requests:
                    properties:
                      cpu:
                        x-kubernetes-int-or-string: true
                      memory:
                        x-kubernetes-int-or-string: true
                      gpu:
                        x-kubernetes-int-or-string: true
                    type: object
                  limits:
                    properties:
                      cpu:
                        x-kubernetes-int-or-string: true
                      memory:
                        x-kubernetes-int-or-string: true
                      gpu:
                        x-kubernetes-int-or-string: true
                    type: object
                type: object
              nodeSelector:
                type: object
                additionalProperties:
                  type: string
              suspend:
                type: boolean
                description: Stops the training. It starts from the beginning when resumed.
            required:
            - model
            - toolchain
            - entrypoint
            - algorithmSource
            type: object
          status:
            properties:
              state:
                type: string
              podName:
                type: string
              reason:
                type: string
              message:
                type: string
              exitCode:
                maximum: 2147483647
                minimum: -2147483648
                type: integer
              artifacts:
                items:
                  properties:
                    runId:
                      type: string
                    artifactName:
                      type: string
                    commitID:
                      type: string
                  required:
                  - runId
                  - artifactName
                  - commitID
                  type: object
                type: array
            type: object
        x-kubernetes-validations:
        - rule: self.metadata.name.matches('^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$')
          message: the name must be at most 63 lower-case letters, digits and dashes, from a letter to a letter
            or digit
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Status
      type: string
      jsonPath: .status.state
      priority: 0
    - name: Toolchain
      type: string
      jsonPath: .spec.toolchain
      priority: 0
    - name: Algorithm source
      type: string
      jsonPath: .spec.algorithmSource.*.connection
      priority: 0
    - name: Model name
      type: string
      jsonPath: .spec.model.name
      priority: 0
    - name: Model version
      type: string
      jsonPath: .spec.model.version
      priority: 0
    - name: Model image
      type: string
      jsonPath: .spec.image
      priority: 0
    - name: Reason
      type: string
      jsonPath: .status.reason
      priority: 1
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
      priority: 0
    - name: Message
      type: string
      jsonPath: .status.message
      priority: 1
