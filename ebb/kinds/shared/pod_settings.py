"""Settings that become fields of a pod, checked as the API server would: its refusal would fail the job."""

from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError, model_validator

from ebb.core import formats, objects
from ebb.core.objects import Obj
from ebb.core.settings import Settings
from ebb.kinds.schema import Model

T = TypeVar("T")
_Id = Annotated[int, Field(ge=0, lt=2**31)]
_Key = Annotated[str, AfterValidator(formats.label_key)]
_Value = Annotated[str, AfterValidator(formats.label_value)]
NodeSelector = dict[_Key, _Value]


class _Toleration(Model):
    key: Annotated[str, AfterValidator(lambda key: key and formats.label_key(key))] = ""
    operator: Literal["Equal", "Exists", ""] = ""
    value: _Value = ""
    effect: Literal["NoSchedule", "PreferNoSchedule", "NoExecute", ""] = ""
    toleration_seconds: Annotated[int, Field(ge=-(2**63), lt=2**63)] | None = None

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.value if self.operator == "Exists" else not self.key:
            raise ValueError("the operator Exists takes no value, and Equal needs a key")
        if self.toleration_seconds is not None and self.effect != "NoExecute":
            raise ValueError("tolerationSeconds needs the effect NoExecute")
        return self


class _Profile(Model):
    type: Literal["RuntimeDefault", "Unconfined", "Localhost"]
    localhost_profile: str | None = None

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if (self.type == "Localhost") != bool(self.localhost_profile):
            raise ValueError("localhostProfile and the type Localhost go together")
        return self


class _Sysctl(Model):
    name: Annotated[str, Field(pattern=r"^[a-z0-9]([-_a-z0-9./]*[a-z0-9])?$")]
    value: str


class _SecurityContext(Model):
    run_as_user: _Id | None = None
    run_as_group: _Id | None = None
    run_as_non_root: bool | None = None
    fs_group: _Id | None = None
    fs_group_change_policy: Literal["OnRootMismatch", "Always"] | None = None
    supplemental_groups: list[_Id] | None = None
    supplemental_groups_policy: Literal["Merge", "Strict"] | None = None
    seccomp_profile: _Profile | None = None
    app_armor_profile: _Profile | None = None
    se_linux_options: dict[Literal["user", "role", "type", "level"], str] | None = None
    se_linux_change_policy: Literal["Recursive", "MountOption"] | None = None
    sysctls: list[_Sysctl] | None = None


def checked(shape: Any, value: T) -> T:
    """The value without its nulls, if it has that shape. Raises ValueError, which quotes no value."""
    value = objects.without_nulls(value)
    try:
        TypeAdapter[T](shape).validate_python(value, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ")
        raise ValueError(f"at {'.'.join(map(str, first['loc']))}: {problem}") from None
    return value


def tolerations(config: Settings, key: str) -> list[Obj]:
    return config.document(key, [], lambda value: checked(list[_Toleration], value))


def security_context(config: Settings, key: str) -> Obj:
    return config.document(key, {}, lambda value: checked(_SecurityContext, value))
