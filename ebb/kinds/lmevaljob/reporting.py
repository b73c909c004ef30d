"""Asking the driver how the evaluation stands, and letting it go once the outcome is stored."""

from datetime import datetime, timedelta

from ebb import diagnosis, objects, work
from ebb.errors import Unreachable
from ebb.kinds.base import Report, Teardown, Withheld
from ebb.kinds.lmevaljob import observing
from ebb.kinds.lmevaljob.pod import MAIN
from ebb.kinds.lmevaljob.transfers import UPLOADER
from ebb.kinds.view import View
from ebb.objects import Obj, dig
from ebb.results import keeping, records
from ebb.results.answers import Answer
from ebb.results.line import Line
from ebb.standing import Phase, Standing
from ebb.writes import Exec, Patch, SetStatus, Write

PATIENCE = timedelta(minutes=10)  # with a driver that has an outcome and does not hand it over
START_UP = timedelta(seconds=30)
SIDECAR_GRACE = timedelta(seconds=10)
ENDING = "ebb.dev/ending"  # on a pod whose sidecars have been given their deadline
AWAITING_RESULTS = "waiting for the driver to read the results, since "


def report(view: View) -> Report | None:
    pod = next(iter(view.work), None)
    if pod is None or not observing.is_driver_up(pod):
        return None
    line = Line(pod, view.ask)
    try:
        answer = line.status()
    except Unreachable as error:
        return _silence(view, pod, error)
    if answer.succeeded and not answer.results:
        return _without_results(view)
    if not answer.is_outcome:
        return Report(_progress(pod, answer))
    copy = f"claim {claim}" if (claim := observing.outputs_claim(pod)) else answer.published
    kept = keeping.keep(view.job, view.ledger.run, view.snapshot, line, answer, copy)
    message = observing.with_denials(answer.message, pod) + kept.remark
    details = {"results": kept.results, "progressBars": answer.bars}
    if answer.succeeded:
        standing = Standing(Phase.SUCCEEDED, "Succeeded", message, trouble=kept.incomplete, details=details)
    else:
        cause = answer.cause or "ContainerFailed"
        standing = Standing(Phase.FAILED, cause, message, diagnosis.remedy(cause), details=details)
    return Report(standing, kept.writes)


def _progress(pod: Obj, answer: Answer) -> Standing:
    details = {"progressBars": answer.bars}
    message = observing.with_denials(answer.message, pod)
    if trouble := diagnosis.pod_trouble(pod, ignore=[MAIN]):
        beside = trouble.standing(Phase.RUNNING)
        return Standing(Phase.RUNNING, beside.reason, f"{message}\n{beside.message}", "", True, details)
    return Standing(Phase.RUNNING, message=message, details=details)


def _without_results(view: View) -> Report:
    """Upstream's driver reports success before it has read the results, and also when there are none."""
    message = view.status.get("message", "")
    if not message.startswith(AWAITING_RESULTS):
        message = AWAITING_RESULTS + objects.timestamp(view.now)
    if message.removeprefix(AWAITING_RESULTS) > objects.timestamp(view.now - START_UP):
        return Report(Standing(Phase.RUNNING, message=message))
    return Report(Standing(Phase.FAILED, "NoResults", "the program ended well, but wrote no result file"))


def _silence(view: View, pod: Obj, error: Unreachable) -> Report | None:
    started = _time(dig(observing.main_status(pod), "state", "running", "startedAt"), view.now)
    changed = _time(dig(objects.condition(pod, "ContainersReady"), "lastTransitionTime"), started)
    was_ready = changed > started or view.status.get("state") == "Running"
    report = _unreachable(view, error) if view.now - started >= START_UP else None
    if was_ready and not observing.main_status(pod).get("ready") and view.now - changed < PATIENCE:
        raise Withheld(error, report)  # the probe says that there is an outcome, which a stop would destroy
    return report


def _unreachable(view: View, error: Unreachable) -> Report:
    message = f"the driver in pod {view.name} does not answer: {error}"
    remedy = "Check the pod's node, and that `ebb doctor` finds the right to exec. Ebb keeps asking."
    return Report(Standing(Phase.RUNNING, "DriverUnreachable", message, remedy, trouble=True))


def _time(text: str | None, default: datetime) -> datetime:
    return objects.parse_time(text) if text else default


def teardown(view: View) -> Teardown:
    writes: list[Write] = []
    if not view.status.get("completeTime"):  # upstream's operator left off here
        writes.append(SetStatus(view.job, view.status | {"completeTime": objects.timestamp(view.now)}))
    pod = next((pod for pod in view.work if not work.has_ended(pod)), None)
    if pod is None:
        return Teardown(writes=writes)
    driver_up = observing.is_driver_up(pod)
    main_ended = dig(observing.main_status(pod), "state", "terminated") is not None
    if view.status.get("reason") == "Cancelled" or not (driver_up or main_ended):
        return Teardown(discard=[pod], writes=writes)
    if not driver_up:
        return Teardown(writes=[*writes, *_end_sidecars(view, pod)])
    until = records.held_until(view.job)
    if until and view.now < until:
        return Teardown(writes=writes, due=until)
    if view.refusal(pod) and view.now - (until or _completed(view)) > PATIENCE:
        return Teardown(discard=[pod], writes=writes)
    shutdown = Exec(pod, MAIN, Line(pod, view.ask).command("--shutdown"))
    return Teardown(writes=[*writes, *_end_sidecars(view, pod), shutdown])


def _completed(view: View) -> datetime:
    return _time(view.status.get("completeTime"), view.now)


def _end_sidecars(view: View, pod: Obj) -> list[Write]:
    """A deadline has the kubelet stop them, and unlike a deletion it keeps the logs."""
    if all(container["name"] in (MAIN, UPLOADER) for container in pod["spec"]["containers"]):
        return []  # these end by themselves, and a deadline could mark their pod as failed
    if objects.is_terminating(pod) or ENDING in objects.annotations(pod):
        return []
    age = view.now - _time(dig(pod, "status", "startTime"), view.now)
    seconds = max(1, int((age + SIDECAR_GRACE).total_seconds()))
    seconds = min(seconds, pod["spec"].get("activeDeadlineSeconds", seconds))  # it may only shrink
    mark = {"annotations": {ENDING: "true"}}
    return [Patch(pod, {"metadata": mark, "spec": {"activeDeadlineSeconds": seconds}})]
