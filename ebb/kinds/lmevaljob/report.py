"""Asks the driver how the evaluation stands."""

from dataclasses import replace
from datetime import datetime, timedelta

from ebb.core import diagnosis, migration, objects, remedies
from ebb.core.errors import Unreachable
from ebb.core.objects import Obj, dig
from ebb.core.states import JobState, Phase
from ebb.core.writes import Write
from ebb.kinds.base import DriverUnreachable, Report
from ebb.kinds.lmevaljob import pod_status, policy
from ebb.kinds.shared import masking
from ebb.kinds.view import View
from ebb.records import storing
from ebb.records.answers import Answer
from ebb.records.driver_client import MAIN, Line
from ebb.records.journal import Journal
from ebb.records.only_copy import OnlyCopy

PATIENCE = timedelta(minutes=10)  # for a driver that does not answer a cancel or a shutdown
START_UP = timedelta(seconds=30)
_QUOTA_LAG = timedelta(seconds=30)  # for the garbage collector, and then the quota's controller
_MADE_ROOM = "madeRoom"  # in the ledger's notes: when


def report(view: View, pod: Obj) -> Report | None:
    line = Line(pod, view.ask)
    try:
        answer = pod_status.masked(view, pod, line.status())
    except Unreachable as error:
        return _silence(view, pod, error)
    if answer.succeeded:
        return _outcome(view, line, _with_remark(answer)) if answer.results else _without_results(view)
    try:
        stored = Journal(view.job, view.snapshot).store([(line, answer)])
    except Unreachable as error:
        return _silence(view, pod, error)
    if not stored.is_whole:
        return Report(view.stored, stored.writes, is_partial=True)
    answer = _with_remark(answer, stored.obstacle)
    if not answer.is_outcome:
        return Report(_progress(view, pod, answer), stored.writes)
    # Before the outcome, since the driver is shut down after that.
    if pending := view.snapshot.pending(stored.writes):
        return Report(view.stored, pending, is_partial=True)
    return _outcome(view, line, answer)


def _with_remark(answer: Answer, obstacle: str = "") -> Answer:
    remarks = (
        answer.journal.remark if answer.journal else "",
        obstacle and f"the job cannot resume: {obstacle}",
    )
    return replace(answer, message="\n".join(filter(None, (answer.message, *remarks))))


def _outcome(view: View, line: Line, answer: Answer) -> Report:
    pod = line.pod
    claim, image = pod_status.outputs_claim(pod), policy.tools_image(view.settings)
    mask = masking.for_files(view, pod)
    try:
        if answer.succeeded and (writes := _make_room(view)):
            return Report(view.stored, writes, is_partial=True)
        kept = storing.keep(view.job, view.ledger.run, view.snapshot, line, answer, claim, image, mask)
    except Unreachable as error:
        waiting = JobState(Phase.RUNNING, message=f"the results are not stored yet: {error}")
        raise DriverUnreachable(error, Report(waiting)) from None
    message = pod_status.with_denials(answer.message, pod) + kept.remark
    details = {"results": kept.results, "progressBars": answer.bars}
    if answer.succeeded:
        state = JobState(Phase.SUCCEEDED, "Succeeded", message, details=details)
    else:
        cause = answer.cause or "ContainerFailed"
        state = JobState(Phase.FAILED, cause, message, remedies.remedy(cause), details=details)
    return Report(state, kept.writes, OnlyCopy().notes() if kept.only_in_pod else {})


def _make_room(view: View) -> list[Write]:
    """The journal may hold the quota that the results need. Raises Unreachable while that is returned."""
    if not any(diagnosis.is_over_quota(str(refusal)) for refusal in view.snapshot.refusals.values()):
        return []
    if writes := Journal(view.job, view.snapshot).discard():
        notes = view.ledger.notes | {_MADE_ROOM: objects.timestamp(view.now)}
        return [replace(view.ledger, notes=notes).store(view.job), *writes]
    if str(view.ledger.notes.get(_MADE_ROOM, "")) > objects.timestamp(view.now - _QUOTA_LAG):
        raise Unreachable("the journal was deleted to make room under a ResourceQuota")
    return []


def _progress(view: View, pod: Obj, answer: Answer) -> JobState:
    details = {"progressBars": answer.bars}
    message = pod_status.with_denials(answer.message, pod)
    if trouble := diagnosis.pod_trouble(pod, ignore=[MAIN]):
        beside = masking.with_output(view, trouble).state(Phase.RUNNING)
        return JobState(Phase.RUNNING, beside.reason, f"{message}\n{beside.message}", "", True, details)
    return JobState(Phase.RUNNING, message=message, details=details)


def _without_results(view: View) -> Report:
    """Upstream's driver reports success before it has read the results, and also when there are none."""
    since = str(migration.evaluation_notes(view.job).get("awaitingResults") or objects.timestamp(view.now))
    if since > objects.timestamp(view.now - START_UP):
        waiting = JobState(Phase.RUNNING, message="waiting for the driver to read the results")
        return Report(waiting, notes={"awaitingResults": since})
    return Report(JobState(Phase.FAILED, "NoResults", "the program ended well, but wrote no result file"))


def _silence(view: View, pod: Obj, error: Unreachable) -> Report | None:
    started = time_or(dig(pod_status.main_status(pod), "state", "running", "startedAt"), view.now)
    changed = time_or(dig(objects.condition(pod, "ContainersReady"), "lastTransitionTime"), started)
    was_ready = changed > started or view.status.get("state") == "Running"
    has_outcome = was_ready and not pod_status.main_status(pod).get("ready")  # by its probe
    message = f"the driver in pod {view.name} does not answer: {error}"
    if has_outcome:
        message += f". It may hold results, so a suspension waits for it, or until pod {view.name} is deleted"
    remedy = "Check the pod's node, and that `ebb doctor` finds the right to exec. Ebb keeps asking."
    state = JobState(Phase.RUNNING, "DriverUnreachable", message, remedy, trouble=True)
    report = Report(state) if view.now - started >= START_UP else None
    if has_outcome and not (view.is_cancelled and view.now - changed >= PATIENCE):
        raise DriverUnreachable(error, report)
    return report


def time_or(text: str | None, default: datetime) -> datetime:
    return objects.parse_time(text) if text else default
