apiVersion: odahuflow.odahu.org/v1alpha1
kind: ModelTraining
metadata:
  name: wine
spec:
  model:
    name: wine
    version: "1.0"
    artifactNameTemplate: "{{ .Name }}-{{ .Version }}.zip"
  toolchain: mlflow
  algorithmSource:
    vcs:
      connection: wine-code
  workDir: wine
  entrypoint: main
  hyperParameters:
    C: "0.5"
  data:
    - connection: wine-store
      remotePath: /data/wine.csv
      localPath: wine/
  outputConnection: wine-store
  resources:
    requests: {cpu: 500m, memory: 512Mi}
    limits: {cpu: "2", memory: 1Gi}
