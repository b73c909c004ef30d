"""The one way in which a job's status is written, with the Events and CloudEvents that go with it."""

from collections.abc import Sequence
from dataclasses import replace

from ebb.core import events, objects
from ebb.core.states import JobState, Phase
from ebb.core.writes import Announce, Confirm, Create, Event, SetStatus, Write
from ebb.kinds.base import Report
from ebb.kinds.view import View
from ebb.lifecycle import attempts, children, recording, runs

_MESSAGE_LIMIT = 8192
_EVENT_NAMES = {
    Phase.QUEUED: "queued",
    Phase.STARTING: "started",
    Phase.RUNNING: "started",
    Phase.SUSPENDED: "suspended",
    Phase.SUCCEEDED: "succeeded",
    Phase.FAILED: "failed",
    Phase.CANCELLED: "cancelled",
}


def publish(view: View, state: JobState, keep: Sequence[Write] = ()) -> list[Write]:
    # The ledger must know by the time of the outcome what caused it, and whether an edit is to run next.
    cause = (state.cause or state.reason) if state.phase is Phase.FAILED else ""
    if state.phase.is_final and (noting := runs.record(view, replace(view.ledger, cause=cause))):
        return noting
    state = replace(state, message=objects.clip(_with_attempt(view, state), _MESSAGE_LIMIT))
    status = objects.without_nulls(view.kind.status(view, state))
    is_trouble = state.trouble and not state.phase.is_final
    warnings = view.kind.events(view, state) if is_trouble else []
    if status == view.status:
        return missing_events(view, warnings)
    writes: list[Write] = [SetStatus(view.job, status), *warnings]
    before, now = view.kind.stored(view.job), view.kind.stored(view.job | {"status": status})
    occasion = objects.version(view.job)  # only one writer gets past this version
    if not is_trouble and (before.phase, before.reason) != (now.phase, now.reason):
        writes += [replace(event, occasion=occasion) for event in view.kind.events(view, state)]
    is_transition = _EVENT_NAMES.get(now.phase) not in (None, _EVENT_NAMES.get(before.phase))
    if is_transition and state.phase in _EVENT_NAMES and not state.phase.is_final:
        writes.append(announcement(view, state, occasion))  # shutdown posts the final ones, with care
    if now.phase.is_final and not before.phase.is_final:
        # At once: the job may be deleted before shutdown wakes.
        writes += recording.with_outcome(view, status, keep)
    return writes


def _with_attempt(view: View, state: JobState) -> str:
    """Some kinds carry their message over, so it may say so already."""
    remark = attempts.remark(view.ledger) if state.phase.is_underway else ""
    return state.message if remark in state.message else "; ".join(filter(None, (state.message, remark)))


def publish_report(view: View, report: Report) -> list[Write]:
    """What the driver handed over is stored first: after a final status the pod is deleted."""
    keep = prepared(view, report.keep)
    if report.is_partial:
        return keep
    if (ledger := runs.noted(view.ledger, report)) != view.ledger:
        return [*keep, ledger.store(view.job)]
    return [*keep, *publish(view, report.state, keep)]


def prepared(view: View, asked: Sequence[Write]) -> list[Write]:
    """Those of a kind's writes that are still needed, with new objects made the job's children."""
    writes: list[Write] = []
    for write in asked:
        if isinstance(write, Create):
            writes += children.ensure_support(view, [children.stamp(view, write.obj)])
        elif not view.snapshot.is_done(write):
            writes.append(write)
    # The pod that was read might be a later run's, of the same name.
    return [Confirm(view.job), *writes] if writes else []


def missing_events(view: View, said: list[Event]) -> list[Write]:
    """The Events that do not exist yet, so that a lasting problem costs no write."""
    return [
        event
        for event in said
        if not view.snapshot.is_done(event) and view.snapshot.get(events.ref_of(event)) is None
    ]


def retry_announcement(view: View, state: JobState) -> Announce:
    attempt = view.ledger.attempt + 1
    made = announcement(view, state, str(attempt), "retrying")
    return replace(made, data=made.data | {"cause": state.cause, "attempt": attempt}, certain=True)


def announcement(view: View, state: JobState, occasion: str = "", name: str = "") -> Announce:
    name, run = name or _EVENT_NAMES[state.phase], view.ledger.run
    data = view.ref.as_data() | {
        "uid": view.uid,
        "run": run,
        "attempt": view.ledger.starts + view.ledger.restarts,
        "outdated": runs.is_outdated(view) or runs.will_rerun(view),
        "state": state.phase.value,
        "reason": state.reason,
        "message": objects.clip(state.message, 1024),
    }
    if state.phase is Phase.FAILED:
        data["cause"] = state.cause
    event_id = "-".join(filter(None, (view.uid, str(run), name, occasion)))
    return Announce(f"dev.ebb.job.{name}", event_id, view.ref, data, certain=state.phase.is_final)
