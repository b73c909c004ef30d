"""Ebb: a Kubernetes control plane for ML jobs that scales to zero."""
