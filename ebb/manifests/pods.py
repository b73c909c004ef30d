"""What the API server would refuse in a job's pods. Fields and types come from the kubernetes package."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ebb.core import formats, objects, quantities, work
from ebb.core.errors import Fault
from ebb.core.objects import Obj, dig
from ebb.kinds.schema import did_you_mean
from ebb.manifests.origins import Origins

_QUANTITIES = ("limits", "requests", "overhead", "sizeLimit", "divisor")
_MAY_BE_ABSENT = ("value", "preference")  # though the schema requires them
_NOUNS = {"str": "a string", "int": "a whole number", "bool": "true or false", "list": "a list"}
_SELECTING = ("In", "NotIn", "Exists", "DoesNotExist")
_HANDLERS = ("exec", "httpGet", "tcpSocket", "grpc", "sleep")
_PROBES = ("livenessProbe", "readinessProbe", "startupProbe")


def _one_of(*words: str) -> Callable[[str], str]:
    return formats.matching("|".join(words), f"one of {', '.join(words)}")


def _within(least: int, most: int) -> Callable[[int], None]:
    def check(number: int) -> None:
        if not least <= number <= most:
            raise ValueError(f"expected a number from {least} to {most}")

    return check


def _port(value: object) -> None:
    _within(1, 65535)(value) if isinstance(value, int) else _PORT_NAME(str(value))


_LABEL = formats.matching(
    r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?", "at most 63 lower-case letters, digits or '-'"
)
_PORT_NAME = formats.matching(r"(?!.{16})(?=.*[a-z])[a-z0-9]+(-[a-z0-9]+)*", "a port's number or short name")
_RELATIVE = formats.matching(r"(?s)(?!/)(?!(.*/)?\.\.(/|$)).*", "a relative path without '..'")
_KEY = formats.matching(r"[-._a-zA-Z0-9]{1,253}", "a key of letters, digits, '-', '_' or '.'")
_ID, _MODE = _within(0, 2**31 - 1), _within(0, 0o777)
_HOST_PATHS = (
    "Directory",
    "DirectoryOrCreate",
    "File",
    "FileOrCreate",
    "Socket",
    "CharDevice",
    "BlockDevice",
)
_POD_FIELD = formats.matching(
    r"metadata\.(name|namespace|uid|(labels|annotations)(\['.+'\])?)|spec\.(nodeName|host|serviceAccountName)"
    r"|status\.(hostIP|podIP)s?",
    "a field that a pod can read, such as metadata.name",
)
# By type and field. Each raises ValueError.
_FORMS: dict[str, dict[str, Callable[[Any], object]]] = {
    "PodSpec": {
        **dict.fromkeys(("serviceAccountName", "priorityClassName", "runtimeClassName"), formats.name),
        **dict.fromkeys(("hostname", "subdomain"), _LABEL),
        "activeDeadlineSeconds": _within(1, 2**31 - 1),
        "dnsPolicy": _one_of("ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"),
        "nodeSelector": lambda pairs: [
            (formats.label_key(k), formats.label_value(v)) for k, v in pairs.items()
        ],
    },
    "Container": {
        "name": _LABEL,
        "imagePullPolicy": _one_of("Always", "IfNotPresent", "Never"),
        "terminationMessagePolicy": _one_of("File", "FallbackToLogsOnError"),
    },
    "ContainerPort": {"containerPort": _port, "name": _PORT_NAME, "protocol": _one_of("TCP", "UDP", "SCTP")},
    "HTTPGetAction": {"port": _port, "scheme": _one_of("HTTP", "HTTPS")},
    "TCPSocketAction": {"port": _port},
    "EnvVar": {"name": formats.variable},
    "ObjectFieldSelector": {"fieldPath": _POD_FIELD},
    "SecretKeySelector": {"name": formats.name, "key": _KEY},
    "ConfigMapKeySelector": {"name": formats.name, "key": _KEY},
    "Volume": {"name": _LABEL},
    "VolumeMount": {"subPath": _RELATIVE, "subPathExpr": _RELATIVE},
    "KeyToPath": {"path": _RELATIVE, "mode": _MODE},
    "SecretVolumeSource": {"defaultMode": _MODE},
    "ConfigMapVolumeSource": {"defaultMode": _MODE},
    "HostPathVolumeSource": {"type": _one_of(*_HOST_PATHS)},
    "SecurityContext": {"runAsUser": _ID, "runAsGroup": _ID},
    "PodSecurityContext": {"runAsUser": _ID, "runAsGroup": _ID, "fsGroup": _ID},
    "SeccompProfile": {"type": _one_of("RuntimeDefault", "Localhost", "Unconfined")},
    "Toleration": {
        "key": formats.label_key,
        "operator": _one_of("Equal", "Exists", "Lt", "Gt"),
        "effect": _one_of("NoSchedule", "PreferNoSchedule", "NoExecute"),
    },
    "NodeSelectorRequirement": {"key": formats.label_key, "operator": _one_of(*_SELECTING, "Lt", "Gt")},
    "LabelSelectorRequirement": {"key": formats.label_key, "operator": _one_of(*_SELECTING)},
    "PreferredSchedulingTerm": {"weight": _within(1, 100)},
    "WeightedPodAffinityTerm": {"weight": _within(1, 100)},
    "TopologySpreadConstraint": {"whenUnsatisfiable": _one_of("DoNotSchedule", "ScheduleAnyway")},
}
_REQUIRED = {  # though the schema does not say so
    "Container": ("image",),
    "SecretVolumeSource": ("secretName",),
    **dict.fromkeys(("ConfigMapVolumeSource", "SecretKeySelector", "ConfigMapKeySelector"), ("name",)),
    **dict.fromkeys(("SecretEnvSource", "ConfigMapEnvSource"), ("name",)),
}
_CHOICES = {  # exactly one of these
    **dict.fromkeys(("Probe", "LifecycleHandler"), _HANDLERS),
    "EnvFromSource": ("configMapRef", "secretRef"),
    "EnvVarSource": ("secretKeyRef", "configMapKeyRef", "fieldRef", "resourceFieldRef", "fileKeyRef"),
}


class _Flaw(NamedTuple):
    holder: Obj
    field: str
    problem: str
    is_warning: bool = False


_Checked = dict[tuple[str, str], list[_Flaw]]  # by type and content: workers have most in common


def faults(job: Obj, children: Sequence[Obj]) -> Iterator[tuple[Fault, bool]]:
    """Each with whether it is only a warning, and at the field of the job that it came from, if any."""
    checked: _Checked = {}
    reported: set[int] = set()
    origins: Origins | None = None
    for child in children:
        for pod in [child] if child["kind"] == "Pod" else work.pod_templates(child):
            paths: dict[int, str] = {}
            flaws = {id(flaw): flaw for flaw in _check(pod["spec"], "V1PodSpec", pod, "spec", checked)}
            new = [flaw for key, flaw in flaws.items() if key not in reported]
            reported.update(flaws)
            for holder, field, problem, is_warning in new:
                origins = origins or Origins(_mappings(objects.without_nulls(job["spec"]), "spec"))
                if not (at := origins.of(holder, field)):
                    paths = paths or {id(each): path for path, each in _mappings(pod, "pod", by_name=True)}
                    at = "in its pod, " + paths[id(holder)].removeprefix("pod.")
                yield Fault(".".join(filter(None, (at, field))), problem), is_warning


def _mappings(value: object, path: str, by_name: bool = False) -> Iterator[tuple[str, Obj]]:
    if isinstance(value, dict):
        yield path, value
        for key, member in value.items():
            yield from _mappings(member, f"{path}.{key}", by_name)
    for index, member in enumerate(value if isinstance(value, list) else ()):
        yield from _mappings(member, f"{path}[{(by_name and dig(member, 'name')) or index}]", by_name)


@cache
def _model(name: str) -> tuple[dict[str, str], list[str]]:
    """The type of each field, and those that are required."""
    from kubernetes.client import models  # slow to import

    model = getattr(models, name)
    types = {key: model.openapi_types[attribute] for attribute, key in model.attribute_map.items()}
    return types, [f.serialization_alias or key for key, f in model.model_fields.items() if f.is_required()]


def _check(value: Any, type_: str, holder: Obj, field: str, checked: _Checked) -> list[_Flaw]:
    """`type_` is as the kubernetes package spells it: str, List[V1Volume], Dict[str, str]."""
    outer, _, inner = type_.removesuffix("]").partition("[")
    if field in _QUANTITIES and outer == "str":
        with suppress(ValueError):
            if quantities.parse(value) >= 0:
                return []
        return [_Flaw(holder, field, "expected a quantity such as 2, 500m or 4Gi")]
    if outer in ("object", "datetime"):
        return []
    expected = outer.lower() if outer.lower() in _NOUNS else "dict"
    if type(value).__name__ != expected:
        return [_Flaw(holder, field, f"expected {_NOUNS.get(expected, 'a mapping')}")]
    if outer in _NOUNS:
        return []
    if inner:
        members = value if outer == "List" else value.values()
        inner = inner.removeprefix("str, ")
        return [flaw for each in members for flaw in _check(each, inner, holder, field, checked)]
    if (key := (outer, repr(value))) not in checked:
        flaws = checked[key] = list(_fields(value, outer, checked))
        if all(flaw.is_warning for flaw in flaws):  # rules rely on the types below them
            flaws += _rules(value, outer.removeprefix("V1"))
    return checked[key]


@lru_cache(maxsize=4096)
def _unknown(key: str, type_: str) -> str:
    return "unknown field, which the API server drops" + did_you_mean(key, _model(type_)[0])


def _fields(obj: Obj, type_: str, checked: _Checked) -> Iterator[_Flaw]:
    (known, required), name = _model(type_), type_.removeprefix("V1")
    for key, value in obj.items():
        if key not in known:
            yield _Flaw(obj, key, _unknown(key, type_), is_warning=True)
        elif flaws := _check(value, known[key], obj, key, checked):
            yield from flaws
        elif value != "" and (form := _FORMS.get(name, {}).get(key)):
            try:
                form(value)
            except ValueError as error:
                yield _Flaw(obj, key, str(error))
    for key in (*required, *_REQUIRED.get(name, ())):
        if obj.get(key, "") == "" and key not in _MAY_BE_ABSENT:
            yield _Flaw(obj, key, "is required")


def _rules(obj: Obj, name: str) -> Iterator[_Flaw]:
    """Those that span several fields."""
    if name in _CHOICES and len(obj.keys() & _CHOICES[name]) != 1:
        yield _Flaw(obj, "", f"needs exactly one of {', '.join(_CHOICES[name])}")
    match name:
        case "PodSpec":
            yield from _pod(obj)
        case "ResourceRequirements":
            yield from _resources(obj)
        case "Volume" if sum(isinstance(value, dict) for value in obj.values()) > 1:
            yield _Flaw(obj, "", "may have only one source")
        case "EnvVar" if obj.get("value") and "valueFrom" in obj:
            yield _Flaw(obj, "valueFrom", "cannot go with value")
        case "VolumeMount" if obj.get("subPath") and obj.get("subPathExpr"):
            yield _Flaw(obj, "subPathExpr", "cannot go with subPath")
        case "SecurityContext" if obj.get("privileged") and obj.get("allowPrivilegeEscalation") is False:
            yield _Flaw(obj, "privileged", "cannot go with allowPrivilegeEscalation: false")
        case "Toleration" if obj.get("value") and obj.get("operator") == "Exists":
            yield _Flaw(obj, "value", "cannot go with the operator Exists")
        case "Toleration" if not obj.get("key") and obj.get("operator") != "Exists":
            yield _Flaw(obj, "key", "is required, unless the operator is Exists")
        case "Toleration" if "tolerationSeconds" in obj and obj.get("effect") != "NoExecute":
            yield _Flaw(obj, "tolerationSeconds", "needs the effect NoExecute")
        case "NodeSelectorRequirement" | "LabelSelectorRequirement":
            if bool(obj.get("values")) == obj["operator"].endswith(("Exists", "Exist")):
                need = "cannot go with" if obj.get("values") else "is required for"
                yield _Flaw(obj, "values", f"{need} the operator {obj['operator']}")


def _pod(spec: Obj) -> Iterator[_Flaw]:
    first, volumes = spec.get("initContainers", []), spec.get("volumes", [])
    containers = [*first, *spec["containers"]]
    yield from (*_repeats(volumes, "name"), *_repeats(containers, "name"))
    volume_names = {each["name"] for each in volumes}
    claim_names = {each["name"] for each in spec.get("resourceClaims", [])}
    for container in containers:
        mounts = container.get("volumeMounts", [])
        yield from (*_repeats(mounts, "mountPath"), *_repeats(container.get("ports", []), "name"))
        for users, names, noun in (
            ([*mounts, *container.get("volumeDevices", [])], volume_names, "volume"),
            (dig(container, "resources", "claims", default=[]), claim_names, "resource claim"),
        ):
            lost = (each for each in users if each["name"] not in names)
            yield from (_Flaw(each, "name", f"the pod has no {noun} {each['name']}") for each in lost)
    for container in first:
        for key in (*_PROBES, "lifecycle") if container.get("restartPolicy") != "Always" else ():
            if key in container:
                yield _Flaw(container, key, "an init container needs restartPolicy: Always for this")


def _repeats(members: list[Obj], key: str) -> Iterator[_Flaw]:
    seen = set()
    for member in members:
        if member.get(key) and member[key] in seen:
            yield _Flaw(member, key, f"{member[key]} is already in use in the pod")
        seen.add(member.get(key))


def _resources(given: Obj) -> Iterator[_Flaw]:
    limits, requests = given.get("limits", {}), given.get("requests", {})
    for holder in (limits, requests):
        for name, amount in holder.items():
            if "/" not in name and not (
                name in ("cpu", "memory", "ephemeral-storage") or "hugepages-" in name
            ):
                yield _Flaw(
                    holder, name, "expected cpu, memory, ephemeral-storage, or a name as in nvidia.com/gpu"
                )
            elif _is_extended(name) and quantities.parse(amount).denominator > 1:
                yield _Flaw(holder, name, "expected a whole number")
    for name, amount in requests.items():
        limit = quantities.parse(limits[name]) if name in limits else None
        if (_is_extended(name) or "hugepages-" in name) and limit != quantities.parse(amount):
            yield _Flaw(requests, name, "needs a limit of the same amount")
        elif limit is not None and quantities.parse(amount) > limit:
            yield _Flaw(requests, name, f"is above its limit of {limits[name]}")


def _is_extended(resource: str) -> bool:
    return "/" in resource and "kubernetes.io/" not in resource
