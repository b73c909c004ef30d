"""Every event comes to `reconcile`. This says which of the other functions has something to do.

It may name one in vain, and must never leave one out: the fault harness routes its events by it.
"""

from ebb import kinds
from ebb.core import apis, diagnosis, ledger, objects, well_known, work
from ebb.core.objects import Obj, dig
from ebb.core.snapshot import Snapshot
from ebb.core.states import Phase
from ebb.core.well_known import ADMIT, POLL, SHUTDOWN
from ebb.kinds.view import View
from ebb.lifecycle import after, restores, runs, status
from ebb.lifecycle.queueing import keys, scope, standstill, workloads
from ebb.lifecycle.situation import Situation, Step, assess
from ebb.runtime.hint import Hint

_WISHES = (well_known.CANCEL, well_known.PAUSE, well_known.RERUN, well_known.TIMEOUT)
_QUEUEING = (well_known.WORKLOAD, keys.PREFIX)


def by_payload(hint: Hint) -> list[str] | None:
    """None if it takes a read to tell. A later state of the object is a later event.

    The echo of a write needs nobody: the pass that made it goes on, or its own event comes again.
    """
    changed = hint.changed
    if changed is None or hint.deleted or objects.is_terminating(changed):
        return None
    if hint.job:
        return _for_job(changed)
    if apis.WORKLOAD.describes(changed):
        return [] if standstill.job_version(changed) else None
    is_own_pod = hint.pod and dig(objects.controller(changed), "uid") == hint.uid
    return _for_pod(changed, hint) if is_own_pod else None


def _for_job(job: Obj) -> list[str] | None:
    kind, known = kinds.load(apis.api_of(job)), ledger.Ledger.of(job)
    stored = kind.stored(job)
    if stored.request:
        return None
    if ledger.is_settled(job):
        return None if dig(job, "metadata", "finalizers") else []
    if _has_key(job, _QUEUEING) or not known.has_seen(job) or known.notes or known.origins:
        return None
    if stored.phase.is_final:
        return None if known.resetting or known.again or _has_key(job, _WISHES) else [SHUTDOWN]
    if stored.phase is Phase.RUNNING and not kind.speaks_for_job:
        return None  # such a status seldom changes, so this may well be a user's annotation
    is_first_attempt = known.since and known.work and known.starts == 1
    has_history = known.restarts or known.retries or known.retired or known.done or known.failure
    is_asked = known.again or _has_key(job, _WISHES) or dig(job, "spec", *kind.spec_rules.suspend_path)
    return [] if is_first_attempt and not (has_history or is_asked or known.shards > 1) else None


def _for_pod(pod: Obj, hint: Hint) -> list[str] | None:
    if work.is_unnoticed(pod) and work.attempt_of(pod):
        return []
    speaks = kinds.load(hint.ref.api).speaks_for_job
    is_disturbed = diagnosis.disruption(pod) or _is_silent(pod) or not _is_calm(pod)
    if is_disturbed or _has_key(pod, _QUEUEING) or not speaks:
        return None
    if work.is_tracked(pod):
        return [POLL] if speaks(pod) else None
    was_released = work.attempt_of(pod) and well_known.TRACKED not in objects.labels(pod)
    return [] if was_released else None


def _has_key(obj: Obj, prefixes: tuple[str, ...]) -> bool:
    return any(key.startswith(prefixes) for key in (*objects.labels(obj), *objects.annotations(obj)))


def _is_silent(pod: Obj) -> bool:
    """The node controller changes the one condition, and a kubelet both."""
    return objects.is_true(pod, "ContainersReady") and not objects.is_true(pod, "Ready")


def _is_calm(pod: Obj) -> bool:
    """It has no log to lose and no container to stop."""
    statuses = diagnosis.container_statuses(pod)
    if objects.is_terminating(pod) or diagnosis.phase(pod) == "Failed":
        return False
    if any(each.get("restartCount") or dig(each, "state", "terminated", "exitCode") for each in statuses):
        return False
    mains = dig(pod, "status", "containerStatuses", default=[])
    return work.has_ended(pod) or len({"terminated" in (each.get("state") or {}) for each in mains}) < 2


def after_pass(snapshot: Snapshot, hint: Hint) -> list[str]:
    """Once `reconcile` has nothing left to write."""
    if hint.ref.api not in kinds.JOB_APIS:  # the sweep came across it
        return [ADMIT] if hint.ref.api == apis.WORKLOAD else [SHUTDOWN] * (hint.ref.api in work.APIS)
    view = runs.view_of(snapshot, hint.ref)
    turns = _for_earlier_job(snapshot, hint, view)
    if view and view.is_managed and not objects.is_terminating(view.job):
        situation = assess(view)
        is_up = situation.step is Step.GO and situation.observation and situation.observation.report
        turns += [ADMIT] * _needs_admit(view, situation)
        turns += [POLL] * bool(is_up and hint.may_poll)
        turns += [SHUTDOWN] * _needs_shutdown(view, situation, hint)
    return list(dict.fromkeys(turns))


def _for_earlier_job(snapshot: Snapshot, hint: Hint, view: View | None) -> list[str]:
    """What a job that is gone, going or made again may have left, and what came back from a backup."""
    if view and not objects.is_terminating(view.job) and hint.uid in ("", view.uid):
        return [SHUTDOWN] * bool(restores.remove_stray(snapshot, hint.changed, view.uid))
    has_workload = snapshot.list(apis.WORKLOAD, hint.ref.namespace, scope.by_name(hint.ref))
    is_job_gone = hint.deleted and hint.changed and hint.ref.api.describes(hint.changed)
    return [ADMIT] * bool(has_workload) + [SHUTDOWN] * (not is_job_gone)  # each child has an event of its own


def _needs_admit(view: View, situation: Situation) -> bool:
    if situation.step is Step.HOLD:
        is_unlisted = situation.state.reason == after.WAITING and after.enlist(view)
        if is_unlisted or status.publish(view, situation.state):
            return True
    if situation.step in (Step.RESET, Step.CANCEL, Step.RETRY) or not scope.is_queued(view):
        return False
    workload = scope.find_workload(view)
    if situation.step is Step.OVER:
        return bool(workload and (workloads.is_in_use(workload) or not workloads.is_finished(workload)))
    return not (workload and standstill.job_version(workload) == objects.version(view.job))


def _needs_shutdown(view: View, situation: Situation, hint: Hint) -> bool:
    if (
        situation.step is Step.OVER
        and hint.pod
        and not hint.deleted
        and ledger.is_settled(view.snapshot.get(view.ref) or {})
    ):
        return any(work.is_tracked(pod) or work.is_inert(pod) or not _is_calm(pod) for pod in view.pods)
    if situation.step not in (Step.GO, Step.HOLD) or runs.save_recovered(view) or restores.take_over(view):
        return True
    if not view.ledger.spec:
        return False
    unwanted = view.kind.prune if situation.step is Step.GO else view.kind.on_stop
    return (
        bool(view.ledger.failure)
        or len(view.work) < len(view.all_work)
        or not all(map(_is_calm, view.pods))
        or bool(view.snapshot.pending(unwanted(view)))
    )
