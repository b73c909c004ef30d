# Written by `python -m ebb.install.generate` from the models in ebb/kinds.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: toolchainintegrations.odahuflow.odahu.org
spec:
  group: odahuflow.odahu.org
  names:
    kind: ToolchainIntegration
    listKind: ToolchainIntegrationList
    plural: toolchainintegrations
    singular: toolchainintegration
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
              entrypoint:
                description: 'The trainer''s command: one executable.'
                minLength: 1
                type: string
              defaultImage:
                minLength: 1
                type: string
              additionalEnvironments:
                type: object
                additionalProperties:
                  type: string
            required:
            - entrypoint
            - defaultImage
            type: object
          status:
            properties: {}
            type: object
        x-kubernetes-validations:
        - rule: self.metadata.name.matches('^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$')
          message: the name must be at most 63 lower-case letters, digits and dashes, from a letter to a letter
            or digit
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Image
      type: string
      jsonPath: .spec.defaultImage
      priority: 0
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
      priority: 0
