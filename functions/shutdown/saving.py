"""Saves pods' logs before any write that would cost them, and when something else is about to take them.

The kubelet removes a deleted pod's containers, and so its logs, about a second after they have ended. A
finalizer does not prevent that. So a log is read before the deletion, and followed for a moment after it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from ebb.core import diagnosis, objects, work
from ebb.core.objects import Obj, dig
from ebb.core.writes import Confirm, Delete, Event, Patch, Write
from ebb.kinds.view import View
from ebb.records import bundles, config, history, logs
from ebb.records.logs import Log

from . import capture

_READ_SIZE, _READ_SIZE_FOR_STORE = 2 * 2**20, 8 * 2**20  # of all containers together
_MOST_BUNDLES = 100  # of a run, in the object store
_STOP, _LAST, _FAILED = "stop", "last", "failed"  # the reading was before a stop, during one, or in vain
_FRESH = 10  # seconds for which a reading counts as made just before a stop


def before(view: View, writes: list[Write], pods: Sequence[Obj] | None = None) -> list[Write]:
    """What has to be written first. `pods` are those to consider, if not all of the job's."""
    writes = [write for write in writes if not (isinstance(write, Confirm) or view.snapshot.is_done(write))]
    doomed = {objects.uid(pod) for write in writes for pod in _taken_by(view, write)}
    if pods is None:
        pods = view.pods if doomed or view.ledger.spec else []
    if view.stored.phase.is_final and not (view.ledger.announced or view.ledger.resetting):
        doomed |= set(map(objects.uid, pods))  # also those that ended before they got the finalizer
    failures = _failures(view, pods)
    by_run: dict[int, list[Obj]] = {}
    for pod in filter(diagnosis.has_started, pods):
        is_leaving = objects.is_terminating(pod) and (
            work.is_tracked(pod) or diagnosis.has_running_container(pod)
        )
        if objects.uid(pod) in doomed or is_leaving or (failures and _is_exposed(view, pod)):
            by_run.setdefault(logs.run_of(pod, view.ledger), []).append(pod)
    if not (by_run and (config.log_limit(view.settings) or config.store_url(view.settings))):
        return []

    def stage(pod: Obj, saved: str) -> str:
        """The pod is read again when this changes."""
        statuses = diagnosis.container_statuses(pod)
        state = objects.digest([(s.get("restartCount"), list(s.get("state") or {})) for s in statuses])[:4]
        if not diagnosis.has_running_container(pod):
            may_wait = objects.uid(pod) not in doomed or saved.endswith(_moment(view))
            return saved if may_wait and saved.startswith(state + _FAILED) else state
        if not objects.is_terminating(pod):
            return f"{state}{_STOP}{_moment(view)}" if objects.uid(pod) in doomed else f"{state}-{failures}"
        # Following must hold up neither a write nor a driver that waits for its answers to be stored.
        if not (writes or view.ledger.journal or diagnosis.is_gone(pod)):
            return state + _LAST
        return saved if saved.startswith((state + _STOP, state + _LAST)) else state + _STOP

    for run, endangered in by_run.items():
        earlier = bundles.saved(view.job, run, history.LOGS, view.snapshot)
        if removals := _remove_outdated(view, earlier):
            return removals
        saved = {key: str(value) for each in earlier for key, value in _stages(each).items()}
        due = {
            _key(pod): new
            for pod in endangered
            if (new := stage(pod, old := saved.get(_key(pod), ""))) != old
        }
        wanted = [
            capture.Wanted(pod, due[_key(pod)].endswith(_LAST), _key(pod) in saved)
            for pod in endangered
            if _key(pod) in due
        ]
        stages = {key: saved[key] for key in map(_key, pods) if key in saved} | due
        if due and (saving := _save(view, run, wanted, stages, earlier)):
            return saving
    return []


def _taken_by(view: View, write: Write) -> Iterator[Obj]:
    """A pod without the finalizer may go unseen. A change to the spec of work suspends or cancels it."""
    if not isinstance(write, Delete | Patch):
        return
    obj, is_deletion = write.obj, isinstance(write, Delete)
    if obj["kind"] == "Pod":
        if is_deletion or write == Patch(obj, work.untrack_patch(obj)):
            yield obj
    elif obj["kind"] in ("JobSet", "TaskRun", view.kind.api.kind):
        if isinstance(write, Delete) or (work.is_work(obj) and "spec" in write.patch):
            yield from view.pods
    elif is_deletion and work.is_work(obj):
        yield from (pod for pod in view.pods if objects.is_controlled_by(pod, obj))


def _is_exposed(view: View, pod: Obj) -> bool:
    """After a failure a Job deletes its other pods, and a kubelet forgets the start before the last."""
    is_restarted = any(status.get("restartCount") for status in diagnosis.container_statuses(pod))
    return work.is_tracked(pod) and (is_restarted or not objects.is_controlled_by(pod, view.job))


def _failures(view: View, pods: Sequence[Obj]) -> int:
    staying = (pod for pod in pods if _is_exposed(view, pod) and not objects.is_terminating(pod))
    statuses = (status for pod in staying for status in diagnosis.container_statuses(pod))
    return sum(s.get("restartCount", 0) + bool(dig(s, "state", "terminated", "exitCode")) for s in statuses)


def _moment(view: View) -> str:
    return str(int(view.now.timestamp()) // _FRESH)


def _key(pod: Obj) -> str:
    return objects.digest(objects.uid(pod))[:8]


def _stages(bundle: bundles.Bundle) -> Obj:
    stages = bundle.about.get("stages")
    return stages if isinstance(stages, dict) else {}


def _save(
    view: View, run: int, wanted: list[capture.Wanted], stages: Obj, earlier: list[bundles.Bundle]
) -> list[Write]:
    """The new bundle takes in those that the namespace has. Two that overlap are merged by the next."""
    key = objects.digest([stages, [objects.name(each.obj) for each in earlier]])
    size = _READ_SIZE_FOR_STORE if config.store_url(view.settings) else _READ_SIZE
    read = view.snapshot.once(key, partial(capture.read, view, wanted, size))
    lacking = {log.uid for log in read if log.problem}
    for pod in (each.pod for each in wanted if objects.uid(each.pod) in lacking):
        if not diagnosis.has_running_container(pod):  # its stage will not change, yet it gets another try
            stages[_key(pod)] += _FAILED + _moment(view)
    old: list[Log] = []
    for each in earlier:
        with suppress(ValueError):
            old += logs.unpacked(each.content)
    about: Obj = {"stages": stages, "order": max((each.order for each in earlier), default=0) + 1}
    about["replaces"] = [objects.name(each.obj) for each in earlier if each.size]
    content, limit = partial(logs.packed, logs.merged([*old, *read])), config.log_limit(view.settings)
    writes = bundles.store(view.job, run, history.LOGS, key, about, content, limit, view.snapshot)
    return [write for write in (*_warning(view, read), *writes) if not view.snapshot.is_done(write)]


def _remove_outdated(view: View, earlier: list[bundles.Bundle]) -> list[Write]:
    replaced = str([each.about.get("replaces") for each in earlier])  # any JSON: users may edit it
    outdated = [*earlier[:-_MOST_BUNDLES], *(each for each in earlier if objects.name(each.obj) in replaced)]
    return [Delete(each.obj) for each in outdated if not view.refusal(each.obj)]


def _warning(view: View, read: list[Log]) -> list[Event]:
    lacking = [log for log in read if log.problem]
    if not lacking:
        return []
    others = f" and {len(lacking) - 1} more" if lacking[1:] else ""
    said = f"the log of {lacking[0].title}{others} was not saved whole: {lacking[0].problem}"
    return [Event(view.job, "LogsNotSaved", said, warning=True)]
