# Written by `python -m ebb.install.generate` from the models in ebb/kinds.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: connections.odahuflow.odahu.org
spec:
  group: odahuflow.odahu.org
  names:
    kind: Connection
    listKind: ConnectionList
    plural: connections
    singular: connection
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
              type:
                enum:
                - s3
                - gcs
                - azureblob
                - git
                - docker
                - ecr
                type: string
              uri:
                minLength: 1
                type: string
              region:
                type: string
              username:
                type: string
              password:
                type: string
              role:
                type: string
              keyID:
                type: string
              keySecret:
                type: string
              publicKey:
                type: string
              reference:
                type: string
              description:
                type: string
              webUILink:
                type: string
              vital:
                type: boolean
              endpoint:
                type: string
                description: The URL of a store other than the cloud's own.
              caBundle:
                type: string
                description: PEM certificates to trust for the store or git server.
              secretRef:
                properties:
                  name:
                    minLength: 1
                    type: string
                required:
                - name
                type: object
                description: A Secret beside this object with username, password, keyID, keySecret or publicKey.
            required:
            - type
            - uri
            type: object
          status:
            properties:
              secretName:
                type: string
              serviceAccount:
                type: string
            type: object
        x-kubernetes-validations:
        - rule: self.metadata.name.matches('^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$')
          message: the name must be at most 63 lower-case letters, digits and dashes, from a letter to a letter
            or digit
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Type
      type: string
      jsonPath: .spec.type
      priority: 0
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
      priority: 0
