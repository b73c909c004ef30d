"""The checks and the rendering of a job that exists only in a file."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from itertools import groupby

from ebb import kinds
from ebb.core import apis, objects, policies
from ebb.core.apis import Api
from ebb.core.errors import Blocked, Invalid
from ebb.core.objects import Obj
from ebb.core.snapshot import Fixed, Selector, Snapshot
from ebb.kinds.view import NATIVE, View
from ebb.lifecycle import after, children

_UID = "00000000-0000-0000-0000-000000000000"
_NOW = datetime(2000, 1, 1, tzinfo=UTC)  # so that a rendering can be diffed


class Files(Fixed):
    """The documents beside the jobs, made ready once for all of them."""

    def __init__(self, documents: Iterable[Obj], namespace: str = "default") -> None:
        known = (obj for obj in documents if (obj.get("apiVersion"), obj.get("kind")) in apis.KNOWN)
        contents = [_placed(objects.without_nulls(obj), namespace, {}) for obj in known]
        super().__init__(contents, apis.KNOWN.values())
        by_api = groupby(sorted(contents, key=apis.api_of), apis.api_of)
        self._by_api = {api: Fixed(members) for api, members in by_api}

    def list(self, api: Api, namespace: str = "", selector: Selector | None = None) -> list[Obj]:
        return self._by_api[api].list(api, namespace, selector) if api in self._by_api else []


def _placed(obj: Obj, namespace: str, metadata: Mapping[str, object]) -> Obj:
    return obj | {"metadata": {"namespace": namespace} | obj.get("metadata", {}) | dict(metadata)}


def view_of(job: Obj, others: Iterable[Obj] | Files = (), backend: str = "") -> View:
    """`others` are the documents beside the job; a ConfigMap `ebb-config` among them gives the settings."""
    kind = kinds.load(apis.api_of(job))
    namespace = objects.namespace(job) or "default"
    name = objects.name(job) or objects.dig(job, "metadata", "generateName", default="") + "xxxxx"
    stored = {"name": name, "uid": _UID, "generation": 1, "creationTimestamp": objects.timestamp(_NOW)}
    job = _placed(objects.without_nulls(job | {"status": None}), namespace, stored)
    optional = kind.optional_backend.kind.lower() if kind.optional_backend else NATIVE
    snapshot = Snapshot(others if isinstance(others, Files) else Files(others, namespace), _NOW)
    return View(kind, job, snapshot, preview=NATIVE if backend == NATIVE else optional)


def check(job: Obj, others: Iterable[Obj] = (), backend: str = "") -> None:
    """Raises Invalid with every fault, or else Blocked for a reference that `others` lack."""
    render(job, others, backend)


def render(job: Obj, others: Iterable[Obj] | Files = (), backend: str = "") -> list[Obj]:
    """The children as they would be once released, with Secrets in the clear. Raises as `check` does."""
    view = view_of(job, others, backend)
    faults, blocked = [], None
    for test in (
        lambda: after.targets(view.job),
        lambda: policies.validate(view.job),
        lambda: view.kind.validate(view),
    ):
        try:
            test()
        except Invalid as error:
            faults += error.faults
        except Blocked as error:
            blocked = error
    if faults:
        raise Invalid(faults)
    if blocked:
        raise blocked
    rendered = [*view.kind.early_children(view), *view.kind.children(view, _unplaced)]
    return [children.stamp(view, child) for child in rendered]


def _unplaced(pod_set: str, template: Obj) -> Obj:
    copy: Obj = objects.without_nulls(template)
    return copy
