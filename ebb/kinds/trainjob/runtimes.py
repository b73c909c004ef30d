"""The registry of runtimes, and the copy of its runtime that each run of a job keeps."""

import json
from dataclasses import dataclass
from typing import Any

from ebb.core import apis, objects, well_known
from ebb.core.apis import Api
from ebb.core.errors import Blocked, Fault, Invalid
from ebb.core.objects import Obj, dig
from ebb.kinds.schema import parse
from ebb.kinds.trainjob.model.job import RuntimeRef
from ebb.kinds.trainjob.model.runtime import RuntimeSpec
from ebb.kinds.view import View

REGISTRY = {(api.group, api.kind): api for api in (apis.CLUSTER_TRAINING_RUNTIME, apis.TRAINING_RUNTIME)}
_KEY = "runtime"
_SNAPSHOT_RUN = "ebb.dev/snapshot-of-run"


@dataclass(frozen=True)
class Runtime:
    obj: Obj
    spec: RuntimeSpec
    kept: bool = False  # it came from this run's snapshot

    @property
    def name(self) -> str:
        return objects.name(self.obj)


def invalid(obj: Obj, faults: list[Fault]) -> Invalid:
    """A runtime's faults, as those of the job that refers to it."""
    blamed = (Fault("spec.runtimeRef", f"{objects.title(obj)}: {fault}") for fault in faults)
    return Invalid(blamed, "InvalidRuntime")


def resolve(view: View, ref: RuntimeRef) -> Runtime:
    """The snapshot, once there is one. A re-run reads the runtime again, if it still exists."""
    api = _api(ref)
    snapshot = view.own(apis.CONFIG_MAP, snapshot_name(view))
    if snapshot and objects.annotations(snapshot).get(_SNAPSHOT_RUN, "1") == str(view.ledger.run):
        return _parsed(_unpack(snapshot, api, ref.name), kept=True)
    if live := view.get(api, ref.name):
        return _parsed(live)
    if snapshot:
        return _parsed(_unpack(snapshot, api, ref.name))
    raise _missing(view, api, ref.name)


def snapshot_name(view: View) -> str:
    return f"{view.name}-runtime-snapshot"


def snapshot(view: View, runtime: Runtime) -> Obj:
    """JSON is YAML, so upstream can read this too, and Ebb needs no YAML parser for its own."""
    annotations = {k: v for k, v in objects.annotations(runtime.obj).items() if k != well_known.LAST_APPLIED}
    metadata = {"name": runtime.name, "labels": objects.labels(runtime.obj), "annotations": annotations}
    copy = {key: runtime.obj[key] for key in ("apiVersion", "kind", "spec")} | {"metadata": metadata}
    config_map = apis.CONFIG_MAP.new(snapshot_name(view), data={_KEY: json.dumps(copy, sort_keys=True)})
    config_map["metadata"]["annotations"] = {_SNAPSHOT_RUN: str(view.ledger.run)}
    return config_map


def _api(ref: RuntimeRef) -> Api:
    if api := REGISTRY.get((ref.api_group, ref.kind)):
        return api
    known = " or ".join(f"{kind}.{group}" for group, kind in REGISTRY)
    fault = Fault("spec.runtimeRef", f"{ref.kind}.{ref.api_group} is no kind of runtime; use {known}")
    raise Invalid([fault], "TrainingRuntimeNotSupported")


def _parsed(obj: Obj, kept: bool = False) -> Runtime:
    try:
        return Runtime(obj, parse(RuntimeSpec, obj.get("spec") or {}), kept)
    except Invalid as error:
        raise invalid(obj, error.faults) from None


def _missing(view: View, api: Api, name: str) -> Blocked:
    remedy = "Create the runtime, and the job goes on."
    (other,) = (candidate for candidate in REGISTRY.values() if candidate != api)
    if view.get(other, name):
        remedy = f"There is a {other.kind} of that name. To use it, set spec.runtimeRef.kind to {other.kind}."
    return Blocked("RuntimeNotFound", f"{api.kind} {name} does not exist", remedy)


def _unpack(config_map: Obj, api: Api, name: str) -> Obj:
    stored = _load(dig(config_map, "data", _KEY, default=""))
    if isinstance(stored, dict) and api.describes(stored) and objects.name(stored) == name:
        return stored
    raise Blocked(
        "SnapshotDamaged",
        f"ConfigMap {objects.name(config_map)} does not hold {api.kind} {name} under the key {_KEY}",
        "Delete the ConfigMap, and a new snapshot is taken.",
    )


def _load(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        import yaml  # only a snapshot that upstream's operator took needs it

        try:
            return yaml.safe_load(text)
        except (yaml.YAMLError, ValueError, RecursionError):
            return None
