"""The PyTorchJob resource."""

from typing import Literal

from pydantic import Field

from ebb.core import apis
from ebb.kinds import schema
from ebb.kinds.schema import Definition, Int32, Model, Open
from ebb.kinds.shared.kubeflow import model as common
from ebb.kinds.shared.kubeflow.model import WORKER

MASTER = "Master"
ROLES = (MASTER, WORKER)
CONTAINER = "pytorch"
MAX_WORKERS = 1024  # the ledger names every pod, and must fit in the job's annotations
WORKER_COUNT = f"must be 1 to {MAX_WORKERS}; leave Worker out for a job without workers"


class RunPolicy(common.RunPolicy):
    managed_by: Literal["kubeflow.org/training-operator", "kueue.x-k8s.io/multikueue"] | None = None


class ReplicaSpec(common.ReplicaSpec):
    restart_policy: Literal["Always", "OnFailure", "Never", "ExitCode"] | None = None


class RendezvousOption(Model):
    key: str | None = None
    value: str | None = None


class ElasticPolicy(Model):
    min_replicas: Int32 | None = None
    max_replicas: Int32 | None = None
    max_restarts: Int32 | None = None
    n_proc_per_node: Int32 | None = None
    rdzv_backend: str | None = None
    rdzv_host: str | None = None
    rdzv_port: Int32 | None = None
    rdzv_id: str | None = None
    rdzv_conf: list[RendezvousOption] | None = None
    standalone: bool | None = None
    metrics: list[Open] | None = None


_WORKERS = "self[?'Worker'].?replicas.orValue(1)"
_REPLICA_RULES = schema.rules(
    (
        "size(self) > 0 && size(self) == ('Master' in self ? 1 : 0) + ('Worker' in self ? 1 : 0)",
        "must have Master, Worker or both, and no other role",
    ),
    ("self[?'Master'].?replicas.orValue(1) == 1", "Master.replicas must be 1"),
    (f"{_WORKERS} >= 1 && {_WORKERS} <= {MAX_WORKERS}", f"Worker.replicas {WORKER_COUNT}"),
)


class Spec(Model):
    pytorch_replica_specs: dict[str, ReplicaSpec] = Field(json_schema_extra=_REPLICA_RULES)
    nproc_per_node: str | None = None
    elastic_policy: ElasticPolicy | None = None
    run_policy: RunPolicy | None = None

    @property
    def counts(self) -> dict[str, int]:
        """The pods of each role that the job has, the master first."""
        found = {
            role: self.pytorch_replica_specs[role] for role in ROLES if role in self.pytorch_replica_specs
        }
        return {role: 1 if each.replicas is None else each.replicas for role, each in found.items()}

    @property
    def workers(self) -> int:
        return self.counts.get(WORKER, 0)

    @property
    def bounds(self) -> tuple[int, int]:
        """The fewest and most nodes of an elastic job."""
        policy = self.elastic_policy or ElasticPolicy()
        given = [count for count in (policy.min_replicas, policy.max_replicas) if count is not None]
        return (given[0], given[-1]) if given else (self.workers, self.workers)

    @property
    def nodes(self) -> str:
        """What the ranks are told of their number."""
        return "{}:{}".format(*self.bounds) if self.elastic_policy else str(sum(self.counts.values()))

    @property
    def shape(self) -> str:
        """What all ranks must agree on."""
        return f"{self.nodes} {' '.join(self.counts)}"


DEFINITION = Definition(
    apis.PYTORCHJOB,
    Spec,
    common.Status,
    common.COLUMNS,
    root_rules=common.root_rules("pytorchReplicaSpecs"),
    scale={
        "specReplicasPath": ".spec.pytorchReplicaSpecs.Worker.replicas",
        "statusReplicasPath": ".status.replicaStatuses.Worker.active",
        "labelSelectorPath": ".status.replicaStatuses.Worker.selector",
    },
)
