"""This kind's keys in `ebb-config`. Upstream's keep their names."""

from dataclasses import dataclass
from datetime import timedelta

from ebb.core.errors import Invalid
from ebb.core.objects import Obj
from ebb.core.settings import Settings, parse_duration
from ebb.kinds.modeltraining.model import Resources
from ebb.kinds.schema import Model, parse
from ebb.kinds.shared import pod_settings

_DEFAULT_RESOURCES: Obj = {
    "requests": {"cpu": "125m", "memory": "128Mi"},
    "limits": {"cpu": "250m", "memory": "256Mi"},
}


class _Pool(Model):
    node_selector: pod_settings.NodeSelector
    tags: list[str] | None = None


def _resources(given: Obj) -> Obj:
    try:
        parse(Resources, given, at="")
    except Invalid as error:
        raise ValueError(str(error)) from None
    return given


def _span(text: str) -> timedelta:
    span = parse_duration(text)
    if span > timedelta(days=3650):
        raise ValueError("expected at most ten years; 0 means no limit")
    return span


@dataclass(frozen=True)
class Config:
    settings: Settings

    @property
    def timeout(self) -> timedelta:
        """Zero means none."""
        return self.settings.parsed("training.timeout", timedelta(hours=4), _span)

    @property
    def pull_grace(self) -> timedelta:
        return self.settings.parsed("training.imagePullGracePeriod", timedelta(minutes=5), _span)

    @property
    def output_connection(self) -> str:
        return self.settings.text("training.outputConnectionID")

    @property
    def service_account(self) -> str:
        return self.settings.text("training.serviceAccount")

    @property
    def security_context(self) -> Obj:
        return pod_settings.security_context(self.settings, "training.securityContext")

    @property
    def gpu_resource(self) -> str:
        return self.settings.text("common.resourceGpuName", "nvidia.com/gpu")

    @property
    def shared_toolchains(self) -> str:
        return self.settings.text("training.toolchainIntegrationNamespace")

    @property
    def shared_connections(self) -> str:
        return self.settings.text("connection.namespace")

    @property
    def default_resources(self) -> Resources:
        return parse(
            Resources, self.settings.document("training.defaultResources", _DEFAULT_RESOURCES, _resources)
        )

    def pools(self, gpu: bool) -> list[dict[str, str]]:
        """The node selector of each pool."""
        key = "training.gpuNodePools" if gpu else "training.nodePools"
        pools: list[Obj] = self.settings.document(
            key, [], lambda value: pod_settings.checked(list[_Pool], value)
        )
        return [pool["nodeSelector"] for pool in pools]

    def tolerations(self, gpu: bool) -> list[Obj]:
        return pod_settings.tolerations(
            self.settings, "training.gpuTolerations" if gpu else "training.tolerations"
        )
