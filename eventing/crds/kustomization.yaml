# Written by `python -m ebb.install.generate` from the models in ebb/kinds.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- clustertrainingruntimes.trainer.kubeflow.org.yaml
- connections.odahuflow.odahu.org.yaml
- lmevaljobs.trustyai.opendatahub.io.yaml
- modeltrainings.odahuflow.odahu.org.yaml
- mpijobs.kubeflow.org.yaml
- pytorchjobs.kubeflow.org.yaml
- toolchainintegrations.odahuflow.odahu.org.yaml
- trainingruntimes.trainer.kubeflow.org.yaml
- trainjobs.trainer.kubeflow.org.yaml
