"""Jobs that come back from a backup, and other copies.

Velero creates each object anew, with its labels and annotations and without status or owners. Pods, claims,
Secrets and ConfigMaps come before the job, and status, if at all, after it. Only pods that had ended and Jobs
that had succeeded are left out, so other work comes back too, and starts.
"""

from contextlib import suppress
from dataclasses import replace

from ebb.core import apis, objects, remedies, well_known, work
from ebb.core.errors import Blocked, Invalid
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj, dig
from ebb.core.snapshot import Snapshot
from ebb.core.states import JobState, Phase
from ebb.core.writes import Confirm, Delete, Event, Patch, Wake, Write
from ebb.kinds.view import View
from ebb.lifecycle import children, specs

_MESSAGE = (
    "the job was restored from a backup without its status; it had ended, and does not run again by itself"
)
_FILLER = "restore-wait"  # the init container during which Velero copies a file system backup to the volumes


def carried_over(view: View) -> Ledger | None:
    """The ledger of a job that has just been restored. One that had not ended starts its next attempt."""
    annotations = objects.annotations(view.job)
    owner = Ledger.owner(annotations)
    if owner in ("", view.uid) or not _is_labelled(view.snapshot, view.job):
        return None
    old = Ledger.parse(annotations, owner)
    if not old.spec:
        return None
    has_outcome = view.kind.stored(view.job).phase.is_final
    if old.resetting:  # an outcome that came back with it is the previous run's
        return replace(with_origin(view, annotations, has_ended=False), resetting=has_outcome)
    return with_origin(view, annotations, bool(old.announced or old.settled or old.cause or has_outcome))


def with_origin(view: View, annotations: dict[str, str], has_ended: bool) -> Ledger:
    """The ledger in the annotations, made this job's if it was written for an earlier UID."""
    owner = Ledger.owner(annotations)
    old = Ledger.parse(annotations, owner)
    if owner == view.uid:
        return old
    last = old.run - (not has_ended)
    origins = old.origins | {owner: 0 if last in old.origins.values() else last}  # 0: it ended no run
    if not has_ended:
        new = Ledger(run=old.run, rerun=old.rerun, origins=origins)
        return replace(new, starts=old.starts, restarts=old.restarts, retries=old.retries, ran=old.ran)
    old = replace(old, generation=1)
    if old.seen and old.has_seen(view.job):
        # A spec that came back changed, as with another registry's name, starts no run. A later edit does.
        old = replace(old, seen=specs.whole(view))
    old = replace(old, since="", work={}, retired=[], again=False, settled=0)
    return replace(old, origins=origins, restored=True, announced=True)


def lacks_outcome(view: View) -> bool:
    """Whether its status, if any, only says that it was restored."""
    return view.ledger.restored and view.stored.phase not in (Phase.SUCCEEDED, Phase.FAILED)


def hold(view: View) -> JobState | None:
    if view.ledger.restored:
        return JobState(Phase.CANCELLED, "Restored", _MESSAGE, "Use `ebb rerun`.")
    for obj in _old_work(view):
        awaited = "to get the contents of its volumes" if _is_being_filled(obj) else "to stop"
        message = f"waiting for {objects.title(obj)}, which came back from a backup, {awaited}"
        reason = "RestoredWorkStopping"
        return JobState(Phase.WAITING, reason, message, remedies.remedy(reason))
    return None


def notice(view: View) -> list[Write]:
    """For a job whose ledger is about to replace another's."""
    owner = Ledger.owner(objects.annotations(view.job))
    if view.ledger.spec or not (view.ledger.origins or owner not in ("", view.uid)):
        return []
    source = (
        "restored from a backup before its end" if view.ledger.origins else f"with the annotations of {owner}"
    )
    return [Event(view.job, "Copied", f"this job is a copy, {source}, and runs as a new job")]


def remove_stray(snapshot: Snapshot, shown: Obj | None, job_uid: str) -> list[Write]:
    """Restored work, as an event showed it, runs outside any job. Its job may be yet to come, or settled."""
    if not (shown and work.is_work(shown)):
        return []
    ref = apis.ref_of(shown)
    if owner := objects.controller(shown):
        if owner.get("kind") != apis.JOB.kind or objects.labels(shown).get(well_known.JOB_UID) == job_uid:
            return []
        ref = apis.Ref(apis.JOB, ref.namespace, str(owner.get("name")))  # a JobSet's has no events of its own
    obj = snapshot.get(ref)
    return _remove(obj) if obj and is_stray(snapshot, obj) else []


def is_stray(snapshot: Snapshot, obj: Obj) -> bool:
    """Whether it is a child of some job that came back without its owner."""
    if objects.controller(obj) or not _is_labelled(snapshot, obj):
        return False
    return any(well_known.JOB_UID in objects.labels(each) for each in (obj, *work.pod_templates(obj)))


def take_over(view: View) -> list[Write]:
    """Remove the work that came back with the job, and adopt the rest, or its names would stay taken."""
    if view.ledger.since and not view.stored.phase.is_final:
        return []
    may_be_blocked = view.stored.phase is Phase.WAITING and _is_labelled(view.snapshot, view.job)
    if not (view.ledger.origins or may_be_blocked):  # one that was backed up without a ledger has no origins
        return []
    writes = [write for obj in _old_work(view) for write in _remove(obj)]
    own = children.tracking_metadata(view) | {"ownerReferences": [objects.owner_reference(view.job)]}
    for obj in _old_support(view):
        is_made_again = apis.api_of(obj).kind == "PodGroup" or not _is_old(view, obj)
        writes.append(Delete(obj) if is_made_again else Patch(obj, {"metadata": own}))
    writes = [write for write in writes if not view.snapshot.refusal_of(write)]
    return [Confirm(view.job), *writes, Wake(view.ref)] if writes else []


def _is_labelled(snapshot: Snapshot, obj: Obj) -> bool:
    labels = objects.labels(obj)
    return bool(labels) and any(key in labels for key in snapshot.settings.restore_labels)


def _is_being_filled(obj: Obj) -> bool:
    if not any(each["name"] == _FILLER for each in dig(obj, "spec", "initContainers", default=[])):
        return False
    statuses = dig(obj, "status", "initContainerStatuses", default=[])
    is_done = any(each["name"] == _FILLER and dig(each, "state", "terminated") for each in statuses)
    return work.is_released(obj) and not (is_done or work.has_ended(obj) or objects.is_terminating(obj))


def _remove(obj: Obj) -> list[Write]:
    if objects.controller(obj) or _is_being_filled(obj):
        return []
    if work.is_tracked(obj):
        return [Patch(obj, work.untrack_patch(obj))]
    return [] if objects.is_terminating(obj) else [Delete(obj)]


def _old(view: View, *sought: apis.Api | None) -> list[Obj]:
    selectors = [{well_known.JOB_UID: uid} for uid in view.ledger.origins]
    found = (obj for api in filter(None, sought) for each in selectors for obj in view.select(api, each))
    return [obj for obj in found if _is_old(view, obj)]


def _is_old(view: View, obj: Obj) -> bool:
    is_namesake = objects.annotations(obj).get(well_known.JOB) == view.name
    return is_namesake and objects.labels(obj).get(well_known.JOB_UID) in view.ledger.origins


def _is_leftover(view: View, obj: Obj) -> bool:
    """Whether a namesake made it, and the backup came before the garbage collector. A claim may hold data."""
    labels, wanted = objects.labels(obj), (view.kind.api.kind.lower(), view.name)
    is_namesake = (labels.get(well_known.KIND), objects.annotations(obj).get(well_known.JOB)) == wanted
    is_anothers = is_namesake and labels.get(well_known.JOB_UID) != view.uid
    return is_anothers and not apis.CLAIM.describes(obj) and is_stray(view.snapshot, obj)


def _old_work(view: View) -> list[Obj]:
    """What makes pods is read before the pods, so that none slips between the two."""
    if not view.ledger.origins:
        return []
    backend = _old(view, view.kind.optional_backend)
    # A JobSet's Jobs have Ebb's labels only in their templates.
    jobs = [job for job in view.select(apis.JOB) if _is_old(view, job["spec"]["template"])]
    return [*backend, *jobs, *_old(view, apis.POD)]


class _WithoutOld(Snapshot):
    """A kind renders a claim or a Service only if no ownerless one of that name is there for it to share."""

    def __init__(self, view: View) -> None:
        super().__init__(view.snapshot.source, view.now)
        self._view = view

    def get(self, ref: apis.Ref) -> Obj | None:
        obj = self._view.snapshot.get(ref)
        return None if obj and _is_old(self._view, obj) else obj


def _old_support(view: View) -> list[Obj]:
    """What the job used to own, and leftovers under the names that it needs.

    Some children, such as a claim that is to be retained, never had an owner.
    """
    bare = View(view.kind, view.job, _WithoutOld(view))
    wanted: list[Obj] = []
    with suppress(Invalid, Blocked):  # it is asked again before the job starts
        view.kind.validate(bare)
        wanted += [children.stamp(view, obj) for obj in view.kind.early_children(bare)]
        wanted += [child for child in children.wanted(bare) if not work.is_work(child)]
    with suppress(Blocked):
        wanted += [children.stamp(view, obj) for obj in view.kind.archive(view)]
    owned = (apis.ref_of(child) for child in wanted if objects.controller(child))
    found = list(filter(None, map(view.snapshot.get, owned)))
    found += [
        obj
        for obj in _old(view, apis.CONFIG_MAP, apis.REVISION, apis.SERVICE)
        if objects.name(obj).startswith(view.name[:200])
    ]
    loose = (
        obj
        for obj in found
        if (_is_old(view, obj) and not objects.controller(obj)) or _is_leftover(view, obj)
    )
    return list({apis.ref_of(obj): obj for obj in loose if not objects.is_terminating(obj)}.values())
