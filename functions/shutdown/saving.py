"""Saves pods' logs before any write that would cost them, and when something else is about to take them.

The kubelet removes a deleted pod's containers, and so its logs, about a second after they have ended. A
finalizer does not prevent that. So a log is read before the deletion, and followed for a moment after it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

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
_RECENT = 60  # seconds after a reading. A container that is found gone later has left a gap worth a warning


class _Saved(NamedTuple):
    """A pod's latest reading."""

    stage: str  # its containers' states, and the occasion
    time: int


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
    if not (by_run and config.saves_logs(view.settings)):
        return []

    def next_stage(pod: Obj, saved: _Saved) -> str:
        """Empty if the pod need not be read again."""
        statuses = diagnosis.container_statuses(pod)
        state = objects.digest([(s.get("restartCount"), list(s.get("state") or {})) for s in statuses])[:4]
        is_doomed, is_fresh = objects.uid(pod) in doomed, now - saved.time < _FRESH
        if not diagnosis.has_running_container(pod):
            stage, will_do = state, saved.stage == state + _FAILED and (is_fresh or not is_doomed)
        elif not objects.is_terminating(pod):
            stage, will_do = f"{state}-{failures}", saved.stage == state + _STOP and is_fresh
            if is_doomed and not will_do:
                return state + _STOP
        else:  # following must hold up neither a write nor a driver that waits for its answers to be stored
            is_urgent = writes or view.ledger.journal or diagnosis.is_gone(pod)
            stage, will_do = state + (_STOP if is_urgent else _LAST), saved.stage == state + _LAST
        return "" if will_do or stage == saved.stage else stage

    now = int(view.now.timestamp())
    for run, endangered in by_run.items():
        earlier = bundles.saved(view.job, run, history.LOGS, view.snapshot)
        if removals := _remove_outdated(view, earlier):
            return removals
        known = {key: saved for each in earlier for key, saved in _stages(each).items()}
        stages, wanted = {key: known[key] for key in map(_key, pods) if key in known}, []
        for pod in endangered:
            if stage := next_stage(pod, saved := stages.get(_key(pod), _Saved("", 0))):
                is_recent = saved.stage.endswith(_STOP) or now - saved.time < _RECENT
                wanted.append(capture.Wanted(pod, stage.endswith(_LAST), is_recent))
                stages[_key(pod)] = _Saved(stage, now)
        if wanted and (saving := _save(view, run, wanted, stages, earlier)):
            return saving
    return []


def _taken_by(view: View, write: Write) -> Iterator[Obj]:
    """A pod without the finalizer may go unseen. A change to the spec of work stops it."""
    if not isinstance(write, Delete | Patch):
        return
    obj = write.obj
    if obj["kind"] == "Pod":
        if isinstance(write, Delete) or write.patch == work.untrack_patch(obj):
            yield obj
    elif isinstance(write, Patch):
        yield from view.pods if work.is_work(obj) and "spec" in write.patch else ()
    elif obj["kind"] == "Job":
        yield from (pod for pod in view.pods if objects.is_controlled_by(pod, obj))
    elif work.is_work(obj) or view.kind.api.describes(obj):
        yield from view.pods


def _is_exposed(view: View, pod: Obj) -> bool:
    """After a failure a Job deletes its other pods, and a kubelet forgets the start before the last."""
    is_restarted = any(status.get("restartCount") for status in diagnosis.container_statuses(pod))
    return work.is_tracked(pod) and (is_restarted or not objects.is_controlled_by(pod, view.job))


def _failures(view: View, pods: Sequence[Obj]) -> int:
    staying = (pod for pod in pods if _is_exposed(view, pod) and not objects.is_terminating(pod))
    statuses = (status for pod in staying for status in diagnosis.container_statuses(pod))
    return sum(s.get("restartCount", 0) + bool(dig(s, "state", "terminated", "exitCode")) for s in statuses)


def _key(pod: Obj) -> str:
    return objects.digest(objects.uid(pod))[:8]


def _stages(bundle: bundles.Bundle) -> dict[str, _Saved]:
    with suppress(KeyError, AttributeError, TypeError, ValueError):  # users may edit it
        return {key: _Saved(str(stage), int(time)) for key, (stage, time) in bundle.about["stages"].items()}
    return {}


def _save(
    view: View,
    run: int,
    wanted: list[capture.Wanted],
    stages: dict[str, _Saved],
    earlier: list[bundles.Bundle],
) -> list[Write]:
    """The new bundle takes in those that the namespace has. Two that overlap are merged by the next."""
    names = [objects.name(each.obj) for each in earlier]
    key = objects.digest([{pod: saved.stage for pod, saved in stages.items()}, names])
    size = _READ_SIZE_FOR_STORE if config.store_url(view.settings) else _READ_SIZE
    read = view.snapshot.once(key, partial(capture.read, view, wanted, size))
    lacking = {log.uid for log in read if log.problem}
    for pod in (each.pod for each in wanted if objects.uid(each.pod) in lacking):
        if not diagnosis.has_running_container(pod):  # its stage will not change, yet it gets another try
            stage, time = stages[_key(pod)]
            stages[_key(pod)] = _Saved(stage + _FAILED, time)
    old: list[Log] = []
    for each in earlier:
        with suppress(ValueError):
            old += logs.unpacked(each.content)
    about: Obj = {"stages": stages, "order": max((each.order for each in earlier), default=0) + 1}
    about["replaces"] = [objects.name(each.obj) for each in earlier if each.size]
    about["empty"] = not any(log.text for log in (*old, *read))
    content, limit = partial(logs.packed, logs.merged([*old, *read])), config.log_limit(view.settings)
    writes = bundles.store(view.job, run, history.LOGS, key, about, content, limit, view.snapshot)
    return view.snapshot.pending((*_warning(view, read), *writes))


def _remove_outdated(view: View, earlier: list[bundles.Bundle]) -> list[Write]:
    replaced = str([each.about.get("replaces") for each in earlier])  # any JSON: users may edit it
    # Many pods that go one by one make many readings without a line. The latest has the stages.
    by_worth = [*sorted(earlier[:-1], key=lambda each: not each.about.get("empty")), *earlier[-1:]]
    outdated = [*by_worth[:-_MOST_BUNDLES], *(each for each in earlier if objects.name(each.obj) in replaced)]
    return [Delete(each.obj) for each in outdated if not view.refusal(each.obj)]


def _warning(view: View, read: list[Log]) -> list[Event]:
    lacking = [log for log in read if log.problem]
    if not lacking:
        return []
    others = f" and {len(lacking) - 1} more" if lacking[1:] else ""
    said = f"the log of {lacking[0].title}{others} was not saved whole: {lacking[0].problem}"
    return [Event(view.job, "LogsNotSaved", said, warning=True)]
