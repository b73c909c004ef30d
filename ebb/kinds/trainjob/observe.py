"""Where a job stands: its back end's verdict, its pods' troubles and its deadline."""

from dataclasses import replace
from datetime import datetime, timedelta

from ebb.core import objects, work
from ebb.core.errors import Blocked, Invalid
from ebb.core.objects import Obj, dig
from ebb.core.states import JobState, Phase
from ebb.kinds.base import Observation
from ebb.kinds.shared import pods
from ebb.kinds.trainjob import backends, blueprint, failure_policy, ownership, steps, tally, troubles
from ebb.kinds.trainjob.backends.base import Backend
from ebb.kinds.trainjob.counts import Counts, startable
from ebb.kinds.view import View

_CENTURY = 100 * 365 * 24 * 3600
_CLOCK = "clock"  # in the ledger's notes: when upstream's operator started the deadline's clock
# No event tells of a child that was never made, so for this long after a launch, a timer looks for it.
_LAUNCH_WATCH = timedelta(seconds=30)


def observe(view: View) -> Observation:
    try:
        seen = _judge(view, blueprint.shape(view))
    except (Invalid, Blocked) as error:
        # Neither an edit nor a lost runtime may end a run, but its Jobs cannot be judged meanwhile.
        message = f"the job cannot be followed until this is fixed: {error}"
        seen = Observation(JobState(Phase.STARTING, "RuntimeUnreadable", message, trouble=True))
    return seen if seen.state.phase.is_final else _with_deadline(view, seen)


def _judge(view: View, jobset: Obj) -> Observation:
    backend = backends.of(view)
    counts = tally.steady(view, jobset)
    seen = backend.judge(jobset, counts)
    if seen.state.phase is Phase.FAILED:
        return replace(seen, state=troubles.with_cause(view, backend.jobs(), seen.state))
    if seen.state.phase.is_final or seen.restart:
        return seen
    due = startable(jobset, counts)
    seen = replace(
        seen,
        ready=all(counts[step.name].ready + counts[step.name].succeeded >= step.replicas for step in due),
        reclaimable=_reclaimable(jobset, counts),
    )
    if seen.ready or not any(map(work.is_released, view.work)):
        return seen
    if trouble := pods.trouble(view, view.pods):
        return replace(seen, state=trouble.state(Phase.FAILED if trouble.is_hopeless else seen.state.phase))
    makers = _idle_makers(view, backend, due, counts)
    if trouble := pods.not_created(view, makers):
        return replace(seen, state=trouble.state(Phase.FAILED if trouble.fatal else seen.state.phase))
    watch_until = _latest_launch(view, backend) + _LAUNCH_WATCH
    if makers and view.now < watch_until:
        return replace(seen, due=watch_until)
    if trouble := troubles.unattended(ownership.jobset(view)):
        return replace(seen, state=trouble.state(seen.state.phase))
    return seen


def _reclaimable(jobset: Obj, counts: Counts) -> dict[str, int]:
    """Quota that was given back cannot be had again, and a restart runs completed steps too."""
    if failure_policy.may_restart(dig(jobset, "spec", "failurePolicy", default={})):
        return {}
    return {s.name: counts[s.name].succeeded * s.size for s in steps.of(jobset) if counts[s.name].succeeded}


def _latest_launch(view: View, backend: Backend) -> datetime:
    """A later step, or a restart, makes children long after the job began."""
    times = (dig(job, "status", key) for job in backend.jobs() for key in ("startTime", "completionTime"))
    return max([_since(view), *(objects.parse_time(time) for time in times if time)])


def _idle_makers(view: View, backend: Backend, due: list[steps.Step], counts: Counts) -> list[Obj]:
    """The Jobs that are short of pods, and the JobSet if it is short of Jobs."""
    jobs = backend.jobs()
    makers = list(filter(pods.lacks_pods, jobs))
    made = ownership.jobset(view)
    awaited = sum(step.replicas for step in due if steps.named(made or {}, step.name))
    is_idle = not any(count.active for count in counts.values())
    if made and is_idle and (len(jobs) < awaited or not all(dig(job, "status", "startTime") for job in jobs)):
        makers.append(made)
    return makers


def _with_deadline(view: View, seen: Observation) -> Observation:
    seconds = view.spec.get("activeDeadlineSeconds")
    is_running = view.ledger.since or any(work.is_released(w) and not work.has_ended(w) for w in view.work)
    if not isinstance(seconds, int) or not 0 < seconds < _CENTURY or not is_running:
        return seen
    start = _since(view)
    if ownership.inherited(view) and view.ledger.starts <= 1:
        notes = view.ledger.notes if seen.notes is None else seen.notes
        clock = notes.get(_CLOCK) or _upstream_clock(view.job)
        start, seen = objects.parse_time(clock), replace(seen, notes=notes | {_CLOCK: clock})
    deadline = start + timedelta(seconds=seconds)
    if view.now < deadline:
        return replace(seen, due=min(deadline, seen.due or deadline))
    message = f"the job was active for longer than its deadline of {seconds} s"
    if seen.state.trouble:
        message += f": {seen.state.message}"
    remedy = "Raise spec.activeDeadlineSeconds, and use `ebb rerun`."
    return Observation(JobState(Phase.FAILED, "DeadlineExceeded", message, remedy))


def _since(view: View) -> datetime:
    return objects.parse_time(view.ledger.since) if view.ledger.since else view.now


def _upstream_clock(job: Obj) -> str:
    resumed = objects.condition(job, "Suspended") or {}
    return str(resumed.get("lastTransitionTime") or job["metadata"]["creationTimestamp"])
