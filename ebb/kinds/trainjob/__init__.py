"""Kubeflow Trainer's TrainJob."""

from ebb.kinds.trainjob.kind import TrainJob

KIND = TrainJob()
