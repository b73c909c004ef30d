"""Starts a job that may run, mirrors its work into status, and keeps its timer."""

from dataclasses import replace
from datetime import datetime

from ebb import kinds
from ebb.core import objects
from ebb.core.errors import Blocked, Invalid
from ebb.core.snapshot import Snapshot
from ebb.core.states import JobState, Phase
from ebb.core.well_known import RECONCILE
from ebb.core.writes import Delete, Patch, Wake, Write
from ebb.kinds.shared import volumes
from ebb.kinds.view import View
from ebb.lifecycle import children, obstacles, runs, status, timers
from ebb.lifecycle.situation import Situation, Step, assess
from ebb.runtime.hint import Hint

from . import start


def decide(snapshot: Snapshot, hint: Hint) -> list[Write]:
    view = runs.view_of(snapshot, hint.ref)
    cleanup = _strip_finalizer(snapshot, hint) or timers.drop_if_stale(snapshot, hint.ref, view, hint.timer)
    if cleanup or view is None:
        return cleanup
    writes = _act(view, hint)
    if (full := obstacles.overflow(view.job, writes)) and not view.stored.phase.is_final:
        return status.publish(view, full.state(view.stored.phase if view.ledger.since else Phase.WAITING))
    return writes


def _act(view: View, hint: Hint) -> list[Write]:
    situation = assess(view)
    match situation.step:
        case Step.OVER | Step.RESET if view.ledger.notes and not view.ledger.settled:
            return status.prepared(view, view.kind.teardown(view).setup)
        case Step.END:
            return status.publish(view, situation.state)
        case Step.HOLD | Step.GO if situation.silent != view.ledger.silent:
            return [replace(view.ledger, silent=situation.silent).store(view.job)]
        case Step.HOLD:
            return _early_children(view, situation) or _timer(
                view, hint, False, situation.retry, situation.due
            )
        case Step.GO:
            return _advance(view, situation, hint)
        case Step.PRUNE | Step.STOP:  # a start that got no further than its revision has woken nobody
            return runs.save_recovered(view)
    return []


def _strip_finalizer(snapshot: Snapshot, hint: Hint) -> list[Write]:
    abandoned = kinds.ABANDONED_FINALIZERS.get(hint.ref.api)
    obj = snapshot.get(hint.ref) if abandoned else None
    finalizers = objects.dig(obj, "metadata", "finalizers", default=[])
    if obj is None or abandoned not in finalizers:
        return []
    return [Patch(obj, {"metadata": {"finalizers": [name for name in finalizers if name != abandoned]}})]


def _early_children(view: View, situation: Situation) -> list[Write]:
    try:
        return start.early_children(view) if situation.valid else []
    except (Blocked, Invalid):
        return []  # it holds nothing up yet; it is met again, and reported, when the job may run


def _advance(view: View, situation: Situation, hint: Hint) -> list[Write]:
    state, seen, retry, due = situation.state, situation.observation, False, situation.due
    try:
        if writes := start.next_writes(view, situation):
            return writes
    except start.BackingOff as wait:
        due = wait.until
    except start.StillTerminating as wait:
        if not (view.ledger.since or state.trouble):
            state = replace(JobState.of(wait), trouble=False)
    except (Blocked, Invalid) as error:
        state, retry = _with_error(view, state, error), True
    if state.phase.is_final:
        return status.publish(view, state)
    if state.phase.is_underway and not (retry or situation.disruptions or state.reason == "NodeUnreachable"):
        # It comes before other troubles: the peers of a pod that cannot start tend to crash.
        trouble, retry = volumes.watch(view)
        state = replace(trouble.state(state.phase), details=state.details) if trouble else state
    polled = bool(seen and seen.report)
    writes = [] if polled else status.publish(view, state)
    return writes or _timer(view, hint, polled, retry, due)


def _timer(view: View, hint: Hint, poll: bool, retry: bool, due: datetime | None) -> list[Write]:
    if hint.job and not (hint.job.get("status") or poll or retry or due):
        return []  # a new job has none. If the event is an old one, the timer goes at its next tick
    writes = view.snapshot.pending(timers.keep(view, poll=poll, retry=retry, due=due))
    # A slow pass may delete the timer that a later one counts on, and no event would tell.
    return [*writes, *(Wake(view.ref, RECONCILE) for write in writes if isinstance(write, Delete))]


def _with_error(view: View, observed: JobState, error: Blocked | Invalid) -> JobState:
    """A job under way goes on in spite of a bad edit or a missing reference, and says what is wrong."""
    state = JobState.of(error)
    if not view.ledger.since:
        return state
    is_fatal = isinstance(error, Invalid) and error.reason == children.REFUSED
    phase = state.phase if is_fatal else observed.phase
    return replace(state, phase=phase, trouble=True, details=observed.details)
