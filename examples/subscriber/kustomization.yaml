# kubectl apply -k examples/subscriber
# kubectl create secret generic webhook -n scores --from-literal=url=https://hooks.example.com/scores
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - function.yaml
  - trigger.yaml
configMapGenerator:
  - name: post-scores
    namespace: scores
    files: [main.py]
