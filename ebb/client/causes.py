"""Why a job is in its state: the functions' diagnosis, combined with its status and its Events."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from ebb.client import evidence
from ebb.client.as_user import AsUser, optional
from ebb.client.batch import Batch
from ebb.client.jobs import Job
from ebb.core import objects, remedies
from ebb.core.errors import Blocked, Denied
from ebb.core.snapshot import Snapshot, Source
from ebb.core.states import JobState, Phase
from ebb.kinds.shared import sidecars
from ebb.kinds.view import View
from ebb.lifecycle import resuming, runs, situation
from ebb.records.journal import Journal

_PROVIDE = "If the message names something that is missing, provide it. The job goes on by itself."
# What the life cycle sees of a pod that was not made or cannot start. Only an Event has the cause.
_SYMPTOMS = ("PodNotCreated", "SlowStart", "ContainerFailed", "CrashLoop")


@dataclass(frozen=True)
class Explanation:
    state: JobState
    remarks: list[str] = field(default_factory=list)


def explain(source: Source, job: Job, now: datetime | None = None) -> Explanation:
    reader = AsUser(source)
    return _with_only_copy(job, _diagnose(reader, job, job.view(reader, now)))


def explain_all(source: Source, jobs: Iterable[Job], briefly: bool = False) -> Iterator[Explanation]:
    """What they have in common is read once. `briefly` gives the phase alone where nothing went wrong."""
    reader = AsUser(batch := Batch(source))
    shared = Snapshot(reader, datetime.now(UTC))
    for job in jobs:
        if briefly and job.phase not in (Phase.FAILED, Phase.CANCELLED):
            yield _with_only_copy(job, Explanation(JobState(job.phase)))
        elif job.phase.is_final:
            yield _with_only_copy(job, _diagnose(reader, job, View(job.alone.kind, job.obj, shared)))
        else:  # what the user was denied for this job counts for no other
            yield explain(batch, job)


def as_data(job: Job, explanation: Explanation) -> objects.Obj:
    state = explanation.state
    return {
        "kind": job.ref.api.kind,
        "namespace": job.ref.namespace,
        "name": job.ref.name,
        "state": state.phase.value,
        "reason": state.reason,
        "cause": state.cause,
        "attempt": job.attempt,
        "disruption": job.disruption,
        "message": state.message,
        "remedy": state.remedy,
        "remarks": explanation.remarks,
    }


def _with_only_copy(job: Job, explanation: Explanation) -> Explanation:
    state = explanation.state
    if not (job.only_copy and job.files_warning and state.phase.is_final):
        return explanation
    state = replace(state, remedy=f"{job.only_copy.remedy(job.obj)} {state.remedy}".strip())
    return Explanation(state, [*explanation.remarks, f"Warning: {job.files_warning}"])


def _diagnose(reader: AsUser, job: Job, view: View) -> Explanation:
    stored = job.state
    if objects.is_terminating(job.obj):
        return Explanation(JobState(job.phase, "Deleting", "the job is being deleted"))
    if not view.is_managed:
        return Explanation(stored, ["Another controller manages this job, so Ebb leaves it alone."])
    if job.phase is Phase.FAILED:
        return _with_resume(view, _failure(view, stored))
    if job.phase is Phase.CANCELLED:
        return _with_resume(view, Explanation(replace(stored, remedy="Use `ebb rerun`.")))
    if job.phase.is_final:
        beside = (said.message for said in evidence.warnings(view) if said.reason == sidecars.FAILED)
        return Explanation(replace(stored, remedy=""), [f"Warning: {message}" for message in beside][:1])

    if obstacle := rerun_obstacle(view):
        return Explanation(obstacle)

    live = optional(lambda: situation.explain(view))
    # Where the user may read less than the functions, trust the stored status.
    if live and reader.was_denied and not live.phase.is_underway:
        live = None if live.reason == "Forbidden" or live.phase is not stored.phase else live
    sweep = evidence.stale_sweep(view)
    if not (live and live.phase.is_underway) and (unhandled := evidence.unhandled(view)):
        return Explanation(unhandled, [sweep] if sweep else [])
    state = _with_remedy(view, _best(view, stored, live or stored))
    remarks = _denials(view, state) if state.phase.is_underway else []
    if _stage(state) != _stage(stored) and not state.trouble:
        remarks.append(f"Its status still says {job.phase}. If that lasts, events are not reaching Ebb.")
    if sweep:
        remarks.append(f"{sweep} {evidence.DOCTOR}")
    return Explanation(state, remarks)


def _with_resume(view: View, explanation: Explanation) -> Explanation:
    if resuming.obstacle(view) or not optional(lambda: Journal(view.job, view.snapshot).size):
        return explanation
    offer = "To keep the answers so far, use `ebb rerun --resume`, which takes --memory and --batch-size."
    state = explanation.state
    return replace(explanation, state=replace(state, remedy=f"{state.remedy} {offer}".lstrip()))


def rerun_obstacle(view: View) -> JobState | None:
    """Why a requested new run cannot start yet."""
    try:
        if runs.wants_rerun(view):
            view.kind.archive(view)
    except Denied:
        return None
    except Blocked as error:
        return JobState.of(error)
    return None


def _best(view: View, stored: JobState, live: JobState) -> JobState:
    if live.phase is not Phase.NEW and not live.phase.is_underway:
        return live
    if not live.trouble or live.reason in _SYMPTOMS:
        live = next(evidence.child_troubles(view, live.phase), live)
    if live.trouble:
        return live
    if live.phase is Phase.NEW and live.reason != "Rerun":
        # A write that the API server refused is known only to the function that tried it.
        refusal = replace(stored, trouble=True) if stored.phase is Phase.WAITING else None
        return refusal or evidence.latest_warning(view) or live
    has_news = stored.phase is Phase.RUNNING and stored.message and live.phase.is_underway
    return stored if has_news else live


def _failure(view: View, stored: JobState) -> Explanation:
    remedy = stored.remedy or remedies.remedy("ContainerFailed")
    return Explanation(replace(stored, remedy=remedy), _denials(view, stored))


def _denials(view: View, state: JobState) -> list[str]:
    """Permissions that the job asked for and was denied. It runs without them, and may fail."""
    denied = (said.message for said in evidence.warnings(view) if said.reason == "PermissionDenied")
    return [message for message in dict.fromkeys(denied) if message not in state.message]


def _with_remedy(view: View, state: JobState) -> JobState:
    """A status of upstream's design may have no room for the reason. The warning with its message has it."""
    if (state.trouble or state.phase is Phase.WAITING) and not state.reason:
        same = (said for said in evidence.warnings(view) if said.message[:512] == state.message[:512])
        state = replace(state, reason=(reason := next(same, state).reason), cause=reason)
    fallback = _PROVIDE if state.phase is Phase.WAITING else ""
    remedy = state.remedy or remedies.remedy(state.reason) or fallback
    # A status has no field for the remedy, so its message may hold it.
    return replace(
        state, message=state.message.replace(f". {remedy}", "") if remedy else state.message, remedy=remedy
    )


def _stage(state: JobState) -> Phase:
    """Status and children tell starting from running at different moments."""
    return Phase.RUNNING if state.phase.is_underway else state.phase
