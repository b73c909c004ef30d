"""Which run a job is on, and whether the user has asked for another."""

from collections.abc import Iterable
from dataclasses import replace

from ebb import kinds
from ebb.core import diagnosis, objects, policies, well_known, work
from ebb.core.apis import Ref
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj
from ebb.core.snapshot import Snapshot
from ebb.core.states import Phase, Request
from ebb.core.writes import Write
from ebb.kinds.base import Observation, Report
from ebb.kinds.shared import pods
from ebb.kinds.view import View
from ebb.lifecycle import restores, revisions, specs

_MAX_RETIRED = 2000  # at a time, to stay well inside the 256 KiB that annotations may take


def view_of(snapshot: Snapshot, ref: Ref) -> View | None:
    job = snapshot.get(ref) if ref.api in kinds.JOB_APIS else None
    return recovered(View(kinds.load(ref.api), job, snapshot)) if job else None


def recovered(view: View, *, thorough: bool = False) -> View:
    """The job with its true ledger, after a restore, or a wipe or rollback of its annotations."""
    if not view.ledger.spec:
        ledger = revisions.last_ledger(view) or restores.carried_over(view)
    else:
        ledger = revisions.later_ledger(view) if thorough or _may_be_rolled_back(view) else None
    if ledger is None:
        return view
    metadata = view.job["metadata"] | {
        "annotations": objects.annotations(view.job) | ledger.annotations(view.job)
    }
    return View(view.kind, view.job | {"metadata": metadata}, view.snapshot)


def _may_be_rolled_back(view: View) -> bool:
    """Finding out costs a list, so it is done only where an earlier run's ledger would do harm."""
    if not view.stored.phase.is_final:
        return bool(view.ledger.settled)
    is_known = view.ledger.has_seen(view.job) or view.ledger.settled == generation(view)
    return not is_known or wants_rerun(view)


def save_recovered(view: View) -> list[Write]:
    """So that the sweep and the job's readers, who see only the job, have the ledger too.

    It comes before any child gets this job's UID, which the next restore could not trace without it.
    """
    if view.ledger.origins and not view.ledger.spec:
        return record(view, view.ledger)
    is_saved = view.ledger == Ledger.of(view.snapshot.get(view.ref) or {})
    return [view.ledger.store(view.job)] if view.ledger.spec and not is_saved else []


def generation(view: View) -> int:
    return int(objects.dig(view.job, "metadata", "generation", default=0))


def _latest_hash(view: View) -> str:
    """A new default in the CRD changes the spec, but not the generation: that is no edit."""
    ledger = view.ledger
    if ledger.has_seen(view.job):
        return ledger.seen or ledger.spec
    # The first release's hash leaves out every false. Once its job has settled, only `suspend` is no edit.
    is_changed = ledger.settled not in (0, generation(view)) and not view.is_suspended
    return specs.whole(view) if ledger.seen or is_changed else specs.without_false(view)


def is_edited(view: View) -> bool:
    """Whether the job's spec is not the one that its run stands for."""
    return bool(view.ledger.spec) and _latest_hash(view) != view.ledger.spec


def is_outdated(view: View) -> bool:
    """Whether it was edited in a field that cannot change within a run."""
    return is_edited(view) and specs.fixed(view) != view.ledger.fixed


def _rerun_token(view: View) -> str:
    return objects.annotations(view.job).get(well_known.RERUN, view.ledger.rerun)


def next_run_token(view: View) -> str:
    """The one value of the re-run annotation that counts even if it comes before the run's end."""
    return f"after-{view.uid}-{view.ledger.run}"


def _has_next_run(view: View, is_edit: bool) -> bool:
    return (is_edit or _rerun_token(view) == next_run_token(view)) and not view.is_cancelled


def wants_rerun(view: View) -> bool:
    if view.stored.request is Request.RERUN:
        return True
    ledger, phase = view.ledger, view.stored.phase
    if not (phase.is_final or (ledger.restored and not view.is_cancelled)):
        return False
    if _rerun_token(view) != ledger.rerun or (ledger.again and _has_next_run(view, is_edited(view))):
        return True
    never_started = phase is Phase.FAILED and not ledger.starts
    is_new_edit = is_edited(view) and _latest_hash(view) != ledger.seen
    return (view.kind.spec_rules.reruns_on_edit or never_started) and is_new_edit


def will_rerun(view: View) -> bool:
    """Whether another run follows the one that the ledger names, as things stand."""
    if view.ledger.resetting:
        return False
    return wants_rerun(view) or (not _has_ended(view) and current(view, view.ledger).again)


def _has_ended(view: View) -> bool:
    return (view.stored.phase.is_final or view.ledger.restored) and not view.ledger.resetting


def noted(ledger: Ledger, observation: Observation | Report | None) -> Ledger:
    if observation is None:
        return ledger
    notes = ledger.notes if observation.notes is None else observation.notes
    return replace(ledger, notes=notes, done=sorted({*ledger.done, *observation.done}))


def retire(view: View, to_delete: Iterable[Obj]) -> Ledger:
    """The ledger with this work marked as Ebb's to remove, so that nobody takes it for lost."""
    terminating = {objects.uid(obj) for obj in view.all_work} & set(view.ledger.retired)
    uids = terminating | {
        objects.uid(obj) for obj in list(to_delete)[: max(_MAX_RETIRED - len(terminating), 0)]
    }
    kept = {title: uid for title, uid in view.ledger.work.items() if uid not in uids}
    return replace(view.ledger, work=kept, retired=sorted(uids))


def with_spec(view: View, ledger: Ledger) -> Ledger:
    """The ledger of a run that stands for the job's spec as it is now."""
    whole = specs.whole(view)
    if (shards := policies.shards(view.job)) > 1 or view.ledger.shards:
        ledger = replace(ledger if ledger.spec in ("", whole) else undone(ledger), shards=shards)
    return _seeing(view, replace(ledger, spec=whole, fixed=specs.fixed(view)), whole)


def undone(ledger: Ledger) -> Ledger:
    """Shards that were done for another spec, or with other inputs, count for nothing."""
    kept = {title: uid for title, uid in ledger.work.items() if title not in ledger.done}
    retired = {*ledger.retired, *ledger.work.values()} - set(kept.values())
    return replace(ledger, work=kept, done=[], retired=sorted(retired), notes={})


def _seeing(view: View, ledger: Ledger, seen: str) -> Ledger:
    return replace(ledger, seen=seen, generation=generation(view), edits=policies.edits_digest(view.job))


def corrected(view: View, seen: Observation | None) -> Observation | None:
    """Work that cannot start would never end, and so never make way for the edit. It is replaced."""
    if not (seen and seen.state.trouble and is_outdated(view)) or seen.untouched or seen.discard:
        return seen
    unfinished = (pod for pod in pods.of_attempt(view) if diagnosis.phase(pod) != "Succeeded")
    is_stuck = any(map(work.is_released, view.work)) and not any(map(diagnosis.has_started, unfinished))
    if is_stuck and max(view.ledger.shards, policies.shards(view.job)) > 1:
        return replace(seen, untouched=True)  # their number, and so their quota, changes only between starts
    return replace(seen, restart=True) if is_stuck else seen


def current(view: View, ledger: Ledger) -> Ledger:
    """The ledger, brought up to date with the job. Work that has begun keeps its spec."""
    has_ended = _has_ended(view)
    is_edit = is_edited(view) and ledger.spec == view.ledger.spec
    if is_edit and not has_ended:
        is_edit = is_outdated(view) and (bool(view.ledger.since) or not all(map(work.is_inert, view.work)))
    if is_edit:
        seen = view.ledger.seen if view.ledger.has_seen(view.job) else ""
        ledger = _seeing(view, ledger, seen or specs.whole(view))
    else:
        ledger = with_spec(view, ledger)
    again = not has_ended and _has_next_run(view, is_edit)
    return replace(ledger, again=again, rerun=_rerun_token(view))


def record(view: View, ledger: Ledger) -> list[Write]:
    """The write that stores this ledger, brought up to date with the job. None if nothing would change."""
    ledger = current(view, ledger)
    if replace(ledger, generation=view.ledger.generation) == view.ledger:
        return []
    is_counted = ledger.retries + ledger.restarts > view.ledger.retries + view.ledger.restarts
    kept = revisions.keep(view, ledger) if is_counted else []
    return [*restores.notice(view), *kept, ledger.store(view.job)]
