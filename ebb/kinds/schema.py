"""One pydantic model gives both the checks of a resource and its CRD."""

import difflib
import typing
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, ValidationError, WithJsonSchema
from pydantic.alias_generators import to_camel

from ebb.core import objects
from ebb.core.apis import Api
from ebb.core.errors import Fault, Invalid
from ebb.core.objects import Obj


class Model(BaseModel):
    """Fields are snake_case here and camelCase in manifests. A default other than None reaches the CRD."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        extra="forbid",
        strict=True,  # the API server converts nothing either
        frozen=True,
        defer_build=True,  # a cold start builds only the model that it needs
        protected_namespaces=(),
    )


def _int_or_string(value: object) -> int | str:
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise ValueError("must be a whole number or a string")
    return value


Open = dict[str, Any]  # a Kubernetes type that the API server checks when the child is made
IntOrString = Annotated[
    int | str, PlainValidator(_int_or_string), WithJsonSchema({"x-kubernetes-int-or-string": True})
]
Int32 = Annotated[int, Field(ge=-(2**31), le=2**31 - 1)]
Count = Annotated[int, Field(ge=0, le=2**31 - 1)]


def rules(*pairs: tuple[str, str]) -> Obj:
    """CEL rules and their messages, for `json_schema_extra`. `lint` runs no CEL: check the same in Python."""
    return {"x-kubernetes-validations": [{"rule": rule, "message": message} for rule, message in pairs]}


M = TypeVar("M", bound=Model)


def parse(model: type[M], value: object, at: str = "spec") -> M:
    """Raises Invalid with every fault by field. No message repeats a string, which might be a secret."""
    try:
        return model.model_validate(objects.without_nulls(value))
    except ValidationError as error:
        raise Invalid(_fault(model, at, dict(entry)) for entry in error.errors()) from None


_EXPECTED = {
    "string_type": "a string",
    "int_type": "a whole number, without quotes",
    "bool_type": "true or false, without quotes",
    "list_type": "a list",
    "dict_type": "a mapping",
    "model_type": "a mapping",
}


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a message. Empty if nothing is near."""
    spelled = {name.lower(): name for name in known}
    likely = difflib.get_close_matches(word.lower(), spelled, n=1)
    return "".join(f"; did you mean {spelled[name]}?" for name in likely)


def _fault(model: type[Model], at: str, error: Obj) -> Fault:
    location, given = error["loc"], error["input"]
    path = (at + "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in location)).lstrip(".")
    if error["type"] == "missing":
        return Fault(path, "is required")
    if error["type"] == "extra_forbidden":
        return Fault(
            path, "unknown field" + did_you_mean(str(location[-1]), _fields_at(model, location[:-1]))
        )
    if error["type"] == "string_type" and isinstance(given, int | float):
        return Fault(path, "must be a string; put the value in quotes")
    if error["type"] in _EXPECTED:
        return Fault(path, f"must be {_EXPECTED[error['type']]}")
    message = error["msg"].removeprefix("Value error, ")
    for subject in ("Input", "String", "List", "Dictionary"):
        message = message.replace(f"{subject} should", "must", 1)
    return Fault(path, message)


def _fields_at(model: type[BaseModel], location: Sequence[str | int]) -> list[str]:
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    if not location:
        return list(fields)
    # A step that is no field is a list index or a map key.
    inner = _model_in(fields[str(location[0])].annotation) if location[0] in fields else model
    return _fields_at(inner, location[1:]) if inner else []


def _model_in(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, typing.get_args(annotation))), None)


def structural(model: type[Model]) -> Obj:
    """The model's schema in the subset of OpenAPI that a CRD allows."""
    schema = model.model_json_schema()
    return _structural(schema, schema.pop("$defs", {}))


def _structural(schema: Obj, definitions: Obj) -> Obj:
    schema = {key: value for key, value in schema.items() if key != "title" and value is not None}
    if "anyOf" in schema:  # only `X | None` has a structural form
        (inner,) = (option for option in schema.pop("anyOf") if option.get("type") != "null")
        return _structural(_overlay(inner, schema), definitions)
    if "$ref" in schema:
        return _structural(_overlay(definitions[schema.pop("$ref").rpartition("/")[2]], schema), definitions)
    if "const" in schema:
        schema["enum"] = [schema.pop("const")]
    for exclusive, inclusive in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if exclusive in schema:
            schema[inclusive], schema[exclusive] = schema[exclusive], True
    if "properties" in schema:
        schema["properties"] = {k: _structural(v, definitions) for k, v in schema["properties"].items()}
    if "items" in schema:
        schema["items"] = _structural(schema["items"], definitions)
    schema.pop("propertyNames", None)
    others = schema.pop("additionalProperties", False)
    if others is True:
        schema["x-kubernetes-preserve-unknown-fields"] = True
    elif others:
        schema["additionalProperties"] = _structural(others, definitions)
    return schema


def _overlay(inner: Obj, outer: Obj) -> Obj:
    key = "x-kubernetes-validations"
    both = [*inner.get(key, []), *outer.get(key, [])]
    return inner | outer | ({key: both} if both else {})


def column(name: str, path: str, type_: str = "string", *, wide: bool = False) -> Obj:
    """For `kubectl get`. It shows the first value at a JSONPath, which can filter only lists."""
    return {"name": name, "type": type_, "jsonPath": path, "priority": int(wide)}


AGE = column("Age", ".metadata.creationTimestamp", "date")


@dataclass(frozen=True)
class Definition:
    api: Api
    spec: type[Model]
    status: type[Model] | None = None
    columns: Sequence[Obj] = ()  # additionalPrinterColumns
    short_names: Sequence[str] = ()
    root_rules: Sequence[tuple[str, str]] = ()  # CEL on the whole object, which can see its name
    validate: Callable[[Obj], None] = lambda obj: None  # for `lint`, if it is no job. Raises Invalid
    scale: Obj | None = None  # the paths of the scale subresource

    def crd(self) -> Obj:
        api = self.api
        properties = {
            "apiVersion": {"type": "string"},
            "kind": {"type": "string"},
            "metadata": {"type": "object"},
            "spec": structural(self.spec),
            "status": structural(self.status) if self.status else None,
        }
        root = {"type": "object", "required": ["spec"], "properties": properties}
        version = {
            "name": api.version,
            "served": True,
            "storage": True,
            "schema": {"openAPIV3Schema": root | (rules(*self.root_rules) if self.root_rules else {})},
            "subresources": {"status": {}, "scale": self.scale} if self.status else None,
            "additionalPrinterColumns": list(self.columns) or None,
        }
        names = {
            "kind": api.kind,
            "listKind": f"{api.kind}List",
            "plural": api.plural,
            "singular": api.kind.lower(),
            "shortNames": list(self.short_names) or None,
        }
        scope = "Namespaced" if api.namespaced else "Cluster"
        crd: Obj = objects.without_nulls(
            {
                "apiVersion": "apiextensions.k8s.io/v1",
                "kind": "CustomResourceDefinition",
                "metadata": {"name": f"{api.plural}.{api.group}"},
                "spec": {"group": api.group, "names": names, "scope": scope, "versions": [version]},
            }
        )
        return crd
