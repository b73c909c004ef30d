"""What a run uses besides its spec, as digests: ConfigMaps, Secrets, definitions and other jobs."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ebb import kinds
from ebb.core import apis, objects
from ebb.core.apis import Ref
from ebb.core.errors import Blocked, Invalid
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj
from ebb.kinds.shared import masking
from ebb.kinds.view import View
from ebb.lifecycle import after, children, runs

_MIXED = "mixed"  # it changed during the run, so no content matches
_CONFIG_MAP_FIELDS = ("configMap", "configMapRef", "configMapKeyRef")
_APIS = (apis.CONFIG_MAP, apis.SECRET, apis.TRAINING_RUNTIME, apis.CLUSTER_TRAINING_RUNTIME, apis.TOOLCHAIN)
_BY_KIND = {api.kind: api for api in (*_APIS, apis.CONNECTION, *kinds.JOB_APIS)}


def taken(view: View, ledger: Ledger, work: Sequence[Obj]) -> Ledger:
    """The ledger with the inputs of work that is about to start."""
    templates = [pod_set.template for pod_set in view.kind.pod_sets(view)]
    refs = [Ref(apis.CONFIG_MAP, view.namespace, name) for name in _config_maps([*work, *templates])]
    refs += [Ref(apis.SECRET, view.namespace, name) for name in masking.secret_names([*work, *templates])]
    used = {ref: view.snapshot.get(ref) for ref in (*refs, *after.targets(view.job))}
    used |= {ref: obj for obj in _definitions(view) for ref in [_ref_of(view, obj)]}
    digests = {
        _key(ref): _digest(view, ref, obj)
        for ref, obj in used.items()
        if not (obj and (objects.is_controlled_by(obj, view.job) or children.is_shared(obj)))
    }
    earlier = set(view.ledger.work.values()) - set(ledger.retired)
    # Whether shards that are done still count is for their journal to say.
    if ledger.shards <= 1 and (ledger.done or any(objects.uid(obj) in earlier for obj in view.work)):
        return _merged(ledger, digests)  # part of the earlier work counts
    return replace(ledger, inputs=digests, digested=True)


def rechecked(view: View, ledger: Ledger) -> Ledger:
    """At the end of a run: the kubelet may have updated a mounted ConfigMap meanwhile."""
    refs = (ref for ref in recorded(view) if ref.api == apis.CONFIG_MAP)
    return _merged(ledger, {_key(ref): _digest(view, ref, view.snapshot.get(ref)) for ref in refs})


def recorded(view: View) -> list[Ref]:
    parts = (key.split("/", 2) for key in view.ledger.inputs if key.count("/") >= 2)
    return [Ref(_BY_KIND[kind], namespace, name) for kind, namespace, name in parts if kind in _BY_KIND]


def has_changed(view: View, ref: Ref) -> bool:
    """Of things that are gone only a ConfigMap counts: the others are often deleted once they have served."""
    obj = view.snapshot.get(ref)
    if obj is None and ref.api != apis.CONFIG_MAP:
        return False
    return view.ledger.inputs.get(_key(ref)) != _digest(view, ref, obj)


def has_stale_copy(view: View) -> bool:
    """Whether the run is going to use a copy of a definition that has changed since."""
    pairs = ((copy, view.snapshot.get(_ref_of(view, copy))) for copy in _definitions(view))
    return any(live and live.get("spec") != copy.get("spec") for copy, live in pairs)


def _merged(ledger: Ledger, digests: dict[str, str]) -> Ledger:
    agreed = {key: new if ledger.inputs.get(key, new) == new else _MIXED for key, new in digests.items()}
    return replace(ledger, inputs=ledger.inputs | agreed)


def _digest(view: View, ref: Ref, obj: Obj | None) -> str:
    if obj is None:
        return (ref.api in kinds.JOB_APIS and _last_run(view, ref)) or "absent"
    if ref.api in kinds.JOB_APIS:
        other = runs.view_of(view.snapshot, ref)
        assert other
        return f"{other.uid}/{other.ledger.run + runs.will_rerun(other)}"
    if ref.api == apis.CONFIG_MAP:
        return objects.digest([obj.get("data") or {}, obj.get("binaryData") or {}])
    if ref.api == apis.SECRET:
        return masking.fingerprint(obj)
    if ref.api == apis.CONNECTION:  # where it points, and not its credentials
        return objects.digest([objects.dig(obj, "spec", field) for field in ("uri", "reference")])
    return objects.digest(obj.get("spec"))


def _last_run(view: View, ref: Ref) -> str:
    """A job that has served and is gone is no change, or an evaluation would lose its answers to a TTL."""
    left = objects.dig(view.snapshot.get(after.tombstone(ref)), "data")
    return f"{left.get('uid')}/{left.get('run')}" if left else view.ledger.inputs.get(_key(ref), "")


def _config_maps(value: Any) -> Iterator[str]:
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if key in _CONFIG_MAP_FIELDS and (name := objects.dig(item, "name")):
            yield str(name)
        elif isinstance(item, dict | list):
            yield from _config_maps(item)


def _ref_of(view: View, obj: Obj) -> Ref:
    """A run's copy of its runtime names no namespace."""
    ref = apis.ref_of(obj)
    return Ref(ref.api, ref.namespace or (view.namespace if ref.api.namespaced else ""), ref.name)


def _key(ref: Ref) -> str:
    return f"{ref.api.kind}/{ref.namespace}/{ref.name}"


def _definitions(view: View) -> list[Obj]:
    """The runtime, or the toolchain and Connections, as the run has them."""
    with suppress(Invalid, Blocked):
        return view.kind.validate(view)
    return []
