# Ebb on a cluster with Knative Eventing and Serving. Add a component for each optional API group.
# `ebb install` reads these files without kustomize: keep to resources, labels and patches that append.
# `python -m ebb.install.generate` writes crds/, and repeats for every kind the lines that are marked so.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
labels:
  - pairs:
      app.kubernetes.io/part-of: ebb
resources:
  - namespace.yaml
  - crds
  - rbac/accounts.yaml
  - rbac/readers.yaml
  - rbac/functions.yaml
  - rbac/source.yaml
  - rbac/users.yaml
  - config.yaml
  - network-policy.yaml
  - services.yaml
  - broker.yaml
  - triggers.yaml
  - sources.yaml
