"""`ebb.dev/pod-patch`: the last step in making any pod of an evaluation, and what it may not change."""

import json
import posixpath
from collections.abc import Iterator
from typing import Any

from ebb.core import objects, well_known
from ebb.core.errors import Fault, Invalid
from ebb.core.objects import Obj, dig
from ebb.driver import layout
from ebb.kinds import schema
from ebb.kinds.lmevaljob import command, policy
from ebb.kinds.shared import merging, podtemplate
from ebb.kinds.view import View
from ebb.records.driver_client import MAIN

_AT = policy.field_of(well_known.POD_PATCH)
_MASKED = f"{layout.ROOT}/masked"
_EBBS = "Ebb sets it"
_POD_FIELDS = {
    "metadata": "the pod takes the job's labels and annotations",
    "spec": "the patch is of the pod's spec, so leave out this level",
    "restartPolicy": _EBBS,
    "schedulingGates": _EBBS,
    "nodeName": "a pod with Ebb's scheduling gate cannot have one; use nodeSelector",
}
_CONTAINER_FIELDS = {
    "image": f"see {well_known.IMAGE}",
    "args": f"see {well_known.ARGS}",
    **dict.fromkeys(("command", "readinessProbe", "restartPolicy", "restartPolicyRules"), _EBBS),
    **dict.fromkeys(("terminationMessagePath", "terminationMessagePolicy"), _EBBS),
}
_OWN_PATHS = (layout.BIN, layout.JOURNAL, layout.WORK, layout.OUTPUT, layout.TERMINATION_LOG, _MASKED)
_LISTS_IN_USE = (*merging.CONTAINERS, "volumes", "env", "volumeMounts")


def applied(view: View, template: Obj) -> Obj:
    """A patched copy, with the driver in its first container. Raises Invalid."""
    patch = _given(view)
    if not patch:
        return template
    spec = objects.without_nulls(template["spec"])
    for field in patch.keys() & merging.CONTAINERS:  # not every pod of a job has every container
        present = _names(spec, field)
        patch[field] = [each for each in patch[field] if each["name"] in present or each.get("image")]
    merging.merge_pod(spec, patch)
    spec = objects.without_nulls(spec)
    _mount_secret_variables(spec)
    command.follow_pod(spec)
    return template | {"spec": spec}


def sets_memory(view: View) -> bool:
    """Of the container `main`, so that the job's own amount does not count."""
    mains = (each for each in _given(view).get("containers", []) if each["name"] == MAIN)
    amounts = (
        objects.dig(main, "resources", key, "memory") for main in mains for key in ("requests", "limits")
    )
    return any(amounts)


def faults(view: View, unpatched: Obj, side_cars: list[Obj]) -> Iterator[Fault]:
    """Against the pod that has all of the job's containers. Raises Invalid."""
    patch, spec = _given(view), unpatched["spec"]
    for index, volume in enumerate(patch.get("volumes", [])):
        if volume["name"] in _names(spec, "volumes") or volume["name"].startswith("ebb-"):
            yield Fault(f"{_AT}.volumes[{index}].name", f"{volume['name']} is already in use in the pod")
    for field in merging.CONTAINERS:
        present = {container["name"]: container for container in spec.get(field, [])}
        for index, container in enumerate(patch.get(field, [])):
            at, name = f"{_AT}.{field}[{index}]", container["name"]
            if name not in present and not container.get("image"):
                known = ", ".join(present) or "none"
                yield Fault(f"{at}.name", f"a new container needs an image; the pod's {field}: {known}")
            elif name in present and all(name != each["name"] for each in side_cars):
                yield from _own_container_faults(at, container, present[name])


def _own_container_faults(at: str, patch: Obj, container: Obj) -> Iterator[Fault]:
    yield from _refusals(at, patch, _CONTAINER_FIELDS)
    for index, variable in enumerate(patch.get("env", [])):
        if variable["name"] in command.PERMISSION_VARIABLES:
            yield Fault(f"{at}.env[{index}].name", "follows from allowOnline and allowCodeExecution")
        elif variable["name"].startswith(("EBB_", "TASKS_GIT_")):
            yield Fault(f"{at}.env[{index}].name", f"is not allowed: {_EBBS}")
    taken = {_normal(mount["mountPath"]) for mount in container["volumeMounts"]}
    for index, mount in enumerate(patch.get("volumeMounts", [])):
        path = _normal(mount["mountPath"])
        if path in taken or any(f"{path}/".startswith(f"{own}/") for own in _OWN_PATHS):
            yield Fault(f"{at}.volumeMounts[{index}].mountPath", f"{path} is already in use in the pod")


def _normal(path: str) -> str:
    return posixpath.normpath("/" + path.lstrip("/"))


def _names(spec: Obj, field: str) -> set[str]:
    return {entry["name"] for entry in spec.get(field, [])}


def _refusals(at: str, patch: Obj, reasons: dict[str, str]) -> list[Fault]:
    return [Fault(f"{at}.{key}", f"is not allowed: {why}") for key, why in reasons.items() if key in patch]


def _mount_secret_variables(spec: Obj) -> None:
    """The driver cannot tell which variables came through `envFrom`, so it gets their values as files too."""
    main = spec["containers"][0]
    for index, source in enumerate(main.get("envFrom", [])):
        if secret := dig(source, "secretRef", "name"):
            name, optional = f"ebb-masked-{index}", dig(source, "secretRef", "optional", default=False)
            spec["volumes"].append({"name": name, "secret": {"secretName": secret, "optional": optional}})
            main["volumeMounts"].append({"name": name, "mountPath": f"{_MASKED}/{index}", "readOnly": True})


def _given(view: View) -> Obj:
    text = policy.annotation(view, well_known.POD_PATCH)
    if not text:
        return {}
    patch = _document(text)
    if found := _refusals(_AT, patch, _POD_FIELDS) or list(_removals(patch, _AT)):
        raise Invalid(found)
    containers = [{"name": MAIN}] if patch.get("containers", []) == [] else patch["containers"]
    schema.parse(podtemplate.PodSpec, patch | {"containers": containers}, _AT)
    if found := list(_missing_keys(patch)):
        raise Invalid(found)
    return patch


def _document(text: str) -> Obj:
    import yaml  # only jobs with a patch pay for the import

    try:
        if text.startswith('{"'):  # JSON may hold tabs, which YAML refuses
            document = json.loads(text)
        elif any(isinstance(token, yaml.AliasToken) for token in yaml.scan(text)):
            raise Invalid([Fault(_AT, "must not use YAML aliases")])  # a few can expand to gigabytes
        else:
            document = yaml.safe_load(text)
        document = json.loads(json.dumps(document, default=str, allow_nan=False))
    except (yaml.YAMLError, ValueError, TypeError, RecursionError):
        document = None
    if not isinstance(document, dict):
        raise Invalid([Fault(_AT, "must be a mapping in YAML or JSON, such as {priorityClassName: low}")])
    return document


def _removals(value: Any, at: str, depth: int = 32) -> Iterator[Fault]:
    if not depth:
        yield Fault(at, "is nested too deeply")
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _removals(item, f"{at}[{index}]", depth - 1)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key.startswith("$"):
                yield Fault(f"{at}.{key}", "is not allowed: Ebb merges without directives")
            elif item is None and key in _LISTS_IN_USE:
                yield Fault(f"{at}.{key}", "must be a list: Ebb's own entries cannot be removed")
            else:
                yield from _removals(item, f"{at}.{key}", depth - 1)


def _missing_keys(patch: Obj) -> Iterator[Fault]:
    lists = [(f"{_AT}.volumes", patch.get("volumes", []), "name")]
    for field in merging.CONTAINERS:
        for index, container in enumerate(patch.get(field, [])):
            at, mounts = f"{_AT}.{field}[{index}].volumeMounts", container.get("volumeMounts", [])
            lists += [(at, mounts, "name"), (at, mounts, "mountPath")]
    for at, entries, key in lists:
        for index, entry in enumerate(entries):
            if not entry.get(key) or not isinstance(entry[key], str):
                yield Fault(f"{at}[{index}].{key}", "is required, and must be a string")
