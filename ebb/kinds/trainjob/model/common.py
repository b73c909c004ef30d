"""Types and list rules that the three resources share."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_snake

from ebb.core.objects import Obj
from ebb.kinds.schema import Model, rules
from ebb.kinds.shared.podtemplate import EnvVar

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

    def check(entries: list[BaseModel]) -> list[BaseModel]:
        seen: dict[str, int] = {}
        for index, entry in enumerate(entries):
            first = seen.setdefault(getattr(entry, to_snake(key)), index)
            if first != index:
                raise ValueError(f"entries {first} and {index} have the same {key}")
        return entries

    return AfterValidator(check)


class Partial(Model):
    """Further fields pass through, and the API server checks them when the child is made."""

    model_config = ConfigDict(extra="allow")


class Reference(Model):
    name: Name


class Named(Partial):
    name: Name


class VolumeMount(Named):
    mount_path: str


Env = Annotated[list[EnvVar], keyed("name", 128), unique("name")]
