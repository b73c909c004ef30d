"""What becomes of a finished evaluation's pod and status."""

from datetime import datetime

from ebb.core import objects, work
from ebb.core.errors import Blocked
from ebb.core.objects import Obj, dig
from ebb.core.states import Phase
from ebb.core.writes import SetStatus, Write
from ebb.kinds.base import Teardown
from ebb.kinds.lmevaljob import (
    draining,
    moving,
    pod_status,
)
from ebb.kinds.lmevaljob.report import PATIENCE, time_or
from ebb.kinds.lmevaljob.transfers import UPLOADER
from ebb.kinds.shared import sidecars
from ebb.kinds.view import View
from ebb.records.driver_client import MAIN
from ebb.records.journal import Journal
from ebb.records.only_copy import OnlyCopy

_OWN = (MAIN, UPLOADER)


def teardown(view: View) -> Teardown:
    if move := moving.next_step(view):
        return move
    writes: list[Write] = []
    if not view.status.get("completeTime"):  # upstream's operator left off here
        writes.append(SetStatus(view.job, view.status | {"completeTime": objects.timestamp(view.now)}))
    if view.stored.phase is Phase.SUCCEEDED:
        writes += Journal(view.job, view.snapshot).discard() if view.ledger.journal else []
        writes += [
            event for pod in view.work for event in sidecars.warning(view, sidecars.failure(pod, _OWN))
        ]
    endings = [_end(view, pod) for pod in view.work if not work.has_ended(pod)]
    discard = [pod for each in endings for pod in each.discard]
    return Teardown(
        discard, [*writes, *(write for each in endings for write in each.writes)], draining.due(view)
    )


def _end(view: View, pod: Obj) -> Teardown:
    driver_up = pod_status.is_driver_up(pod)
    main_ended = dig(pod_status.main_status(pod), "state", "terminated") is not None
    if view.status.get("reason") == "Cancelled" or not (driver_up or main_ended):
        return Teardown(discard=[pod])
    if not driver_up:
        return Teardown(writes=sidecars.stop(view, pod, _OWN))
    if view.refusal(pod) and view.now - _completed(view) > PATIENCE:
        return Teardown(discard=[pod])
    return Teardown(writes=[*sidecars.stop(view, pod, _OWN), draining.shutdown(pod)])


def archive(view: View) -> list[Obj]:
    if moving.next_step(view) and (copy := OnlyCopy.of(view.job)):
        cause = copy.warning(view.job) or "the last run's files are being put away"
        raise Blocked("ResultsHeld", f"the new run waits: {cause}", copy.remedy(view.job))
    return []


def _completed(view: View) -> datetime:
    return time_or(view.status.get("completeTime"), view.now)
