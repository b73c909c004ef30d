"""The checks that no single field can make."""

from collections.abc import Iterator
from contextlib import suppress

from ebb.core.errors import Fault, Invalid
from ebb.core.objects import Obj
from ebb.kinds.pytorchjob.model import CONTAINER, MASTER, MAX_WORKERS, ROLES, WORKER_COUNT, Spec
from ebb.kinds.shared.kubeflow import gang
from ebb.kinds.shared.kubeflow import validate as common
from ebb.kinds.shared.kubeflow.model import WORKER
from ebb.kinds.view import View

_AT = "spec.pytorchReplicaSpecs"


def validate(view: View) -> list[Obj]:
    parse(view.job)
    gang.check(view)
    return []


def parse(job: Obj) -> Spec:
    """Raises Invalid."""
    return common.parse(job, Spec, lambda spec: spec.workers, _faults, "PyTorchJobFailedValidation")


def if_valid(job: Obj) -> Spec | None:
    with suppress(Invalid):
        return parse(job)
    return None


def _faults(spec: Spec) -> Iterator[Fault]:
    if not spec.pytorch_replica_specs:
        yield Fault(_AT, "must have Master, Worker or both")
    for role, replica in spec.pytorch_replica_specs.items():
        containers, at = replica.template.spec.containers, f"{_AT}.{role}.template.spec.containers"
        if role not in ROLES:
            yield Fault(f"{_AT}.{role}", "unknown role; the roles are Master and Worker")
        if all(container.name != CONTAINER for container in containers):
            yield Fault(at, f"must have a container named {CONTAINER}")
        yield from (Fault(f"{at}[{i}].image", "is required") for i, c in enumerate(containers) if not c.image)
    if spec.counts.get(MASTER, 1) != 1:
        yield Fault(f"{_AT}.Master.replicas", "must be 1")
    if not 1 <= spec.counts.get(WORKER, 1) <= MAX_WORKERS:
        yield Fault(f"{_AT}.Worker.replicas", WORKER_COUNT)
    if elastic := spec.elastic_policy:
        if WORKER not in spec.counts:
            yield Fault(f"{_AT}.Worker", "is required with elasticPolicy")
        if None not in (elastic.n_proc_per_node, spec.nproc_per_node):
            yield Fault("spec.elasticPolicy.nProcPerNode", "must not be set together with nprocPerNode")
        if spec.bounds[0] > spec.bounds[1]:
            yield Fault("spec.elasticPolicy.minReplicas", "must not be more than maxReplicas")
