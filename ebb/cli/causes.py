"""Why a job is where it is: the functions' own diagnosis, and what only Events or silence can show."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from ebb import apis, diagnosis, objects, settings, work
from ebb.apis import Api, Ref
from ebb.cli import terminal
from ebb.cli.jobs import Job
from ebb.errors import Blocked, Denied, Invalid, Unreachable
from ebb.kinds.view import View
from ebb.lifecycle import situation
from ebb.objects import Obj, dig
from ebb.runtime.sweep import LEASE
from ebb.snapshot import Selector, Snapshot, Source
from ebb.standing import Phase, Standing

T = TypeVar("T")

GRACE = timedelta(seconds=20)  # a cold start, with room to spare
_STALE_SWEEP = timedelta(minutes=25)  # two sweeps missed, where the Lease names no time of its own
_DOCTOR = "Have an administrator run `ebb doctor`, which finds the broken link. The job goes on after that."
_QUOTA = "Free or raise the ResourceQuota, or change the requests."
_FAILED = "Read the output with `ebb logs`, mend the cause, then use `ebb rerun`."

# Warnings that reach no status. Each has the problem that it shows, and what to do.
_UNSEEN = {
    "FailedMount": ("cannot mount a volume", "Create the Secret, ConfigMap or claim that the message names."),
    "FailedAttachVolume": ("cannot attach a volume", "See whether another node still holds the volume."),
    "FailedCreatePodSandBox": ("cannot be set up on its node", "Show this to the cluster's administrator."),
    "FailedCreate": ("cannot create its pods", "Change the job, or the policy that forbids its pods."),
}


@dataclass(frozen=True)
class Explanation:
    standing: Standing
    remarks: list[str] = field(default_factory=list)


class _AsUser:
    """Reads with a user's rights, and remembers where they fell short of the functions'."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.is_blind = False

    def get(self, ref: Ref) -> Obj | None:
        try:
            return self._noting(lambda: self._source.get(ref))
        except Denied:
            if ref.api == apis.CONFIG_MAP and ref.namespace == settings.NAMESPACE:
                return None  # go by the built-in settings
            raise

    def list(self, api: Api, namespace: str = "", selector: Selector | None = None) -> list[Obj]:
        return self._noting(lambda: self._source.list(api, namespace, selector))

    def serves(self, api: Api) -> bool:
        return self._source.serves(api)

    def exec(self, pod: Obj, container: str, command: Sequence[str], limit: int) -> bytes:
        raise Unreachable("only the functions ask a pod")

    def _noting(self, read: Callable[[], T]) -> T:
        try:
            return read()
        except Denied:
            self.is_blind = True
            raise


def explain(source: Source, job: Job, now: datetime | None = None) -> Explanation:
    reader = _AsUser(source)
    view = job.view(Snapshot(reader, now or datetime.now(UTC)))
    if objects.is_terminating(job.obj):
        return Explanation(Standing(job.phase, "Deleting", "the job is being deleted"))
    if not view.kind.manages(job.obj):
        return Explanation(job.standing, ["Another controller manages this job, so Ebb leaves it alone."])
    if job.phase.is_final:
        return _outcome(view, job.standing)

    live = _optional(lambda: situation.explain(view))
    # With less to go by than the functions had, their word counts.
    if live and reader.is_blind and (live.reason == "Forbidden" or _stage(live) != _stage(job.standing)):
        live = live if live.phase.is_underway else None
    sweep = _sweep_remark(view)
    if silence := _silence(view, live):
        return Explanation(silence, [sweep] if sweep else [])
    standing = _best(view, job.standing, live)
    remarks = []
    if _stage(standing) != _stage(job.standing) and not standing.trouble:
        remarks.append(f"Its status still says {job.phase}. If that lasts, events are not reaching Ebb.")
    if sweep:
        remarks.append(f"{sweep} {_DOCTOR}")
    return Explanation(_with_remedy(standing), remarks)


def _best(view: View, stored: Standing, live: Standing | None) -> Standing:
    standing = live or stored
    if standing.trouble or standing.phase not in (Phase.NEW, Phase.STARTING, Phase.RUNNING):
        return standing
    if unseen := next(_unseen_troubles(view, standing.phase), None):
        return unseen
    if standing.phase is Phase.NEW and standing.reason != "Rerun":
        # A write that the API server refused is known only to the function that tried it.
        if stored.phase is Phase.WAITING:
            return replace(stored, trouble=True)
        if said := _last_warning(view):
            return Standing(Phase.WAITING, said["reason"], said.get("message", ""), trouble=True)
    return (
        stored
        if stored.phase is Phase.RUNNING and stored.message and standing.phase.is_underway
        else standing
    )


def _outcome(view: View, stored: Standing) -> Explanation:
    if stored.phase is Phase.SUCCEEDED:
        return Explanation(stored)
    if stored.phase is Phase.CANCELLED:
        return Explanation(replace(stored, remedy="Use `ebb rerun` to run it again."))
    trouble = diagnosis.first_trouble(_optional(lambda: view.pods) or [])
    # A status of upstream's design may have no room for the reason. The Event and the pod keep it.
    reasons = [
        stored.reason,
        dig(_last_warning(view), "reason", default=""),
        trouble.reason if trouble else "",
    ]
    reason = next((reason for reason in reasons if diagnosis.remedy(reason)), stored.reason)
    remedy = stored.remedy or diagnosis.remedy(reason) or _FAILED
    is_new = trouble and trouble.fatal and trouble.message.partition(":")[0] not in stored.message
    remarks = [trouble.standing(Phase.FAILED).message] if trouble and is_new else []
    return Explanation(replace(stored, reason=reason, remedy=remedy), remarks)


def _with_remedy(standing: Standing) -> Standing:
    return replace(standing, remedy=standing.remedy or diagnosis.remedy(standing.reason))


def _stage(standing: Standing) -> Phase:
    """Status and children tell starting from running at different moments."""
    return Phase.RUNNING if standing.phase.is_underway else standing.phase


def _silence(view: View, live: Standing | None) -> Standing | None:
    """A job that no function has touched."""
    if view.status or view.ledger.spec or (live and live.phase.is_underway) or _events(view, {view.uid}):
        return None
    if not view.settings.serves(view.kind.api.kind, view.namespace):
        message = f"Ebb is set up to leave {view.kind.api.plural} in namespace {view.namespace} alone"
        remedy = f"Use another namespace, or have `kinds` and `namespaces` in {settings.CONFIG_NAME} widened."
        return Standing(Phase.NEW, "NotServed", message, remedy, trouble=True)
    age = view.now - objects.parse_time(view.job["metadata"]["creationTimestamp"])
    if age < GRACE:
        return Standing(Phase.NEW, "JustCreated", "Ebb has yet to look at the job", "Give it a few seconds.")
    message = f"nothing has looked at the job in {terminal.brief(age)}: Ebb is not receiving its events"
    return Standing(Phase.NEW, "NoEvents", message, _DOCTOR, trouble=True)


def _sweep_remark(view: View) -> str:
    lease = _optional(lambda: view.snapshot.get(LEASE))
    renewed = dig(lease, "spec", "renewTime")
    if not renewed:
        return ""
    age = view.now - objects.parse_time(renewed)
    if age <= (timedelta(seconds=dig(lease, "spec", "leaseDurationSeconds", default=0)) or _STALE_SWEEP):
        return ""
    return f"Ebb's sweep, which makes up for lost events, last ran {terminal.brief(age)} ago."


def _unseen_troubles(view: View, phase: Phase) -> Iterator[Standing]:
    pods = [pod for pod in (_optional(lambda: view.pods) or []) if _is_being_set_up(pod)]
    owners = {objects.uid(obj) for obj in (_optional(lambda: view.work) or [])} | {view.uid}
    batch_jobs = [
        job
        for job in (_optional(lambda: view.select(apis.JOB)) or [])
        if dig(objects.controller(job), "uid") in owners and _is_short_of_pods(job)
    ]
    for event in _events(view, set(map(objects.uid, [*pods, *batch_jobs]))):
        if event.get("reason") in _UNSEEN:
            problem, remedy = _UNSEEN[event["reason"]]
            subject, said = event["involvedObject"], event.get("message", "").removeprefix("Error creating: ")
            message = f"{subject['kind'].lower()} {subject['name']} {problem}: {said}"
            reason, remedy = ("QuotaExceeded", _QUOTA) if "quota" in said else (event["reason"], remedy)
            yield Standing(Phase.STARTING if phase is Phase.NEW else phase, reason, message, remedy, True)


def _is_being_set_up(pod: Obj) -> bool:
    states = (status.get("state", {}) for status in diagnosis.container_statuses(pod))
    return dig(pod, "status", "phase") == "Pending" and all("waiting" in state for state in states)


def _is_short_of_pods(job: Obj) -> bool:
    present = dig(job, "status", "active", default=0) + dig(job, "status", "succeeded", default=0)
    wanted = min(dig(job, "spec", "parallelism", default=1), dig(job, "spec", "completions", default=2**31))
    return bool(present < wanted) and work.is_released(job) and not work.has_ended(job)


def _last_warning(view: View) -> Obj | None:
    """The job's latest Event, if that is a warning."""
    events = _events(view, {view.uid})
    latest = (event for event in events if _moment(event) == _moment(events[0]))
    return next((event for event in latest if event.get("type") == "Warning"), None)


def _events(view: View, uids: set[str]) -> list[Obj]:
    """Newest first."""
    events = (_optional(lambda: view.select(apis.EVENT)) or []) if uids else []
    return sorted((e for e in events if dig(e, "involvedObject", "uid") in uids), key=_moment, reverse=True)


def _moment(event: Obj) -> str:
    return str(event.get("lastTimestamp") or event["metadata"]["creationTimestamp"])


def _optional(read: Callable[[], T]) -> T | None:
    try:
        return read()
    except (Blocked, Invalid):
        return None
