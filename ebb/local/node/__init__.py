"""What runs inside the cluster's own namespaces."""
