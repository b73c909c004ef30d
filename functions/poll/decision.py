"""Asks a running job's driver, and stores what it says."""

from ebb.core.errors import Unreachable
from ebb.core.snapshot import Snapshot
from ebb.core.well_known import RECONCILE
from ebb.core.writes import Wake, Write
from ebb.kinds.base import DriverUnreachable
from ebb.kinds.view import View
from ebb.lifecycle import attempts, resuming, runs, shards, status, timers
from ebb.lifecycle.situation import Situation, Step, assess
from ebb.runtime.hint import Hint


def decide(snapshot: Snapshot, hint: Hint) -> list[Write]:
    view = runs.view_of(snapshot, hint.ref)
    stale = timers.drop_if_stale(snapshot, hint.ref, view, hint.timer)
    if stale or view is None:
        return stale
    situation = assess(view, checks=False)
    seen = situation.observation
    # `reconcile` gets no such tick, and passes on a pod's event unread.
    moved_on: list[Write] = [Wake(hint.ref, RECONCILE)] if hint.timer or hint.pod else []
    if situation.step is Step.OVER:  # a slow invocation may have begun a journal since
        return resuming.cleared(view) or moved_on
    if situation.step is not Step.GO or seen is None or not seen.report:
        return moved_on
    if moved_on and not snapshot.is_done(moved_on[0]) and _needs_reconcile(view, situation):
        return moved_on
    try:
        report = seen.report()
    except Unreachable as error:
        if not hint.timer:
            raise
        # The next tick asks again; the Broker's retries would only pile up.
        report = error.report if isinstance(error, DriverUnreachable) else None
    writes = status.publish_report(view, report) if report else []
    # Nothing else shows that a back-off is over, or that a ResourceQuota has room for another shard.
    can_start = seen.waiting and shards.room(view, situation.admission) and not attempts.back_off(view)
    return [*moved_on, *writes] if can_start else writes


def _needs_reconcile(view: View, situation: Situation) -> bool:
    return situation.silent != view.ledger.silent or not timers.polls_in_time(view, situation.due)
