"""Upstream's conditions, whose reasons begin with the kind's name, and its counts of replicas."""

from collections import Counter
from collections.abc import Callable, Iterable

from ebb.core import diagnosis, objects
from ebb.core.objects import Obj, dig
from ebb.core.states import JobState, Phase
from ebb.core.writes import Event
from ebb.kinds.shared.kubeflow import run_policy
from ebb.kinds.view import View

RESTARTING = "Restarting"
_WAITS = (Phase.QUEUED, Phase.WAITING)  # each is a condition of Ebb's own, present only while it holds
_MESSAGE_LIMIT = 4096


class _Conditions:
    """The latest change comes last, as upstream has it: clients read the job's state from there."""

    def __init__(self, view: View) -> None:
        self.by_type: dict[str, Obj] = {entry["type"]: entry for entry in view.status.get("conditions") or []}
        self.now = objects.timestamp(view.now)

    def set(self, type_: str, holds: bool, reason: str, message: str) -> None:
        old = self.by_type.get(type_, {})
        new = {"type": type_, "status": str(holds), "reason": reason}
        is_same_state = new.items() <= old.items()
        new["message"] = objects.clip(message, _MESSAGE_LIMIT)
        if new.items() <= old.items():
            return
        if not is_same_state:
            self.by_type.pop(type_, None)
        since = old.get("lastTransitionTime") if old.get("status") == new["status"] else None
        self.by_type[type_] = new | {"lastUpdateTime": self.now, "lastTransitionTime": since or self.now}


def reason(view: View, word: str) -> str:
    return view.kind.api.kind + word


def _subject(view: View) -> str:
    return f"{view.kind.api.kind} {view.namespace}/{view.name}"


def running(view: View) -> JobState:
    return JobState(Phase.RUNNING, reason(view, "Running"), f"{_subject(view)} is running")


def succeeded(view: View, at: str | None) -> JobState:
    message = f"{_subject(view)} succeeded"
    return JobState(Phase.SUCCEEDED, reason(view, "Succeeded"), message, details={"completionTime": at})


def render(view: View, state: JobState, replicas: Obj) -> Obj:
    if state.phase is Phase.NEW:
        return {}
    now = objects.timestamp(view.now)
    started = view.status.get("startTime")
    if state.phase.is_underway:
        started = run_policy.start_time(view) or started or now
    ended = view.status.get("completionTime") or state.details.get("completionTime") or now
    fields = {
        "conditions": _conditions(view, state),
        "replicaStatuses": replicas,
        "startTime": started or (view.ledger.since or None if state.phase.is_final else None),
        "completionTime": ended if state.phase.is_final else None,
    }
    return {key: value for key, value in fields.items() if value is not None}


def _conditions(view: View, state: JobState) -> list[Obj]:
    conditions, phase = _Conditions(view), state.phase
    subject = _subject(view)
    message = state.message or f"{subject} is {phase.value.lower()}"
    if "Created" not in conditions.by_type:
        conditions.set("Created", True, reason(view, "Created"), f"{subject} is created")
    is_restarting = state.reason == reason(view, RESTARTING)
    for type_ in (*_WAITS, "Running" if is_restarting else RESTARTING):
        if type_ is not phase:
            conditions.by_type.pop(type_, None)

    if phase in (Phase.SUSPENDED, Phase.QUEUED):
        conditions.set("Suspended", True, reason(view, "Suspended"), message)
        conditions.set("Running", False, reason(view, "Suspended"), f"{subject} is suspended")
    elif objects.is_true(view.job, "Suspended"):
        conditions.set("Suspended", False, reason(view, "Resumed"), f"{subject} is no longer suspended")

    if phase in _WAITS:
        if objects.is_true(view.job, "Running") and phase is Phase.WAITING:
            conditions.set("Running", False, state.reason or phase.value, message)
        conditions.set(phase.value, True, state.reason or phase.value, message)
    elif is_restarting:
        conditions.set(RESTARTING, True, state.reason, message)
    elif phase is Phase.RUNNING:
        conditions.set("Running", True, reason(view, "Running"), message)
    elif phase is Phase.STARTING and (state.trouble or "Running" in conditions.by_type):
        conditions.set("Running", False, state.reason or reason(view, "Starting"), message)
    elif phase.is_final:
        _conclude(view, conditions, state, message)
    return list(conditions.by_type.values())


def _conclude(view: View, conditions: _Conditions, state: JobState, message: str) -> None:
    if "Running" in conditions.by_type:
        conditions.by_type["Running"] = conditions.by_type["Running"] | {"status": "False"}
    else:
        conditions.set("Running", False, reason(view, "Running"), "the job has ended")
    if state.phase is Phase.SUCCEEDED:
        conditions.set("Succeeded", True, reason(view, "Succeeded"), message)
    else:
        word = reason(view, state.phase.value)
        conditions.set(
            "Failed", True, word if state.phase is Phase.CANCELLED else state.reason or word, message
        )


def tally(pods: Iterable[Obj], phase: Callable[[Obj], str] = diagnosis.phase) -> dict[str, int]:
    phases = Counter(map(phase, pods))
    counts = {"active": phases["Running"], "succeeded": phases["Succeeded"], "failed": phases["Failed"]}
    return {key: count for key, count in counts.items() if count}


def stored(job: Obj) -> JobState:
    def state(phase: Phase, type_: str) -> JobState:
        condition = objects.condition(job, type_) or {}
        return JobState(phase, condition.get("reason", ""), condition.get("message", ""))

    if objects.is_true(job, "Succeeded"):
        return state(Phase.SUCCEEDED, "Succeeded")
    if objects.is_true(job, "Failed"):
        was_cancelled = dig(objects.condition(job, "Failed"), "reason") == f"{job['kind']}Cancelled"
        return state(Phase.CANCELLED if was_cancelled else Phase.FAILED, "Failed")
    for phase in (*_WAITS, Phase.SUSPENDED, Phase.RUNNING):
        if objects.is_true(job, phase.value):
            return state(phase, phase.value)
    for type_ in (RESTARTING, "Running"):
        if objects.condition(job, type_):
            return state(Phase.STARTING, type_)
    has_started = dig(job, "status", "startTime")
    return JobState(Phase.STARTING, f"{job['kind']}Starting") if has_started else JobState(Phase.NEW)


def events(view: View, state: JobState) -> list[Event]:
    """An Event for each condition that has come true, under upstream's reasons, and one for trouble."""
    occasion = f"{view.ledger.run}/{view.ledger.starts}"
    found = []
    for new in render(view, state, {}).get("conditions", []):
        old = objects.condition(view.job, new["type"]) or {}
        is_transition = (old.get("status"), old.get("reason")) != (new["status"], new.get("reason"))
        if is_transition and (new["status"] == "True" or new.get("reason") == reason(view, "Resumed")):
            warning = new["type"] == "Failed" and state.phase is Phase.FAILED
            found.append(Event(view.job, new["reason"], new["message"], warning, occasion))
    if state.trouble and not state.phase.is_final:
        found = [event for event in found if event.reason != state.reason]
        found.append(Event(view.job, state.reason, state.message, True, occasion))
    return found
