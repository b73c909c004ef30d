"""What the pod's own status says, without asking the driver."""

from dataclasses import replace
from datetime import timedelta

from ebb.core import apis, diagnosis, objects, remedies, work
from ebb.core.objects import Obj, dig
from ebb.core.states import JobState, Phase
from ebb.driver import layout, summary
from ebb.kinds.base import Observation
from ebb.kinds.lmevaljob import pod_status, report, shards
from ebb.kinds.shared import masking
from ebb.kinds.view import View
from ebb.records import answers, storing
from ebb.records.answers import Answer
from ebb.records.driver_client import MAIN

SLOW_START = timedelta(minutes=5)


def observe(view: View) -> Observation:
    pod = shards.last_pod(view)
    if pod is None:
        return Observation(JobState(Phase.STARTING, "PodCreation", "making the pod"), untouched=True)
    if pod_status.is_driver_up(pod):
        running = view.status.get("state") == "Running"
        message = view.status.get("message", "") if running else layout.INITIALIZING
        return Observation(
            JobState(Phase.RUNNING, message=message), lambda: report.report(view, pod), ready=True
        )
    if outcome := ending(view, pod):
        return Observation(outcome, has_result=True)
    return Observation(starting(view, pod), untouched=True)


def ending(view: View, pod: Obj) -> JobState | None:
    ended = dig(pod_status.main_status(pod), "state", "terminated")
    termination_report = answers.termination_report(dig(ended, "message", default=""))
    if termination_report and termination_report.is_outcome:
        return _uncollected(view, pod, pod_status.masked(view, pod, termination_report))
    # Only `main` and what runs before it can fail the job.
    others = set(diagnosis.container_names(pod)) - {MAIN}
    trouble = diagnosis.pod_trouble(_readable(pod, termination_report), ignore=others)
    if trouble and trouble.fatal:
        state = masking.with_output(view, trouble).state(Phase.FAILED)
        return replace(state, message=pod_status.with_denials(state.message, pod))
    if ended is not None or work.has_ended(pod):
        return JobState(Phase.FAILED, "NoOutcome", f"pod {objects.name(pod)} ended, and left no outcome")
    return None


def _readable(pod: Obj, termination_report: Answer | None) -> Obj:
    """The pod with the program's last output in place of the driver's record of it."""
    if termination_report is None:
        return pod
    copy: Obj = objects.without_nulls(pod)
    pod_status.main_status(copy)["state"]["terminated"]["message"] = termination_report.message
    return copy


def _uncollected(view: View, pod: Obj, outcome: Answer) -> JobState:
    """The driver is gone, and a termination message holds only a few kilobytes."""
    results, whole = storing.for_status(view.job, outcome, masking.for_files(view, pod))
    details = {"results": results}
    if not outcome.succeeded:
        cause = outcome.cause or "ContainerFailed"
        message = pod_status.with_denials(outcome.message, pod)
        return JobState(Phase.FAILED, cause, message, remedies.remedy(cause), details=details)
    copy = f"claim {claim}" if (claim := pod_status.outputs_claim(pod)) else outcome.published
    early = f"pod {view.name} ended before its files were collected"
    lost = ["scores"] * (not results or summary.is_partial(results)) + ["the samples"] * outcome.samples
    if lost and not copy:
        message = pod_status.with_denials(f"{early}, so {' and '.join(lost)} are lost", pod)
        return JobState(Phase.FAILED, "ResultsLost", message, remedies.remedy("ResultsLost"), details=details)
    message = outcome.message
    if lost or not whole:
        rest = f"{copy} has them" if copy else "status has every score, but the whole result file is lost"
        message += f"; {early}: {rest}"
    return JobState(
        Phase.SUCCEEDED, "Succeeded", pod_status.with_denials(message, pod), "", not (whole or copy), details
    )


def starting(view: View, pod: Obj) -> JobState:
    if trouble := diagnosis.pod_trouble(pod):
        return masking.with_output(view, trouble).state(Phase.STARTING)
    name = objects.name(pod)
    fetching = [c["name"] for c in diagnosis.container_statuses(pod) if "running" in c.get("state", {})]
    since = dig(pod, "status", "startTime")
    if since and not fetching and view.now - objects.parse_time(since) > SLOW_START:
        message = f"pod {name} has not started since {since}: it waits for an image or a volume"
        remedy = f"Read the pod's events with `kubectl describe pod {name}`."
        return JobState(Phase.STARTING, "SlowStart", message, remedy, trouble=True)
    return JobState(Phase.STARTING, "PodCreation", pod_status.with_denials(f"starting pod {name}", pod))


def find_work(view: View) -> list[Obj]:
    found = view.own(apis.POD, view.name)
    return [*shards.find(view), *filter(None, [found])]
