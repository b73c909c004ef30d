"""What an event is about. Its payload may let a function skip work, and never justifies a write."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ebb import kinds
from ebb.core import apis, formats, objects, well_known
from ebb.core.apis import Ref
from ebb.core.errors import EbbError
from ebb.core.objects import Obj, dig
from ebb.kube.executor import TURN, WAKE
from ebb.lifecycle import timers
from ebb.runtime import catch_up, probe

PING = "dev.knative.sources.ping"
_API_SERVER = "dev.knative.apiserver."
_BY_LABEL = {api.kind.lower(): api for api in kinds.JOB_APIS}


class Malformed(EbbError):
    """No repetition of this event could be understood."""


@dataclass(frozen=True)
class Hint:
    ref: Ref  # a job; or a runtime or Workload that needs cleaning up
    timer: str = ""  # the PingSource that ticked
    uid: str = ""  # of the job that the event spoke of, which may be an earlier one of that name
    may_poll: bool = True  # False for what `poll` itself may have caused, or it would never stop
    ownerless: str = ""  # the UID of such a child. Only its own event shows it, so that is not folded
    changed: Obj | None = field(default=None, compare=False)  # the job or child, as the event showed it
    deleted: bool = False  # it may leave something to clean up, so it is not folded into other news

    @property
    def job(self) -> Obj | None:
        """The job as the event showed it, if that is what changed and it still exists."""
        is_job = self.changed and self.ref.api in kinds.JOB_APIS and self.ref.api.describes(self.changed)
        return self.changed if is_job and not self.deleted else None

    @property
    def pod(self) -> Obj | None:
        return self.changed if self.changed and apis.POD.describes(self.changed) else None


@dataclass(frozen=True)
class Sweep:
    is_routine: bool = False  # nothing suggests that events were lost


@dataclass(frozen=True)
class Restart:
    """A source or its adapter changed, so events may have been lost."""


@dataclass(frozen=True)
class Probe:
    ref: Ref  # a ConfigMap of `ebb doctor --probe`


@dataclass(frozen=True)
class Unrelated:
    """A well-formed event about something that is no job's."""

    kind: str
    ref: Ref | None = None  # set when the event held only a reference: the object itself may name a job


Subject = Hint | Sweep | Restart | Probe | Unrelated


def read(attributes: Mapping[str, Any], data: object) -> Subject:
    type_ = str(attributes.get("type"))
    body: Obj = data if isinstance(data, dict) else {}
    if type_ == PING:
        timer = str(attributes.get("source")).rpartition("/")[2]
        if attributes.get(timers.EXTENSION) == timers.SWEEP or "kind" not in body:
            return Sweep(is_routine=timer == "ebb-sweep")
        return Hint(_ref(body), timer=timer if formats.is_name(timer) else "")
    if type_ == WAKE:
        return Hint(_ref(body))
    if type_ == TURN:
        return _turn(body)
    if not type_.startswith(_API_SERVER):
        raise Malformed(f"Ebb does not act on events of type {objects.clip(type_, 100)!r}")
    if not body:
        raise Malformed("the event's data must be a JSON object: the resource, or a reference to it")
    if not isinstance(body.get("kind"), str) or not isinstance(body.get("apiVersion"), str):
        raise Malformed("the event's data has no apiVersion and kind")
    if (body["apiVersion"], body["kind"]) in catch_up.SIGNS:
        return Restart()
    if (body["apiVersion"], body["kind"]) not in apis.KNOWN:
        return Unrelated(body["kind"])
    if apis.CONFIG_MAP.describes(body) and dig(body, "metadata", "labels", probe.LABEL):
        return Probe(_ref(body | body["metadata"]))
    if "metadata" in body:
        return about(body, deleted=type_.endswith(".delete"))
    ref = _ref(body)
    return Hint(ref) if _is_subject(ref) else Unrelated(body["kind"], ref)


def _turn(body: Obj) -> Subject:
    if "metadata" not in body:
        ref = _ref(body)
        return Probe(ref) if ref.api == apis.CONFIG_MAP else Hint(ref, may_poll=False)
    found = about({"apiVersion": None, "kind": None} | body)
    return replace(found, may_poll=False) if isinstance(found, Hint) else found


def about(obj: Obj, deleted: bool = False) -> Hint | Unrelated:
    metadata = obj["metadata"]
    if not _is_metadata(metadata):
        raise Malformed("the event's data has malformed metadata")
    ref = _ref(metadata | {"apiVersion": obj["apiVersion"], "kind": obj["kind"]})
    if _is_subject(ref):
        return Hint(ref, uid=objects.uid(obj), may_poll=False, changed=obj, deleted=deleted)
    api = _BY_LABEL.get(str(dig(metadata, "labels", well_known.KIND)).lower())
    name, uid = dig(metadata, "annotations", well_known.JOB), dig(metadata, "labels", well_known.JOB_UID)
    for owner in metadata.get("ownerReferences") or []:
        owning = _BY_LABEL.get(str(dig(owner, "kind")).lower())
        if owning and dig(owner, "controller"):
            api, name, uid = owning, owner.get("name"), owner.get("uid")
    if api is None or not isinstance(name, str) or not formats.is_name(name):
        return Unrelated(ref.api.kind)
    ownerless = "" if metadata.get("ownerReferences") else str(objects.uid(obj))
    job = Ref(api, ref.namespace, name)
    return Hint(job, uid=str(uid or ""), ownerless=ownerless, changed=obj, deleted=deleted)


def _is_metadata(value: object) -> bool:
    maps = [dig(value, key, default={}) for key in ("labels", "annotations")]
    return (
        isinstance(value, dict)
        and isinstance(dig(value, "ownerReferences", default=[]), list)
        and all(isinstance(each, dict) and all(isinstance(v, str) for v in each.values()) for each in maps)
    )


def _is_subject(ref: Ref) -> bool:
    return ref.api in kinds.JOB_APIS or ref.api in kinds.ABANDONED_FINALIZERS


def _ref(named: Obj) -> Ref:
    api = apis.KNOWN.get((str(named.get("apiVersion")), str(named.get("kind"))))
    if api is None:
        raise Malformed("the event's data names no apiVersion and kind that Ebb knows")
    for key in ("name", "namespace") if api.namespaced else ("name",):
        if not isinstance(named.get(key), str) or not formats.is_name(named[key]):
            raise Malformed(f"the event's data has no valid {key}")
    return Ref(api, named["namespace"] if api.namespaced else "", named["name"])
