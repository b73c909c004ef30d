"""PyTorchJobs for tests."""

from ebb.core import apis, objects
from tests.support.mpi import template


def pytorchjob(name="fit", workers=2, master=True, restart=None, pod=None, run=None, labels=None, **spec):
    """`pod` is the template of both roles, and `run` is the runPolicy."""
    replica = {"restartPolicy": restart, "template": pod or template("pytorch")}
    roles = {"Master": replica | {"replicas": 1} if master else None}
    roles["Worker"] = replica | {"replicas": workers} if workers else None
    spec = {"pytorchReplicaSpecs": roles, "runPolicy": run, **spec}
    metadata = {"name": name, "labels": labels}
    return objects.without_nulls(apis.PYTORCHJOB.new(name, metadata=metadata, spec=spec))


def scaled(workers):
    return {"spec": {"pytorchReplicaSpecs": {"Worker": {"replicas": workers}}}}
