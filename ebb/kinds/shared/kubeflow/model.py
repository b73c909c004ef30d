"""The parts of the spec and status that upstream's operators share."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from ebb.core import well_known
from ebb.kinds.schema import AGE, Count, Int32, Model, Open, column
from ebb.kinds.shared.podtemplate import Amounts, PodTemplate

WORKER = "Worker"
NAME_LABEL = "training.kubeflow.org/job-name"
OPERATOR_LABEL = "training.kubeflow.org/operator-name"
ROLE_LABEL = "training.kubeflow.org/job-role"
INDEX_LABEL = "training.kubeflow.org/replica-index"
TEMPLATE = "ebb.dev/template"  # on work: the hash of the user's template that it was made from

NAME = "^[a-z]([-a-z0-9]*[a-z0-9])?$"
NAME_FORM = "must start with a letter, and hold only lower-case letters, digits and hyphens"
NAME_LENGTH = "is too long: NAME-worker-INDEX must fit in 63 characters"


class SchedulingPolicy(Model):
    min_available: Count | None = None
    queue: str | None = None
    min_resources: Amounts | None = None
    priority_class: str | None = None
    schedule_timeout_seconds: Count | None = None


class RunPolicy(Model):
    clean_pod_policy: Literal["None", "Running", "All"] | None = None
    ttl_seconds_after_finished: Count | None = None
    active_deadline_seconds: Annotated[int, Field(ge=0)] | None = None
    backoff_limit: Count | None = None
    suspend: bool = False
    managed_by: str | None = None
    scheduling_policy: SchedulingPolicy | None = None


class ReplicaSpec(Model):
    replicas: Int32 | None = None
    restart_policy: str | None = None
    template: PodTemplate


Roles = Mapping[str, ReplicaSpec]


class Condition(Model):
    type: str
    status: Literal["True", "False", "Unknown"]
    reason: str | None = None
    message: str | None = None
    last_update_time: str | None = None
    last_transition_time: str | None = None


class ReplicaStatus(Model):
    active: Int32 | None = None
    succeeded: Int32 | None = None
    failed: Int32 | None = None
    selector: str | None = None
    label_selector: Open | None = None


class Status(Model):
    conditions: list[Condition] | None = None
    replica_statuses: dict[str, ReplicaStatus] | None = None
    start_time: str | None = None
    completion_time: str | None = None
    last_reconcile_time: str | None = None


COLUMNS = (
    column("State", ".status.conditions[-1:].reason"),
    column("Workers", ".status.replicaStatuses.Worker.active", "integer"),
    AGE,
    column("Message", ".status.conditions[-1:].message", wide=True),
)


def root_rules(roles_field: str) -> list[tuple[str, str]]:
    workers = f"self.spec.{roles_field}[?'Worker'].?replicas.orValue(1)"
    is_remote = f"spec.?runPolicy.?managedBy.orValue('') == '{well_known.MULTIKUEUE}'"
    digits = f"({workers} > 1000 ? 4 : {workers} > 100 ? 3 : {workers} > 10 ? 2 : 1)"
    return [
        (f"self.metadata.name.matches('{NAME}')", f"metadata.name {NAME_FORM}"),
        (f"size(self.metadata.name) + size('-worker-') + {digits} <= 63", f"metadata.name {NAME_LENGTH}"),
        (f"(self.{is_remote}) == (oldSelf.{is_remote})", "spec.runPolicy.managedBy cannot be changed"),
    ]
