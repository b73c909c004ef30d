"""Reports why a job that may not run is held, or refused. A job that may run is left to reconcile."""

from ebb.core import objects
from ebb.core.snapshot import Snapshot
from ebb.core.writes import Write
from ebb.lifecycle import after, restores, runs, status
from ebb.lifecycle.queueing import standstill
from ebb.lifecycle.situation import Step, assess
from ebb.runtime.hint import Hint

from . import workload, workload_abandoned


def decide(snapshot: Snapshot, hint: Hint) -> list[Write]:
    view = runs.view_of(snapshot, hint.ref)
    if view is None or objects.is_terminating(view.job):
        return workload_abandoned.abandoned(snapshot, hint.ref)
    if hint.uid not in ("", view.uid) and (writes := workload_abandoned.abandoned(snapshot, hint.ref)):
        return writes
    situation = assess(view)
    if writes := snapshot.pending(workload.decide(view, situation)):
        return writes
    if situation.step is not Step.HOLD:
        return []
    enlisting = after.enlist(view) if situation.state.reason == after.WAITING else []
    publishing = status.publish(view, situation.state)
    return enlisting or (
        [*restores.notice(view), *publishing] if publishing else standstill.note(view, situation.state)
    )
