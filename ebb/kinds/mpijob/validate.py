"""The checks that no single field can make."""

from collections.abc import Iterator

from ebb.core.errors import Fault
from ebb.core.objects import Obj
from ebb.kinds.mpijob.model import CONFIG_VOLUME, LAUNCHER, MAX_WORKERS, SSH_VOLUME, WORKER_COUNT, Spec
from ebb.kinds.shared import hostfile
from ebb.kinds.shared.kubeflow import gang
from ebb.kinds.shared.kubeflow import validate as common
from ebb.kinds.shared.kubeflow.model import WORKER
from ebb.kinds.view import View


def validate(view: View) -> list[Obj]:
    parse(view.job)
    gang.check(view)
    return []


def parse(job: Obj) -> Spec:
    """Raises Invalid."""
    return common.parse(job, Spec, lambda spec: spec.workers, _replica_faults, "ValidationError")


def _replica_faults(spec: Spec) -> Iterator[Fault]:
    roles = spec.mpi_replica_specs
    if LAUNCHER not in roles:
        yield Fault(f"spec.mpiReplicaSpecs.{LAUNCHER}", "is required")
    for role, replica in roles.items():
        at = f"spec.mpiReplicaSpecs.{role}"
        if role not in (LAUNCHER, WORKER):
            # Other keys get no pods, as upstream. A misspelt one would silently cost the job its workers.
            meant = role.capitalize().removesuffix("s")
            if meant in (LAUNCHER, WORKER) and meant not in roles:
                yield Fault(at, f"unknown role; did you mean {meant}?")
            continue
        if role == LAUNCHER and replica.replicas not in (None, 1):
            yield Fault(f"{at}.replicas", "must be 1")
        if role == WORKER and not 1 <= spec.workers <= MAX_WORKERS:
            yield Fault(f"{at}.replicas", WORKER_COUNT)
        yield from _clashes(spec, role, f"{at}.template.spec")


def _clashes(spec: Spec, role: str, at: str) -> Iterator[Fault]:
    pod = spec.mpi_replica_specs[role].template.spec
    added = {SSH_VOLUME: spec.ssh_auth_mount_path}
    if role == LAUNCHER:
        added[CONFIG_VOLUME] = hostfile.DIRECTORY
    for index, volume in enumerate(pod.volumes or []):
        if volume.get("name") in list(added):
            yield Fault(f"{at}.volumes[{index}].name", "is the name of a volume that Ebb adds")
    for index, mount in enumerate(pod.containers[0].volume_mounts or []):
        if mount.get("mountPath") in added.values():
            field = f"{at}.containers[0].volumeMounts[{index}].mountPath"
            yield Fault(field, "is where Ebb mounts the job's key or its hostfile")
