"""A pod template, checked as deep as Ebb reads it. The API server checks the rest when the pod is made."""

from typing import Annotated

from pydantic import AfterValidator, Field

from ebb.core import quantities
from ebb.core.objects import Obj
from ebb.kinds.schema import IntOrString, Model, Open


def _amount(value: int | str) -> int | str:
    if quantities.parse(value) < 0:
        raise ValueError("must not be negative")
    return value


Amounts = dict[str, Annotated[IntOrString, AfterValidator(_amount)]]


class Resources(Model):
    limits: Amounts | None = None
    requests: Amounts | None = None
    claims: list[Open] | None = None


class EnvVar(Model):
    name: str
    value: str | None = None
    value_from: Open | None = None


class Container(Model):
    name: str
    image: str | None = None
    command: list[str] | None = None
    args: list[str] | None = None
    env: list[EnvVar] | None = None
    env_from: list[Open] | None = None
    image_pull_policy: str | None = None
    lifecycle: Open | None = None
    liveness_probe: Open | None = None
    ports: list[Open] | None = None
    readiness_probe: Open | None = None
    resize_policy: list[Open] | None = None
    resources: Resources | None = None
    restart_policy: str | None = None
    restart_policy_rules: list[Open] | None = None
    security_context: Open | None = None
    startup_probe: Open | None = None
    stdin: bool | None = None
    stdin_once: bool | None = None
    termination_message_path: str | None = None
    termination_message_policy: str | None = None
    tty: bool | None = None
    volume_devices: list[Open] | None = None
    volume_mounts: list[Open] | None = None
    working_dir: str | None = None


class DnsConfig(Model):
    nameservers: list[str] | None = None
    options: list[Open] | None = None
    searches: list[str] | None = None


class Gate(Model):
    name: str


class NodeSelector(Model):
    node_selector_terms: list[dict[str, list[Open]]]


class NodeAffinity(Model):
    required_during_scheduling_ignored_during_execution: NodeSelector | None = None
    preferred_during_scheduling_ignored_during_execution: list[Open] | None = None


class Affinity(Model):
    node_affinity: NodeAffinity | None = None
    pod_affinity: Open | None = None
    pod_anti_affinity: Open | None = None


class PodSpec(Model):
    containers: list[Container] = Field(min_length=1)
    active_deadline_seconds: int | None = None
    affinity: Affinity | None = None
    automount_service_account_token: bool | None = None
    dns_config: DnsConfig | None = None
    dns_policy: str | None = None
    enable_service_links: bool | None = None
    ephemeral_containers: list[Open] | None = None
    host_aliases: list[Open] | None = None
    host_ipc: bool | None = Field(None, alias="hostIPC")
    host_network: bool | None = None
    host_pid: bool | None = Field(None, alias="hostPID")
    host_users: bool | None = None
    hostname: str | None = None
    hostname_override: str | None = None
    image_pull_secrets: list[Open] | None = None
    init_containers: list[Container] | None = None
    node_name: str | None = None
    node_selector: dict[str, str] | None = None
    os: Open | None = None
    overhead: Amounts | None = None
    preemption_policy: str | None = None
    priority: int | None = None
    priority_class_name: str | None = None
    readiness_gates: list[Open] | None = None
    resource_claims: list[Open] | None = None
    resources: Resources | None = None
    restart_policy: str | None = None
    runtime_class_name: str | None = None
    scheduler_name: str | None = None
    scheduling_gates: list[Gate] | None = None
    security_context: Open | None = None
    service_account: str | None = None
    service_account_name: str | None = None
    set_hostname_as_fqdn: bool | None = Field(None, alias="setHostnameAsFQDN")
    share_process_namespace: bool | None = None
    subdomain: str | None = None
    termination_grace_period_seconds: int | None = None
    tolerations: list[Open] | None = None
    topology_spread_constraints: list[Open] | None = None
    volumes: list[Open] | None = None
    workload_ref: Open | None = None


class Metadata(Model):
    labels: dict[str, str] | None = None
    annotations: dict[str, str] | None = None
    finalizers: list[str] | None = None
    name: str | None = None
    namespace: str | None = None


class PodTemplate(Model):
    metadata: Metadata | None = None
    spec: PodSpec

    def plain(self) -> Obj:
        """A new copy as JSON, free to be changed."""
        return self.model_dump(by_alias=True, exclude_none=True)


def pin_by_affinity(pod: Obj) -> None:
    """A pod with `nodeName` cannot be created behind a scheduling gate."""
    if not (node := pod.pop("nodeName", "")):
        return
    affinity = pod.setdefault("affinity", {}).setdefault("nodeAffinity", {})
    required = affinity.setdefault("requiredDuringSchedulingIgnoredDuringExecution", {})
    required["nodeSelectorTerms"] = required.get("nodeSelectorTerms") or [{}]
    for term in required["nodeSelectorTerms"]:
        term.setdefault("matchFields", []).append(
            {"key": "metadata.name", "operator": "In", "values": [node]}
        )
