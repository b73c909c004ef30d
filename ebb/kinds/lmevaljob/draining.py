"""A driver that is told to stop stays until its last answers are stored."""

from datetime import datetime, timedelta

from ebb.core import concurrently, diagnosis, objects
from ebb.core.errors import Unreachable
from ebb.core.objects import Obj, dig
from ebb.core.states import Phase
from ebb.core.writes import Exec, Write
from ebb.kinds.lmevaljob import pod_status
from ebb.kinds.view import View
from ebb.records import driver_client
from ebb.records.answers import Answer
from ebb.records.driver_client import MAIN, Line
from ebb.records.journal import Journal

_CLOCK_SKEW = timedelta(seconds=5)


def drain(view: View) -> list[Write]:
    """A pod whose driver cannot be reached holds nothing up: it ends with its grace period."""
    phase = Phase.NEW if view.ledger.resetting else view.stored.phase
    keeping = [pod for pod in view.all_work if _keeps_journal(pod) and not view.refusal(pod)]
    leaving = [pod for pod in keeping if objects.is_terminating(pod) and _has_time(view, pod)]
    if not view.ledger.journal or phase is Phase.SUCCEEDED:
        return list(map(shutdown, leaving))
    # After a time-out the program runs on, until its driver is shut down.
    staying = [pod for pod in keeping if phase is Phase.FAILED and not objects.is_terminating(pod)]
    lines = [Line(pod, view.ask) for pod in (*leaving, *staying)]
    answers = zip(lines, concurrently.each(_ask, lines), strict=True)
    said = [(line, answer) for line, answer in answers if answer]
    try:
        progress = Journal(view.job, view.snapshot).store(said)
    except Unreachable:
        return []
    # A driver with an outcome would wait out its grace period for a function to collect that.
    ended = [line.pod for line, answer in said if answer.is_outcome]
    unwanted = [pod for pod in leaving if pod in ended and objects.uid(pod) in view.ledger.retired]
    dismissed = (leaving if progress.obstacle else unwanted) if progress.is_whole else []
    return [*progress.writes, *map(shutdown, dismissed)]


def due(view: View) -> datetime | None:
    """A finished job keeps its timer while a driver may wait, in case an exec fails or an event is lost."""
    leaving = (pod for pod in view.all_work if objects.is_terminating(pod) and _keeps_journal(pod))
    return view.now if any(_has_time(view, pod) for pod in leaving) else None


def dismiss(pod: Obj) -> list[Write]:
    return [shutdown(pod)] if _keeps_journal(pod) and objects.is_terminating(pod) else []


def shutdown(pod: Obj) -> Exec:
    return Exec(pod, MAIN, driver_client.command(pod, "--shutdown"))


def _keeps_journal(pod: Obj) -> bool:
    containers = dig(pod, "spec", "containers", default=[])
    is_told = any(c["name"] == MAIN and "--journal" in c.get("command", []) for c in containers)
    return is_told and pod_status.is_driver_up(pod)


def _has_time(view: View, pod: Obj) -> bool:
    """On a silent node each exec would only run into its deadline."""
    is_early = view.now <= objects.parse_time(pod["metadata"]["deletionTimestamp"]) + _CLOCK_SKEW
    return is_early and not diagnosis.unreachable_node(pod, view.now)


def _ask(line: Line) -> Answer | None:
    try:
        return line.status()
    except Unreachable:
        return None
