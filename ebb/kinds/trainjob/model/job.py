"""TrainJob."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from ebb.core import apis
from ebb.kinds.schema import Count, IntOrString, Model, Open, rules
from ebb.kinds.shared.podtemplate import Affinity, Metadata, Resources
from ebb.kinds.trainjob.model.common import Env, Frozen, Name, Named, Reference, VolumeMount, keyed, unique

_PROCESSES = "^(auto|cpu|gpu|[1-9][0-9]{0,8})$"
_PROCESSES_PROBLEM = "must be a whole number from 1 up, or one of auto, cpu, gpu"


def _check_processes(value: int | str) -> int | str:
    if not re.fullmatch(_PROCESSES, str(value)):
        raise ValueError(_PROCESSES_PROBLEM)
    return value


Processes = Annotated[
    IntOrString,
    AfterValidator(_check_processes),
    Field(
        json_schema_extra=rules(
            (f"type(self) == int ? self >= 1 : self.matches('{_PROCESSES}')", _PROCESSES_PROBLEM)
        )
    ),
]
Words = Annotated[list[Annotated[str, Field(max_length=2**20)]], Field(max_length=128)]
Seconds = Annotated[int, Field(ge=0, le=2**53)]


class RuntimeRef(Model):
    name: Name
    api_group: Annotated[str, Field(max_length=253)] = apis.CLUSTER_TRAINING_RUNTIME.group
    kind: Annotated[str, Field(max_length=253)] = apis.CLUSTER_TRAINING_RUNTIME.kind


class Trainer(Model):
    image: Annotated[str, Field(max_length=500)] | None = None
    command: Words | None = None
    args: Words | None = None
    env: Env | None = None
    num_nodes: Count | None = None
    num_proc_per_node: Processes | None = None
    resources_per_node: Resources | None = None


class Source(Model):
    storage_uri: (
        Annotated[str, Field(max_length=2048, pattern="^([A-Za-z][A-Za-z0-9+.-]*://.+)?$")] | None
    ) = None
    env: Env | None = None
    secret_ref: Reference | None = None


class Initializer(Model):
    dataset: Source | None = None
    model: Source | None = None


class ContainerPatch(Model):
    name: Name
    env: Env | None = None
    volume_mounts: Annotated[list[VolumeMount], Field(max_length=128)] | None = None
    security_context: Open | None = None


Containers = Annotated[list[ContainerPatch], keyed("name", 64), unique("name")]
Volumes = Annotated[list[Named], keyed("name", 128), unique("name")]
References = Annotated[list[Reference], keyed("name", 64), unique("name")]


class Placement(Model):
    node_selector: dict[str, str] | None = None
    affinity: Affinity | None = None
    tolerations: Annotated[list[Open], Field(max_length=128)] | None = None
    scheduling_gates: References | None = None


class PodSpecPatch(Placement):
    service_account_name: Annotated[str, Field(max_length=253), Frozen] | None = None
    termination_grace_period_seconds: Annotated[Seconds, Frozen] | None = None
    volumes: Annotated[Volumes, Frozen] | None = None
    image_pull_secrets: Annotated[References, Frozen] | None = None
    containers: Annotated[Containers, Frozen] | None = None
    init_containers: Annotated[Containers, Frozen] | None = None
    security_context: Annotated[Open, Frozen] | None = None


class PodPatch(Model):
    metadata: Metadata | None = None
    spec: PodSpecPatch | None = None


class JobSpecPatch(Model):
    template: PodPatch | None = None


class JobPatch(Model):
    metadata: Metadata | None = None
    spec: JobSpecPatch | None = None


class ReplicatedJobPatch(Model):
    name: Name
    template: JobPatch | None = None


class JobSetSpecPatch(Model):
    replicated_jobs: Annotated[list[ReplicatedJobPatch], keyed("name", 100), unique("name")] | None = None


class JobSetPatch(Model):
    metadata: Metadata | None = None
    spec: JobSetSpecPatch | None = None


class RuntimeSpecPatch(Model):
    template: JobSetPatch | None = None


class RuntimePatch(Model):
    manager: Name
    time: str | None = None
    training_runtime_spec: RuntimeSpecPatch | None = None


class PodOverride(Placement):
    service_account_name: Annotated[str, Field(max_length=253)] | None = None
    volumes: Volumes | None = None
    image_pull_secrets: References | None = None
    containers: Containers | None = None
    init_containers: Containers | None = None


class PodSpecOverride(PodOverride):
    """The spelling of Trainer 2.0."""

    target_jobs: Annotated[list[Reference], Field(max_length=100)]


class PodTemplateOverride(Model):
    """The spelling of Trainer 2.1."""

    target_jobs: Annotated[list[Reference], Field(max_length=100)]
    metadata: Metadata | None = None
    spec: PodOverride | None = None


class TrainJobSpec(Model):
    runtime_ref: Annotated[RuntimeRef, Frozen]
    trainer: Trainer | None = None
    initializer: Initializer | None = None
    runtime_patches: Annotated[list[RuntimePatch], keyed("manager", 16), unique("manager")] | None = None
    suspend: bool = False
    active_deadline_seconds: Annotated[int, Field(ge=1, le=2**53)] | None = None
    ttl_seconds_after_finished: Count | None = None
    managed_by: Annotated[
        Literal["trainer.kubeflow.org/trainjob-controller", "kueue.x-k8s.io/multikueue"], Frozen
    ] = "trainer.kubeflow.org/trainjob-controller"
    labels: dict[str, str] | None = None
    annotations: dict[str, str] | None = None
    pod_spec_overrides: Annotated[list[PodSpecOverride], Field(max_length=64)] | None = None
    pod_template_overrides: Annotated[list[PodTemplateOverride], Field(max_length=64)] | None = None


class Condition(Model):
    type: Annotated[str, Field(max_length=316)]
    status: Literal["True", "False", "Unknown"]
    reason: Annotated[str, Field(min_length=1, max_length=1024)]
    message: Annotated[str, Field(max_length=32768)]
    last_transition_time: str
    observed_generation: int | None = None


class JobsStatus(Model):
    name: Name
    ready: Count
    succeeded: Count
    failed: Count
    active: Count
    suspended: Count


class TrainJobStatus(Model):
    conditions: Annotated[list[Condition], keyed("type", 8)] | None = None
    jobs_status: Annotated[list[JobsStatus], keyed("name", 100)] | None = None
    trainer_status: Open | None = None
