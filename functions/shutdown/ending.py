"""What follows an outcome: the clean-up, and on request the way back to a new run."""

from dataclasses import replace

from ebb.core import objects, well_known, work
from ebb.core.errors import Blocked
from ebb.core.ledger import Ledger
from ebb.core.states import JobState, Phase
from ebb.core.writes import Confirm, Patch, Write, target
from ebb.kinds.view import View
from ebb.lifecycle import (
    after,
    children,
    expiry,
    inputs,
    recording,
    resuming,
    revisions,
    runs,
    status,
    timers,
)


def finish(view: View, outcome: JobState) -> list[Write]:
    snapshot = view.snapshot
    if writes := recording.next_writes(view):
        return writes
    ledger = view.ledger if view.ledger.announced else inputs.rechecked(view, view.ledger)
    ledger = replace(ledger, ended=ledger.ended or expiry.end_time(view))
    ledger = replace(ledger, recorded=ledger.run) if recording.is_complete(view) else ledger
    teardown = view.kind.teardown(view)
    unwanted = [*teardown.discard, *filter(work.is_inert, view.work)]
    if to_delete := [obj for obj in unwanted if not objects.is_terminating(obj)]:
        return runs.record(view, runs.retire(view, to_delete))
    pending = snapshot.pending(teardown.writes)
    if ledger.spec and not ledger.announced and any(target(write) == view.ref for write in pending):
        return [
            *_announce(view, outcome),
            *runs.record(view, replace(ledger, announced=True)),
        ]  # before it goes
    if untried := [write for write in pending if not snapshot.refusal_of(write)]:
        return [Confirm(view.job), *untried]  # or these might be meant for a later run's children
    if not ledger.spec:
        ledger = replace(
            ledger, starts=1, announced=True
        )  # it ended under another operator: nothing to announce
    announcements = [] if ledger.announced else _announce(view, outcome)
    if pending and not ledger.settled:
        # The timer stays, and asking again for what was refused has the event sent again.
        return [*announcements, *runs.record(view, replace(ledger, announced=True)), *pending]
    settled = 0 if teardown.due else runs.generation(view)
    timer = snapshot.pending(timers.keep(view, due=teardown.due))
    noting = runs.record(view, replace(ledger, announced=True, settled=settled))
    # A job that never started has no revision yet, and its correction may wipe the annotations.
    kept = revisions.keep(view, ledger) if noting and not ledger.starts else []
    return [*timer, *announcements, *kept, *noting] or expiry.next_writes(view)


def reset(view: View, fresh: JobState) -> list[Write]:
    """Annotations and status cannot change in one write: mark the reset, wipe the status, lift the mark."""
    if view.ledger.resetting:
        if writes := resuming.cleared(view):
            return writes
        ledger = runs.current(view, replace(view.ledger, resetting=False))
        return revisions.keep(view, ledger) + (status.publish(view, fresh) or runs.record(view, ledger))
    try:
        archive = [children.stamp(view, obj) for obj in view.kind.archive(view)]
    except Blocked:  # the last run's teardown has to end first
        teardown = view.kind.teardown(view)
        if writes := status.prepared(view, teardown.writes) or timers.keep(view, due=teardown.due):
            return writes
        raise
    if writes := recording.next_writes(view) or children.ensure_support(view, archive):
        return writes
    recording.require_results_kept(view)
    previous, outcome = view.ledger, view.stored
    is_unannounced = outcome.phase.is_final and previous.spec and not previous.announced
    retired = runs.retire(view, view.work).retired
    recorded = previous.run if recording.is_complete(view) else previous.recorded
    rerun = runs.current(view, previous).rerun
    ledger = Ledger(
        run=previous.run + 1, retired=retired, rerun=rerun, origins=previous.origins, resetting=True
    )
    ledger = runs.with_spec(view, replace(ledger, journal=resuming.carried(view), recorded=recorded))
    annotations: dict[str, str | None] = dict(ledger.annotations(view.job))
    if outcome.phase is Phase.CANCELLED:
        annotations[well_known.CANCEL] = None
    return [
        *(_announce(view, outcome) if is_unannounced else []),
        *timers.keep(view),
        Patch(view.job, {"metadata": {"annotations": annotations}}),
    ]


def _announce(view: View, outcome: JobState) -> list[Write]:
    forgetting = [write for write in after.forget(view) if not view.snapshot.refusal_of(write)]
    return [*forgetting, status.announcement(view, outcome), *after.wake_waiters(view)]
