"""TrainingRuntime and ClusterTrainingRuntime, which share one spec."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from ebb.kinds.schema import Count, Int32, Model, Open, rules
from ebb.kinds.shared.podtemplate import Metadata, PodTemplate, Resources
from ebb.kinds.trainjob.model.common import Name, Partial, Positive, keyed, unique
from ebb.kinds.trainjob.model.job import Processes, Seconds

_POLICIES = ("torch", "mpi", "jax", "xgboost", "flux")
_ONE_POLICY = f"only one of {', '.join(_POLICIES)} may be set"


class InjectionTarget(Model):
    job_name: Name
    container_names: Annotated[list[Name], Field(min_length=1, max_length=8)]


class EnvInjection(Model):
    targets: Annotated[list[InjectionTarget], keyed("jobName", 16), unique("jobName")] | None = None


class ElasticPolicy(Model):
    """The spelling of Trainer 2.0 and 2.1."""

    min_nodes: Positive | None = None
    max_nodes: Positive | None = None
    max_restarts: Count | None = None
    metrics: list[Open] | None = None


class TorchPolicy(Model):
    env_injection: EnvInjection | None = None
    num_proc_per_node: Processes | None = None
    elastic_policy: ElasticPolicy | None = None


class MpiPolicy(Model):
    num_proc_per_node: Positive = 1
    mpi_implementation: Literal["OpenMPI", ""] = "OpenMPI"
    ssh_auth_mount_path: Annotated[str, Field(max_length=4096)] = "/root/.ssh"
    run_launcher_as_node: bool = False


class BarePolicy(Model):
    pass


class MlPolicy(Model):
    model_config = ConfigDict(
        json_schema_extra=rules(
            (
                f"[{', '.join(f'has(self.{name})' for name in _POLICIES)}].filter(x, x).size() <= 1",
                _ONE_POLICY,
            )
        )
    )

    num_nodes: Int32 | None = None
    torch: TorchPolicy | None = None
    mpi: MpiPolicy | None = None
    jax: BarePolicy | None = None
    xgboost: BarePolicy | None = None
    flux: Open | None = None

    @model_validator(mode="after")
    def _only_one(self) -> Self:
        if sum(getattr(self, name) is not None for name in _POLICIES) > 1:
            raise ValueError(_ONE_POLICY)
        return self


class Coscheduling(Model):
    schedule_timeout_seconds: Int32 = 60


class NetworkTopology(Model):
    mode: Literal["hard", "soft"] = "hard"
    highest_tier_allowed: Int32 = 1


class Volcano(Model):
    network_topology: NetworkTopology | None = None


class PodGroupPolicy(Model):
    coscheduling: Coscheduling | None = None
    volcano: Volcano | None = None


class JobSpec(Model):
    template: PodTemplate
    parallelism: Count | None = None
    completions: Count | None = None
    completion_mode: Literal["Indexed", "NonIndexed"] | None = None
    active_deadline_seconds: Seconds | None = None
    backoff_limit: Count | None = None
    backoff_limit_per_index: Count | None = None
    max_failed_indexes: Count | None = None
    pod_failure_policy: Open | None = None
    pod_replacement_policy: str | None = None
    success_policy: Open | None = None
    managed_by: str | None = None
    manual_selector: bool | None = None
    selector: Open | None = None
    suspend: bool | None = None
    ttl_seconds_after_finished: Count | None = None


class JobTemplate(Model):
    metadata: Metadata | None = None
    spec: JobSpec


class Dependency(Model):
    name: Name
    status: Literal["Ready", "Complete"]


class ReplicatedJob(Model):
    name: Name
    group_name: str = "default"
    replicas: Count = 1
    depends_on: Annotated[list[Dependency], keyed("name", 5), unique("name")] | None = None
    template: JobTemplate


class Network(Model):
    enable_dns_hostnames: Annotated[bool | None, Field(alias="enableDNSHostnames")] = None
    publish_not_ready_addresses: bool | None = None
    subdomain: str | None = None


class SuccessPolicy(Model):
    operator: Literal["All", "Any"]
    target_replicated_jobs: list[str] | None = None


JobFailureReason = Literal[
    "BackoffLimitExceeded",
    "DeadlineExceeded",
    "FailedIndexes",
    "MaxFailedIndexesExceeded",
    "PodFailurePolicy",
]


class FailureRule(Model):
    name: str | None = None
    action: Literal[
        "FailJobSet",
        "RestartJobSet",
        "RestartJobSetAndIgnoreMaxRestarts",
        "RestartJob",
        "RestartJobAndIgnoreMaxRestarts",
    ]
    on_job_failure_reasons: list[JobFailureReason] | None = None
    on_job_failure_message_patterns: (
        Annotated[list[Annotated[str, Field(max_length=1024)]], Field(max_length=32)] | None
    ) = None
    target_replicated_jobs: list[str] | None = None


class FailurePolicy(Model):
    max_restarts: Int32 | None = None
    restart_strategy: Literal["Recreate", "BlockingRecreate", "InPlaceRestart"] = "Recreate"
    rules: Annotated[list[FailureRule], Field(max_length=64)] | None = None


class StartupPolicy(Model):
    startup_policy_order: Literal["AnyOrder", "InOrder"]


class Coordinator(Model):
    replicated_job: Name
    job_index: Count | None = None
    pod_index: Count | None = None


class ClaimSpec(Partial):
    resources: Resources | None = None


class ClaimTemplate(Partial):
    metadata: Metadata
    spec: ClaimSpec


class RetentionPolicy(Model):
    when_deleted: Literal["Delete", "Retain"] = "Delete"


class VolumeClaimPolicy(Model):
    templates: Annotated[list[ClaimTemplate], Field(max_length=50)] | None = None
    retention_policy: RetentionPolicy | None = None


class JobSetSpec(Model):
    replicated_jobs: Annotated[list[ReplicatedJob], Field(min_length=1), keyed("name", 100), unique("name")]
    network: Network | None = None
    success_policy: SuccessPolicy | None = None
    failure_policy: FailurePolicy | None = None
    startup_policy: StartupPolicy | None = None
    coordinator: Coordinator | None = None
    volume_claim_policies: Annotated[list[VolumeClaimPolicy], Field(max_length=50)] | None = None
    ttl_seconds_after_finished: Count | None = None
    suspend: bool | None = None
    managed_by: str | None = None


class JobSetTemplate(Model):
    metadata: Metadata | None = None
    spec: JobSetSpec


class RuntimeSpec(Model):
    ml_policy: MlPolicy | None = None
    pod_group_policy: PodGroupPolicy | None = None
    template: JobSetTemplate
