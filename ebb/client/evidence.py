"""What Events, or their absence, say about a job, where its status cannot."""

from collections.abc import Iterator
from datetime import timedelta

from ebb.client.as_user import optional
from ebb.client.durations import brief
from ebb.core import apis, diagnosis, objects, settings
from ebb.core.objects import Obj, dig
from ebb.core.states import JobState, Phase
from ebb.kinds.shared import volumes
from ebb.kinds.shared.pods import lacks_pods
from ebb.kinds.view import View
from ebb.runtime.sweep import LEASE

GRACE = timedelta(seconds=20)  # a cold start, with room to spare
DOCTOR = "Have an administrator run `ebb doctor`, which finds the broken link. The job goes on after that."
_STALE_SWEEP = timedelta(minutes=25)  # two sweeps missed, where the Lease names no time of its own


def unhandled(view: View) -> JobState | None:
    """For a job that no function has touched."""
    if view.status or view.ledger.spec or _events(view, view.job):
        return None
    if not view.settings.serves(view.kind.api.kind, view.namespace):
        message = f"Ebb is set up to leave {view.kind.api.plural} in namespace {view.namespace} alone"
        remedy = f"Use another namespace, or have `kinds` and `namespaces` in {settings.CONFIG_NAME} widened."
        return JobState(Phase.NEW, "NotServed", message, remedy, trouble=True)
    age = view.now - objects.parse_time(view.job["metadata"]["creationTimestamp"])
    if age < GRACE:
        return JobState(Phase.NEW, "JustCreated", "Ebb has yet to look at the job", "Give it a few seconds.")
    message = f"nothing has looked at the job in {brief(age)}: Ebb is not receiving its events"
    return JobState(Phase.NEW, "NoEvents", message, DOCTOR, trouble=True)


def stale_sweep(view: View) -> str:
    lease = optional(lambda: view.snapshot.get(LEASE))
    renewed = dig(lease, "spec", "renewTime")
    if not renewed:
        return ""
    age = view.now - objects.parse_time(renewed)
    if age <= (timedelta(seconds=dig(lease, "spec", "leaseDurationSeconds", default=0)) or _STALE_SWEEP):
        return ""
    return f"Ebb's sweep, which makes up for lost events, last ran {brief(age)} ago."


def child_troubles(view: View, phase: Phase) -> Iterator[JobState]:
    """Only of children that are still stuck: an Event outlives its cause."""
    phase = Phase.STARTING if phase is Phase.NEW else phase
    if trouble := optional(lambda: volumes.trouble(view, view.pods)):
        yield trouble.state(phase)
    owners = {objects.uid(obj) for obj in optional(lambda: view.work) or []} | {view.uid}
    listed = optional(lambda: view.select(apis.JOB)) or []
    batch_jobs = [job for job in listed if dig(objects.controller(job), "uid") in owners and lacks_pods(job)]
    for event in _events(view, *batch_jobs):
        if event.get("reason") == "FailedCreate":
            said = event.get("message", "").removeprefix("Error creating: ")
            message = f"job {event['involvedObject']['name']} cannot create its pods: {said}"
            reason = "QuotaExceeded" if diagnosis.is_over_quota(said) else "FailedCreate"
            yield JobState(phase, reason, message, trouble=True, cause=reason)


def warnings(view: View) -> list[JobState]:
    """Ebb's warnings about the job, newest first."""
    return [_as_state(event) for event in _events(view, view.job) if event.get("type") == "Warning"]


def latest_warning(view: View) -> JobState | None:
    """The job's latest Event, if that is a warning."""
    events = _events(view, view.job)
    latest = (event for event in events if volumes.last_seen(event) == volumes.last_seen(events[0]))
    return next((_as_state(event) for event in latest if event.get("type") == "Warning"), None)


def _as_state(event: Obj) -> JobState:
    return JobState(Phase.WAITING, event.get("reason", ""), event.get("message", ""), trouble=True)


def _events(view: View, *subjects: Obj) -> list[Obj]:
    """Newest first."""
    found = optional(lambda: [event for about in subjects for event in view.snapshot.events(about)])
    return sorted(found or [], key=volumes.last_seen, reverse=True)
