"""Stops work. A stop is recorded before it is made, so that nobody takes the work for lost."""

from dataclasses import replace

from ebb.core import objects, work
from ebb.core.ledger import Ledger
from ebb.core.snapshot import Snapshot
from ebb.core.writes import Confirm, Delete, Event, Patch, Write
from ebb.kinds.base import DriverUnreachable, Observation
from ebb.kinds.shared import jobs, sidecars
from ebb.kinds.view import View
from ebb.lifecycle import attempts, obstacles, recording, restores, runs, status
from ebb.lifecycle.situation import Situation, Step, assess, live_work
from ebb.runtime.hint import Hint, about

from . import ending, saving, tracking


def decide(snapshot: Snapshot, hint: Hint) -> list[Write]:
    if hint.ref.api in work.APIS and (obj := snapshot.get(hint.ref)):  # the sweep came across it
        hint = found if isinstance(found := about(obj), Hint) else hint
    view = runs.view_of(snapshot, hint.ref)
    strays = restores.remove_stray(snapshot, hint.changed, view.uid if view else "")
    if orphans := strays or tracking.release_orphans(snapshot, hint, view):
        return orphans
    if view is None:
        return []
    situation = assess(view, checks=False)
    if situation.step is Step.FOREIGN:
        return recording.next_writes(view) if view.is_managed else []  # it is being deleted
    writes = _next_writes(view, situation)
    return saving.before(view, writes) or writes


def _next_writes(view: View, situation: Situation) -> list[Write]:
    if recovery := runs.save_recovered(view) or restores.take_over(view):
        return recovery
    if removals := _remove_retired(view) or tracking.release_pods(view, situation) or _end_pods(view):
        return removals
    if draining := status.prepared(view, view.kind.drain(view)):
        return draining
    if view.ledger.since and situation.step is Step.GO and (pruning := view.kind.prune(view)):
        return [Confirm(view.job), *pruning]
    match situation.step:
        case Step.RESET:
            return ending.reset(view, situation.state)
        case Step.OVER:
            return ending.finish(view, situation.state)
        case Step.CANCEL:
            return _collect(view, situation) or status.publish(view, situation.state)
        case Step.RETRY:
            return _unless_full(view, _retry(view, situation))
        case Step.STOP:
            return _collect(view, situation) or _unless_full(view, _stop(view, situation))
        case Step.HOLD:
            return _free_held(view)
        case Step.PRUNE if situation.observation:
            return _unless_full(view, _prune(view, situation.observation))
    return []


def _unless_full(view: View, writes: list[Write]) -> list[Write]:
    """At these steps no other function would say that the ledger has no room."""
    full = obstacles.overflow(view.job, writes)
    return status.publish(view, full.state(view.stored.phase)) if full else writes


def _remove_retired(view: View) -> list[Write]:
    retired = set(view.ledger.retired)
    to_delete = [obj for obj in view.all_work if objects.uid(obj) in retired] if retired else []
    return [Delete(obj) for obj in to_delete if not objects.is_terminating(obj)]


def _end_pods(view: View) -> list[Write]:
    """A refusal is reported, and holds up nothing else, such as a cancel."""
    if not view.ledger.spec:
        return []
    writes, said = [], sidecars.warning(view, sidecars.overlooked_failure(view))
    for what, wanted in (("sidecars", sidecars.end_pods(view)), ("ranks", jobs.restore_limits(view))):
        for write in wanted:
            if refusal := view.snapshot.refusal_of(write):
                problem = f"{what} cannot be stopped: {refusal}"
                said.append(Event(view.job, "WriteRefused", problem, warning=True))
            else:
                writes.append(write)
    return [*writes, *status.missing_events(view, said)]


def _collect(view: View, situation: Situation) -> list[Write]:
    """An outcome that is there for the asking wins over a cancel, a suspension or an eviction."""
    seen = situation.observation
    try:
        report = seen.report() if seen and seen.report else None
    except DriverUnreachable as error:
        if error.report and (said := status.missing_events(view, view.kind.events(view, error.report.state))):
            return said
        raise
    if report is None:
        return []
    is_outcome = report.state.phase.is_final
    return status.publish_report(view, report) if is_outcome else status.prepared(view, report.keep)


def _stop(view: View, situation: Situation) -> list[Write]:
    done = runs.noted(view.ledger, situation.observation).done
    stopping = [obj for obj in live_work(view) if not work.is_done(obj, done)]
    recorded = view.ledger.work.values()
    held = [obj for obj in stopping if work.can_be_held(obj) and objects.uid(obj) in recorded]
    to_delete = [obj for obj in stopping if obj not in held]
    ledger = attempts.ended(view, runs.noted(runs.retire(view, to_delete), situation.observation))
    return runs.record(view, ledger) or [
        Confirm(view.job),
        *(Patch(obj, work.HOLD_PATCH) for obj in held),
    ]


def _retry(view: View, situation: Situation) -> list[Write]:
    """A shard goes alone. Else all work that has not completed goes, so that a gang starts together."""
    if writes := [write for write in view.kind.on_stop(view) if not view.snapshot.refusal_of(write)]:
        return [Confirm(view.job), *writes]
    hit = {objects.dig(objects.controller(trouble.pod), "uid") for trouble in situation.disruptions}
    complete = (obj for obj in view.work if objects.is_true(obj, "Complete") and objects.uid(obj) not in hit)
    done = sorted({*view.ledger.done, *map(objects.title, complete)})
    pod, unfinished = situation.disruptions[0].pod, (obj for obj in view.work if not work.is_done(obj, done))
    ledger = runs.retire(view, [pod] if work.is_shard(pod) else unfinished)
    ledger = attempts.disrupted(view, replace(ledger, done=done), situation.disruptions[0])
    state = attempts.retrying(view, ledger) or situation.state
    event = Event(view.job, state.reason, state.message, warning=True)
    return [Confirm(view.job), status.retry_announcement(view, state), event, *runs.record(view, ledger)]


def _free_held(view: View) -> list[Write]:
    """Only a job that has had work can have anything to delete."""
    writes = view.kind.on_stop(view) if view.ledger.spec else []
    return [Confirm(view.job), *writes]


def _prune(view: View, seen: Observation) -> list[Write]:
    ledger = runs.noted(runs.retire(view, view.work if seen.restart else seen.discard), seen)
    return runs.record(view, _restarted(ledger, seen) if seen.restart else ledger)


def _restarted(ledger: Ledger, seen: Observation) -> Ledger:
    return replace(ledger, work={}, done=[], restarts=ledger.restarts + (not seen.untouched))
