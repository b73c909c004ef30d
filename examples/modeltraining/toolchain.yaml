# The local cluster needs no image: the runner comes with the cloned code. Elsewhere, build
# toolchain/Dockerfile, name that image here, and set the entrypoint to mlflow-runner.
apiVersion: odahuflow.odahu.org/v1alpha1
kind: ToolchainIntegration
metadata:
  name: mlflow
spec:
  entrypoint: /workspace/toolchain/mlflow-runner
  defaultImage: dev.local/host
  additionalEnvironments:
    MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR: "false"
