"""Work runs once: it is created inert, recorded on the job, and only then released."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from ebb.core import compact, objects, policies, remedies, well_known, work
from ebb.core.errors import Blocked
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj, title
from ebb.core.writes import Event, Patch, Write
from ebb.kinds.shared import pods
from ebb.kinds.view import View
from ebb.lifecycle import attempts, batches, children, inputs, resuming, revisions, runs, shards
from ebb.lifecycle.situation import Situation, live_work
from ebb.records import config


class StillTerminating(Blocked):
    """Earlier work of this job has yet to go. Its last event wakes the job, so no timer is needed."""

    def __init__(self, obj: Obj) -> None:
        reason = "EarlierWorkStopping"
        super().__init__(reason, f"waiting for the earlier {title(obj)} to stop", remedies.remedy(reason))


class BackingOff(Exception):
    def __init__(self, until: datetime) -> None:
        self.until = until


def next_writes(view: View, situation: Situation) -> list[Write]:
    """The first step that has something to do. Raises Invalid or Blocked."""
    if writes := _take_over(view, situation) or _track(view) or early_children(view):
        return writes
    if not view.ledger.since:
        _back_off(view)
        # The ledger says that there are shards before any is made, or they would not be looked for.
        is_sharded = view.ledger.shards or policies.shards(view.job) > 1
        if is_sharded and (writes := runs.record(view, runs.with_spec(view, view.ledger))):
            return writes
    try:
        return _start(view, situation)
    except Blocked as error:
        # A run whose next pod cannot be made would never end, and the edit may be the fix.
        is_stuck = view.ledger.shards > 1 and view.ledger.since and not live_work(view)
        if is_stuck and runs.is_edited(view) and not isinstance(error, StillTerminating):
            return runs.record(view, attempts.ended(view, view.ledger))
        raise


def _start(view: View, situation: Situation) -> list[Write]:
    wanted = shards.within_quota(view, situation.admission, children.wanted(shards.as_started(view) or view))
    wanted_work = {title(child): child for child in wanted if work.is_work(child)}
    support = (child for child in wanted if not work.is_work(child))
    if writes := (
        _retire_outdated(view, wanted_work)
        or _wait_for_earlier_work(view)
        or batches.first(view, children.support_writes(view, support))
    ):
        return writes
    try:
        _back_off(view)
        writes = batches.first(view, _create(view, wanted_work))
    except (BackingOff, Blocked) as obstacle:
        if view.ledger.shards <= 1:
            raise
        return _with_fewer_shards(view, situation, wanted_work, obstacle)
    return writes or _record(view, situation, wanted_work) or _release(view, situation)


def _back_off(view: View) -> None:
    if until := attempts.back_off(view):
        raise BackingOff(until)


def _with_fewer_shards(
    view: View, situation: Situation, wanted: dict[str, Obj], obstacle: BackingOff | Blocked
) -> list[Write]:
    """Those that could be made go ahead."""
    if writes := _record(view, situation, wanted) or _release(view, situation):
        return writes
    if isinstance(obstacle, Blocked) and obstacle.reason == "QuotaExceeded":
        ended = [pod for pod in view.work if work.is_done(pod, view.ledger.done)]
        if ended and "count/pods" in str(obstacle):  # the one quota that counts pods which have ended
            return runs.record(view, runs.retire(view, ended))
        if live_work(view):
            return []  # the next starts when one of these has ended
    raise obstacle


def early_children(view: View) -> list[Write]:
    return children.ensure_support(
        view, [children.stamp(view, obj) for obj in view.kind.early_children(view)]
    )


def _take_over(view: View, situation: Situation) -> list[Write]:
    """Work that runs without being on record is upstream's, or its record was wiped. It runs on."""
    running = [obj for obj in live_work(view) if work.is_released(obj)]
    unrecorded = (obj for obj in running if not view.is_replaceable(obj) and not _is_recorded(view, obj))
    if running and (not view.ledger.since or any(unrecorded)):
        ledger = _started(view, situation, running)
        if view.ledger.starts and any(_is_recorded(view, obj) for obj in running):
            ledger = replace(ledger, starts=view.ledger.starts)  # it was resumed before it could be stopped
        return runs.record(view, ledger)
    unwatched = (obj for obj in running if objects.labels(obj).get(well_known.JOB_UID) != view.uid)
    marks = {"metadata": children.tracking_metadata(view)}
    return batches.first(view, (Patch(obj, marks) for obj in unwatched))


def _retire_outdated(view: View, wanted: dict[str, Obj]) -> list[Write]:
    """Work that is not running, and is not what the job would get now, is replaced."""

    attempt = str(view.ledger.attempt)

    def is_outdated(obj: Obj) -> bool:
        if work.is_released(obj) or objects.is_terminating(obj) or work.is_done(obj, view.ledger.done):
            return False
        if work.is_inert(obj) and not _is_recorded(view, obj) and work.attempt_of(obj) not in (None, attempt):
            return True
        if title(obj) in wanted:
            return not children.is_made_from(view, obj, wanted[title(obj)])
        return not _is_recorded(view, obj) or view.ledger.shards > 1

    outdated = list(filter(is_outdated, view.work))
    return runs.record(view, runs.retire(view, outdated)) if outdated else []


def _wait_for_earlier_work(view: View) -> list[Write]:
    """Two attempts of a job never overlap."""
    if not live_work(view):
        retired = set(view.ledger.retired)
        for obj in view.all_work:
            if objects.uid(obj) in retired:
                raise StillTerminating(obj)
    return []


def _create(view: View, wanted: dict[str, Obj]) -> Iterator[Write]:
    known = {*map(title, view.all_work), *view.ledger.work, *view.ledger.done}
    run, attempt = view.ledger.run, view.ledger.attempt
    missing = (child for key, child in wanted.items() if key not in known)
    for child in compact.each(_as_created(view, child, run, attempt) for child in missing):
        yield children.create(view, child)
    # Held work counts as gone for Kueue. It must count as present again before admission is confirmed.
    held = (obj for obj in view.work if work.is_held(obj) and not objects.is_terminating(obj))
    yield from (
        Patch(obj, work.rearm_patch(obj, attempt)) for obj in held if title(obj) not in view.ledger.done
    )


def _as_created(view: View, rendered: Obj, run: int, attempt: int) -> Obj:
    child = children.stamp(view, rendered)
    child = work.deferred(child) if config.saves_logs(view.settings) else child
    return work.inert(work.tracked(work.logged(work.numbered(child, attempt), run)))


def _record(view: View, situation: Situation, wanted: dict[str, Obj]) -> list[Write]:
    live = live_work(view)
    if not live and not view.ledger.since:
        return []
    ledger, is_start = _started(view, situation, live), not view.ledger.since
    if is_start or (runs.is_edited(view) and _has_followed(view, wanted)):
        taken = _with_inputs(view, ledger, wanted)
        is_void = ledger.shards > 1 and ledger.done and taken.journal != ledger.journal
        ledger = _with_inputs(view, runs.undone(ledger), wanted) if is_void else taken
    ledger = runs.current(view, ledger)
    writes = resuming.dropped(view, ledger) + runs.record(view, ledger)
    if writes and ledger.seen != ledger.spec:
        message = "the spec was edited while the job ran; this run keeps its spec, and the edit runs next"
        return [*writes, Event(view.job, "EditedWhileRunning", message, True, ledger.seen)]
    return revisions.keep(view, ledger) + writes if is_start or ledger.spec != view.ledger.spec else writes


def _with_inputs(view: View, ledger: Ledger, wanted: dict[str, Obj]) -> Ledger:
    return resuming.started(view, inputs.taken(view, runs.with_spec(view, ledger), list(wanted.values())))


def _has_followed(view: View, wanted: dict[str, Obj]) -> bool:
    """Whether all work is what the edited spec gives, as after a pod that could not start was replaced."""
    has_new = any(map(work.is_inert, view.work)) and view.ledger.shards <= 1  # shards keep their run's spec
    return has_new and all(
        title(obj) in wanted and children.is_made_from(view, obj, wanted[title(obj)]) for obj in view.work
    )


def _started(view: View, situation: Situation, live: list[Obj]) -> Ledger:
    once = {title(obj): objects.uid(obj) for obj in live if not view.is_replaceable(obj)}
    ledger = runs.noted(view.ledger, situation.observation)
    ledger = replace(ledger, work=ledger.work | once, backend=view.backend)
    if ledger.since:
        return attempts.with_clock(view, ledger)
    retired = runs.retire(view, []).retired
    return replace(ledger, since=objects.timestamp(view.now), starts=ledger.starts + 1, retired=retired)


def _release(view: View, situation: Situation) -> list[Write]:
    inert = [obj for obj in view.work if work.is_inert(obj) and not objects.is_terminating(obj)]
    # admit reads the Workload and then the work; this goes the other way round, so one sees the other.
    guards = [situation.admission.workload] if situation.admission and situation.admission.workload else []
    if any(map(view.is_replaceable, inert)):
        guards.append(view.job)  # such work is not in the ledger
    return batches.first(view, (Patch(obj, work.release_patch(obj)) for obj in inert), guards)


def _track(view: View) -> list[Write]:
    """Pods that were made without the finalizer: Tekton's, and those from before an upgrade."""
    own = [pod for pod in pods.of_attempt(view) if objects.labels(pod).get(well_known.JOB_UID) == view.uid]
    bare = (pod for pod in own if not (work.is_tracked(pod) or objects.is_terminating(pod)))
    writes = [Patch(pod, work.track_patch(pod)) for pod in bare]
    # The Job of an unnumbered pod would replace it while it may still run, as on a dead node.
    jobs = (pods.job_of(view, pod) for pod in own if not work.attempt_of(pod))
    for job in {objects.uid(job): job for job in jobs if job}.values():
        if job["spec"].get("podReplacementPolicy") == "TerminatingOrFailed":
            writes.append(Patch(job, {"spec": {"podReplacementPolicy": "Failed"}}))
    return batches.first(view, (write for write in writes if not view.refusal(write.obj)))


def _is_recorded(view: View, obj: Obj) -> bool:
    return view.ledger.work.get(title(obj)) == objects.uid(obj)
