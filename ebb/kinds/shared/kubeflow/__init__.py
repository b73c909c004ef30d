"""What the kinds of the group kubeflow.org have in common: roles with replicas, a run policy and a status."""
