"""Where a job is in its life. Every function asks here first, so all agree on whose turn it is."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto

from ebb.core import diagnosis, objects, policies, remedies, well_known, work
from ebb.core.diagnosis import Trouble
from ebb.core.errors import Blocked, Invalid
from ebb.core.objects import Obj
from ebb.core.states import JobState, Phase
from ebb.kinds.base import Observation
from ebb.kinds.shared import sidecars
from ebb.kinds.view import View
from ebb.lifecycle import after, attempts, obstacles, queueing, restores, runs, shards
from ebb.lifecycle.queueing import Admission


class Step(Enum):
    """In order of precedence, each with the function that acts on it."""

    FOREIGN = auto()  # nobody: another controller's job, or one that is being deleted
    RESET = auto()  # shutdown clears the last run for a new one
    OVER = auto()  # shutdown cleans up after the stored outcome
    RETRY = auto()  # shutdown ends an attempt that the cluster has disrupted
    END = auto()  # reconcile stores the outcome that the work shows
    CANCEL = auto()  # shutdown ends it: it was cancelled, or its time is up
    STOP = auto()  # shutdown: the job is held, but has work
    HOLD = auto()  # admit says why
    PRUNE = auto()  # shutdown removes work that the kind has given up on
    GO = auto()  # reconcile, and poll while a driver is up


@dataclass(frozen=True)
class Situation:
    step: Step
    state: JobState
    observation: Observation | None = None  # for a job that is under way or has work
    admission: Admission | None = None  # set once nothing but the queue can hold the job
    valid: bool = False  # it passed `check` with all its references, or is under way
    retry: bool = False  # it waits for an object that nothing watches
    due: datetime | None = None  # look again then, even if nothing happens
    disruptions: tuple[Trouble, ...] = ()  # their pods are kept until the ledger has the cause
    silent: str = ""  # the node that has stopped answering


def assess(view: View, *, checks: bool = True) -> Situation:
    """Without `checks`, a job with nothing to stop or follow counts as held, and costs no further reads."""
    kind, job = view.kind, view.job
    stored = view.stored
    if objects.is_terminating(job) or not view.is_managed:
        return Situation(Step.FOREIGN, stored)
    if view.ledger.resetting or runs.wants_rerun(view):
        return Situation(Step.RESET, JobState(Phase.NEW, "Rerun", "a new run was asked for"))
    if stored.phase.is_final:
        return Situation(Step.OVER, stored)

    seen = kind.observe(view) if view.ledger.since or view.work else None
    disruptions = tuple(attempts.disruptions(view, seen)) if seen else ()
    if seen and disruptions:
        if disruptions[0].fatal and not view.is_cancelled:
            failed = attempts.out_of_retries(view, disruptions[0], seen)
            step, state = (Step.END, failed) if failed else (Step.RETRY, disruptions[0].state(Phase.WAITING))
            # A step that SIGTERM ended with 0 runs again, so it keeps its quota.
            return Situation(step, state, replace(seen, reclaimable={}), disruptions=disruptions)
        seen = _pending(view, seen, disruptions[0])
    corrected = shards.after_edit(view, runs.corrected(view, seen))
    situation = _ending(view, seen) or _ongoing(view, corrected, checks)
    return replace(_with_obstacles(view, situation), disruptions=disruptions)


def _pending(view: View, seen: Observation, disruption: Trouble) -> Observation:
    """Other pods may fail because of this one. Nothing is concluded from that until it has ended."""
    if work.is_shard(disruption.pod):
        return seen  # no other pod needs it
    is_calm = not (seen.state.phase.is_final or seen.discard or seen.restart)
    is_overdue = "DeadlineExceeded" in (seen.state.reason, seen.state.cause)
    if is_overdue or (is_calm and not objects.is_terminating(disruption.pod)):
        return seen
    phase = view.stored.phase if view.stored.phase.is_underway else Phase.STARTING
    state = disruption.state(phase)
    if disruption.reason == "Evicted":
        state = replace(state, remedy="Nothing: once the pod has ended, the job retries if it may.")
    return Observation(state, seen.report, seen.due, only_copy=seen.only_copy)


def _ending(view: View, seen: Observation | None) -> Situation | None:
    if seen and seen.state.phase.is_final:
        problem = sidecars.overlooked_failure(view) if seen.state.phase is Phase.SUCCEEDED else ""
        message = "; ".join(filter(None, (seen.state.message, problem)))
        return Situation(Step.END, replace(seen.state, message=message), seen)
    if loss := _loss(view, view.stored):
        return Situation(Step.END, loss, seen)
    if view.is_cancelled:
        cancelled = JobState(Phase.CANCELLED, "Cancelled", "the job was cancelled", "Use `ebb rerun`.")
        return Situation(Step.CANCEL, cancelled, seen)
    if seen and not seen.only_copy and (timed_out := attempts.timed_out(view)):
        return Situation(Step.CANCEL, timed_out, seen)
    return None


def _ongoing(view: View, seen: Observation | None, checks: bool) -> Situation:
    has_work = bool(view.ledger.since or live_work(view))
    if not has_work and not checks:
        return Situation(Step.HOLD, view.stored, seen)
    gate = _gate(view, seen)
    if gate.hold and not (seen and seen.only_copy):
        step = Step.STOP if has_work else Step.HOLD
        return Situation(step, gate.hold, seen, gate.admission, gate.valid, gate.retry)
    state = seen.state if seen else JobState(Phase.NEW, "Starting", "about to start")
    step = Step.PRUNE if seen and (seen.discard or seen.restart) else Step.GO
    dues = (seen.due, None if seen.only_copy else attempts.deadline(view)) if seen else ()
    soon = view.now if seen and seen.report and seen.waiting else None  # only ticks find room for a shard
    due = min(filter(None, (*dues, soon)), default=None)
    return Situation(step, attempts.retrying(view, view.ledger) or state, seen, gate.admission, True, due=due)


def _with_obstacles(view: View, situation: Situation) -> Situation:
    """Names a node that has stopped answering, a finalizer or a sidecar that keeps the job from going on."""
    state, seen = situation.state, situation.observation
    if situation.step not in (Step.GO, Step.HOLD) or state.phase.is_final:
        return situation
    if not (view.ledger.since or (view.ledger.starts and situation.valid) or view.ledger.retired):
        return situation
    if trouble := next(filter(None, (diagnosis.unreachable_node(pod, view.now) for pod in view.pods)), None):
        situation = replace(situation, silent=objects.dig(trouble.pod, "spec", "nodeName", default=""))
        if situation.step is Step.HOLD:  # its phase and reason say what holds it
            return replace(
                situation, state=replace(state, message=f"{trouble.message} Also: {state.message}")
            )
        phase = state.phase if state.phase.is_underway else Phase.WAITING
        named = replace(trouble.state(phase), details=state.details)
        if seen and not work.is_shard(trouble.pod):  # other shards still have something to report
            seen = replace(seen, report=None)
        return replace(situation, state=named, observation=seen)
    held = None if seen and seen.ready else obstacles.finalizer(view)
    if trouble := held or sidecars.blocked_job(view):
        situation = replace(situation, state=_held_up(situation, trouble))
    dues = (situation.due, *map(diagnosis.stop_deadline, view.pods))
    return replace(situation, due=min(filter(None, dues), default=None))


def _held_up(situation: Situation, trouble: Trouble) -> JobState:
    """What the state said, such as why the job restarts, still holds."""
    state = situation.state
    if situation.step is Step.HOLD:
        return replace(state, message=f"{trouble.message}. Also: {state.message}")
    named = trouble.state(state.phase if state.phase.is_underway else Phase.WAITING)
    also = f". Also: {state.message}" if state.trouble else ""
    return replace(named, message=named.message + also, details=state.details)


def live_work(view: View) -> list[Obj]:
    """Work that runs, has yet to be judged, or is about to be released."""
    recorded = set(view.ledger.work.values())
    return [
        obj
        for obj in view.work
        if not work.is_held(obj)
        and not work.is_done(obj, view.ledger.done)
        and (objects.uid(obj) in recorded or not objects.is_terminating(obj))
    ]


def is_underway(view: View) -> bool:
    return bool(view.ledger.since) or any(map(work.is_released, live_work(view)))


def is_active(view: View) -> bool:
    """Whether anything of the job runs or still might. Inert and terminating work counts."""

    def may_run(obj: Obj) -> bool:
        if work.is_held(obj):
            counts = objects.dig(obj, "status", "replicatedJobsStatus", default=[])
            return any(entry.get("active") for entry in counts)
        return not work.has_ended(obj)

    return any(map(may_run, view.all_work)) or not all(map(work.has_ended, view.pods))


@dataclass(frozen=True)
class _Gate:
    hold: JobState | None
    admission: Admission | None = None
    valid: bool = False
    retry: bool = False


def _gate(view: View, observation: Observation | None) -> _Gate:
    """Whether the job may run: the test that admit and reconcile both apply."""
    blocked, awaited = None, None
    if not is_underway(view):
        if restoring := restores.hold(view):
            return _Gate(restoring, retry=not restoring.phase.is_final)  # nothing watches a JobSet's Jobs
        if full := obstacles.full_annotations(view.job):  # not even a refusal could be recorded
            return _Gate(full.state(Phase.WAITING))
        try:
            try:
                policies.validate(view.job)
                view.kind.validate(view)
            except Blocked as error:
                blocked = error
            awaited = after.hold(view)
        except Invalid as error:
            return _Gate(JobState.of(error))
        except Blocked as error:
            blocked = error
    elif observation and observation.untouched and runs.is_edited(view):
        return _Gate(JobState(Phase.WAITING, "Edited", "restarting with the edited spec"), valid=True)
    if hold := _suspension(view) or awaited:
        return _Gate(hold, valid=not blocked)
    if blocked:
        return _Gate(JobState.of(blocked), retry=True)
    try:
        admission = queueing.admission(view)
    except Invalid as error:
        return _Gate(JobState.of(error))
    except Blocked as error:
        return _Gate(JobState.of(error), valid=True, retry=True)
    awaits_object = bool(admission.hold and admission.hold.phase is Phase.WAITING)
    return _Gate(admission.hold, admission, valid=True, retry=awaits_object)


def _suspension(view: View) -> JobState | None:
    paused = well_known.is_set(objects.annotations(view.job).get(well_known.PAUSE))
    if paused or (view.is_suspended and not queueing.owns_suspend(view)):
        return JobState(Phase.SUSPENDED, "Suspended", "the job is suspended", "Use `ebb resume`.")
    return None


def _loss(view: View, stored: JobState) -> JobState | None:
    present = {objects.uid(obj) for obj in view.all_work}
    ledger = view.ledger
    gone = [title for title, uid in ledger.work.items() if uid not in present and title not in ledger.done]
    if not (ledger.starts or ledger.retired) and stored.phase is Phase.RUNNING and not present:
        gone = ["the job's work"]  # another operator started it
    if not gone:
        return None
    message = f"{', '.join(gone[:5])} was deleted before its outcome was recorded, and is not run again"
    return JobState(Phase.FAILED, "WorkLost", message, remedies.remedy("WorkLost"))


def explain(view: View) -> JobState:
    """What the job waits for or why it failed, as the functions would put it now."""
    return assess(view).state
