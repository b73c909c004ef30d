"""Removes the finalizer that keeps a deleted pod until Ebb has seen how it ended."""

from collections.abc import Iterable
from dataclasses import replace

from ebb import kinds
from ebb.core import apis, diagnosis, objects, well_known, work
from ebb.core.objects import Obj
from ebb.core.snapshot import Snapshot
from ebb.core.writes import Confirm, Patch, Write
from ebb.kinds.shared import pods
from ebb.kinds.view import View
from ebb.lifecycle import restores
from ebb.lifecycle.situation import Situation, Step
from ebb.runtime.hint import Hint

from . import saving

_MESSAGE_LIMIT = 1024


def release_orphans(snapshot: Snapshot, hint: Hint, view: View | None) -> list[Write]:
    """The pods of a job that is gone or going."""
    is_alive = view is not None and not objects.is_terminating(view.job)
    uid = hint.uid or (view.uid if view else "")
    if not uid or (view and is_alive and view.uid == uid):
        return []
    found = snapshot.list(apis.POD, hint.ref.namespace, {well_known.JOB_UID: uid})
    # The event may have paired this name with the UID of another job.
    mark = well_known.JOB, hint.ref.name
    named = (pod for pod in found if mark in objects.annotations(pod).items())
    own = [pod for pod in named if objects.labels(pod).get(well_known.KIND) == hint.ref.api.kind.lower()]
    # Events about one job are folded, so work that came back from a backup may have none of its own.
    backend = kinds.load(hint.ref.api).optional_backend if own else None
    maker = snapshot.get(hint.ref._replace(api=backend)) if backend and snapshot.serves(backend) else None
    strays = (write for obj in (maker, *own) for write in restores.remove_stray(snapshot, obj, ""))
    if release := _release(snapshot, own):
        job = hint.ref.api.new(
            "", metadata={"name": hint.ref.name, "namespace": hint.ref.namespace, "uid": uid}
        )
        last = view if view and view.uid == uid else View(kinds.load(hint.ref.api), job, snapshot)
        return saving.before(last, release, own) or release
    return list(strays) or _dismiss(snapshot, hint, uid)


def _dismiss(snapshot: Snapshot, hint: Hint, uid: str) -> list[Write]:
    """The pod that the event showed would wait out its grace period, and hold its name meanwhile."""
    dismiss = kinds.load(hint.ref.api).dismiss if hint.ref.api in kinds.JOB_APIS else None
    if not (dismiss and hint.pod and objects.is_terminating(hint.pod) and not hint.deleted):
        return []
    pod = snapshot.get(apis.ref_of(hint.pod))
    owner = objects.controller(pod or {}) or {}
    is_own = (owner.get("uid"), owner.get("name")) == (uid, hint.ref.name)
    writes = dismiss(pod) if pod and is_own else []
    return [write for write in writes if not (snapshot.is_done(write) or snapshot.refusal_of(write))]


def release_pods(view: View, situation: Situation) -> list[Write]:
    """A pod of the current attempt goes once its failure is in the job's status or ledger."""
    if not view.ledger.spec or situation.step in (Step.END, Step.RETRY, Step.PRUNE):
        return []
    tracked = list(filter(work.is_tracked, view.pods))
    if situation.step is Step.OVER:
        return _confirmed(view, tracked)
    current = pods.current(view, view.pods) if view.ledger.since else []
    disrupted = [trouble.pod for trouble in situation.disruptions]
    if disrupted:  # nothing is concluded meanwhile, so other work that went would pass for lost
        needed = {uid for title, uid in view.ledger.work.items() if title not in view.ledger.done}
        disrupted += [pod for pod in tracked if objects.uid(pod) in needed]
    leaving = [pod for pod in tracked if objects.is_terminating(pod) and pod not in disrupted]
    gone = list(filter(diagnosis.is_gone, leaving))  # only now has its status the last lines
    return _record(view, situation, [pod for pod in gone if pod in current]) or _confirmed(view, gone)


def _record(view: View, situation: Situation, gone: list[Obj]) -> list[Write]:
    """The failure stays on record until the job has recovered from it."""
    failure = view.ledger.failure
    if trouble := pods.failure(view, gone) if gone else None:
        failure = {"reason": trouble.reason, "message": objects.clip(trouble.message, _MESSAGE_LIMIT)}
    elif not gone and (not view.ledger.since or (situation.observation and situation.observation.ready)):
        failure = {}
    return [] if failure == view.ledger.failure else [replace(view.ledger, failure=failure).store(view.job)]


def _confirmed(view: View, released: list[Obj]) -> list[Write]:
    """They might be the pods of a later run."""
    writes = _release(view.snapshot, released)
    return [Confirm(view.job), *writes] if writes else []


def _release(snapshot: Snapshot, tracked: Iterable[Obj]) -> list[Write]:
    writes = (Patch(pod, work.untrack_patch(pod)) for pod in tracked if work.is_tracked(pod))
    return [write for write in writes if not snapshot.refusal_of(write)]
