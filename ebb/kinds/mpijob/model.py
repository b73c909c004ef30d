"""The MPIJob resource."""

from typing import Literal

from pydantic import Field

from ebb.core import apis
from ebb.core.objects import Obj
from ebb.kinds import schema
from ebb.kinds.schema import Count, Definition, Model
from ebb.kinds.shared import hostfile
from ebb.kinds.shared.kubeflow import model as common
from ebb.kinds.shared.kubeflow.model import WORKER

LAUNCHER = "Launcher"
SSH_VOLUME = "ssh-auth"
CONFIG_VOLUME = "mpi-job-config"
MAX_WORKERS = 2000  # with the longest names, the two host lists still fit in one ConfigMap
WORKER_COUNT = f"must be 1 to {MAX_WORKERS}; leave Worker out for a job without workers"


class RunPolicy(common.RunPolicy):
    managed_by: Literal["kubeflow.org/mpi-operator", "kueue.x-k8s.io/multikueue"] | None = None


class ReplicaSpec(common.ReplicaSpec):
    restart_policy: Literal["Never", "OnFailure"] | None = None


_REPLICA_RULES = schema.rules(
    ("'Launcher' in self", "Launcher is required"),
    ("self[?'Launcher'].?replicas.orValue(1) == 1", "Launcher.replicas must be 1"),
    (
        "!('Worker' in self) || has(self['Worker'].replicas)"
        f" && self['Worker'].replicas >= 1 && self['Worker'].replicas <= {MAX_WORKERS}",
        f"Worker.replicas {WORKER_COUNT}",
    ),
)


class Spec(Model):
    slots_per_worker: Count = 1
    run_launcher_as_worker: bool = False
    ssh_auth_mount_path: str = Field("/root/.ssh", min_length=1)
    launcher_creation_policy: Literal["AtStartup", "WaitForWorkersReady"] = "AtStartup"
    mpi_implementation: hostfile.Implementation = "OpenMPI"
    mpi_replica_specs: dict[str, ReplicaSpec] = Field(json_schema_extra=_REPLICA_RULES)
    run_policy: RunPolicy | None = None

    @property
    def policy(self) -> RunPolicy:
        return self.run_policy or RunPolicy()

    @property
    def workers(self) -> int:
        return (self.mpi_replica_specs[WORKER].replicas or 0) if WORKER in self.mpi_replica_specs else 0

    @property
    def waits_for_workers(self) -> bool:
        return self.launcher_creation_policy == "WaitForWorkersReady"

    def template(self, role: str) -> Obj:
        return self.mpi_replica_specs[role].template.plain()


DEFINITION = Definition(
    apis.MPIJOB, Spec, common.Status, common.COLUMNS, root_rules=common.root_rules("mpiReplicaSpecs")
)
