"""PyTorchJob: a pod and a Service for each rank, with the variables that torchrun reads."""
