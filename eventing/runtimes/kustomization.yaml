# Runtimes for TrainJobs. `ebb install` leaves alone those that another installation made.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
labels:
  - pairs:
      app.kubernetes.io/part-of: ebb
resources:
  - torch.yaml
  - mpi.yaml
  - sdk.yaml
