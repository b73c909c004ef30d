"""Kubernetes types, spelled out only as far as the build reaches into them."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from ebb.kinds.schema import IntOrString, Model, Open, rules
from ebb.objects import Obj

Count = Annotated[int, Field(ge=0, le=2**31 - 1)]
Positive = Annotated[int, Field(ge=1, le=2**31 - 1)]
Name = Annotated[str, Field(min_length=1, max_length=253)]
Frozen = Field(json_schema_extra=rules(("self == oldSelf", "cannot be changed")))


def dump(model: BaseModel) -> Obj:
    """A copy, as a manifest spells it."""
    return model.model_dump(by_alias=True, exclude_none=True)


def keyed(key: str, limit: int) -> Any:
    """A list that server-side apply merges by `key`."""
    schema: Obj = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": [key]}
    return Field(max_length=limit, json_schema_extra=schema)


def unique(key: str) -> AfterValidator:
    """What the API server demands of a keyed list, for `ebb lint`."""
    return AfterValidator(_unique_by(key))


def _unique_by(key: str) -> Callable[[list[BaseModel]], list[BaseModel]]:
    def check(entries: list[BaseModel]) -> list[BaseModel]:
        values = [dump(entry)[key] for entry in entries]
        for index, value in enumerate(values):
            if values.index(value) < index:
                raise ValueError(f"entries {values.index(value)} and {index} have the same {key}")
        return entries

    return check


class Partial(Model):
    """Further fields pass through, and the API server checks them when the child is made."""

    model_config = ConfigDict(extra="allow")


class Metadata(Model):
    labels: dict[str, str] | None = None
    annotations: dict[str, str] | None = None
    name: str | None = None
    namespace: str | None = None
    finalizers: list[str] | None = None


class Reference(Model):
    name: Name


class Named(Partial):
    name: Name


class EnvVar(Model):
    name: Name
    value: str | None = None
    value_from: Open | None = None


Env = Annotated[list[EnvVar], keyed("name", 128), unique("name")]


class Resources(Model):
    limits: dict[str, IntOrString] | None = None
    requests: dict[str, IntOrString] | None = None
    claims: list[Named] | None = None


class VolumeMount(Named):
    mount_path: str


class Container(Named):
    image: str | None = None
    command: list[str] | None = None
    args: list[str] | None = None
    env: list[EnvVar] | None = None
    env_from: list[Open] | None = None
    ports: list[Open] | None = None
    resources: Resources | None = None
    volume_mounts: list[VolumeMount] | None = None
    security_context: Open | None = None


class PodSpec(Partial):
    containers: Annotated[list[Container], Field(min_length=1), unique("name")]
    init_containers: Annotated[list[Container], unique("name")] | None = None
    volumes: list[Named] | None = None
    image_pull_secrets: list[Reference] | None = None
    scheduling_gates: list[Reference] | None = None
    node_selector: dict[str, str] | None = None
    affinity: Open | None = None
    tolerations: list[Open] | None = None
    security_context: Open | None = None
    priority_class_name: str | None = None
    scheduler_name: str | None = None


class PodTemplate(Model):
    metadata: Metadata | None = None
    spec: PodSpec
