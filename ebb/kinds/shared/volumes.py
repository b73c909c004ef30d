"""A pod that its node cannot set up. Only Events say so, and nothing watches those."""

from collections.abc import Iterable
from datetime import timedelta

from ebb.core import apis, diagnosis, objects, well_known
from ebb.core.diagnosis import Trouble
from ebb.core.objects import Obj, dig
from ebb.kinds.shared.pods import events_of_first
from ebb.kinds.view import View

_PROBLEMS = {
    "FailedMount": "cannot mount a volume",
    "FailedAttachVolume": "cannot attach a volume",
    "FailedCreatePodSandBox": "cannot be set up on its node",
}
_PROGRESS = ("Pulling", "Pulled", "Created")  # these come after the volumes and the sandbox
_ALWAYS_THERE = {"emptyDir", "downwardAPI", "serviceAccountToken"}
_USUAL, _SLOW = timedelta(seconds=10), timedelta(minutes=5)
_REPEAT = timedelta(minutes=3)  # the kubelet tries a mount again within about two


def is_being_set_up(pod: Obj) -> bool:
    states = (status.get("state", {}) for status in diagnosis.container_statuses(pod))
    is_placed = diagnosis.phase(pod) == "Pending" and bool(dig(pod, "spec", "nodeName"))
    is_waiting = is_placed and all("waiting" in state for state in states)
    return is_waiting and not (
        objects.is_terminating(pod) or objects.is_true(pod, "PodReadyToStartContainers")
    )


def watch(view: View) -> tuple[Trouble | None, bool]:
    """The trouble, and whether to look again. Pods with only Ebb's own volumes are left to the sweep."""
    placed = list(filter(is_being_set_up, view.pods))
    at_risk = any(not _is_own(view, v) for pod in placed for v in pod["spec"].get("volumes", []))
    since = objects.timestamp(view.now - (_USUAL if at_risk else _SLOW))
    late = [
        p
        for p in placed
        if dig(p, "status", "startTime", default=p["metadata"]["creationTimestamp"]) <= since
    ]
    found = trouble(view, late)
    return found, at_risk or found is not None


def _is_own(view: View, source: Obj) -> bool:
    """`source` is a volume, or a part of a projected one."""
    if "projected" in source:
        return all(_is_own(view, part) for part in dig(source, "projected", "sources", default=[]))
    for key, api in (("configMap", apis.CONFIG_MAP), ("secret", apis.SECRET)):
        if named := source.get(key):
            name = named.get("name") or named.get("secretName")
            if named.get("optional") or name == "kube-root-ca.crt":
                return True
            return bool(name) and well_known.KIND in objects.labels(view.get(api, name) or {})
    return bool(source.keys() & _ALWAYS_THERE)


def trouble(view: View, pods: Iterable[Obj]) -> Trouble | None:
    """An Event outlives its cause, so it counts only while nothing newer has happened to its pod."""
    waiting = list(filter(is_being_set_up, pods))
    names = {objects.uid(pod): objects.name(pod) for pod in waiting}
    events = events_of_first(view, waiting)
    stuck = names.keys() - {dig(e, "involvedObject", "uid") for e in events if e.get("reason") in _PROGRESS}
    said = [e for e in events if e.get("reason") in _PROBLEMS and dig(e, "involvedObject", "uid") in stuck]
    if not said:
        return None
    # Keeping to the first of those that are still repeated holds the message still.
    recent = objects.timestamp(objects.parse_time(max(map(last_seen, said))) - _REPEAT)
    event = min((e for e in said if last_seen(e) >= recent), key=objects.name)
    problem = f"pod {names[event['involvedObject']['uid']]} {_PROBLEMS[event['reason']]}"
    return Trouble(event["reason"], f"{problem}: {event.get('message', '')}")


def last_seen(event: Obj) -> str:
    return str(event.get("lastTimestamp") or event["metadata"]["creationTimestamp"])
