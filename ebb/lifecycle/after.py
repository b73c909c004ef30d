"""`ebb.dev/after`: a job that waits for other jobs of its namespace to succeed.

A waiter makes itself an owner of a small ConfigMap named after the job that it waits for. That job's end
reads the one object and wakes its owners, and the garbage collector removes it with the last of them.
A job that expires leaves its outcome in another, until a later run of that name takes its place.
"""

from collections.abc import Callable
from contextlib import suppress

from ebb import kinds
from ebb.core import apis, formats, objects, well_known
from ebb.core.apis import Ref
from ebb.core.errors import Fault, Invalid, TransientError
from ebb.core.objects import Obj
from ebb.core.states import JobState, Phase
from ebb.core.writes import Confirm, Create, Delete, Patch, Wake, Write
from ebb.kinds.view import View
from ebb.lifecycle import restores, runs

WAITING = "WaitingForJobs"
MAX_TARGETS = 32
_MAX_SEARCHED = 256  # jobs read in search of a cycle
_FIELD = f"metadata.annotations[{well_known.AFTER}]"


def targets(job: Obj) -> list[Ref]:
    """Raises Invalid."""
    entries = [entry.strip() for entry in objects.annotations(job).get(well_known.AFTER, "").split(",")]
    if len(entries) > MAX_TARGETS:
        raise Invalid([Fault(_FIELD, f"may name at most {MAX_TARGETS} jobs")])
    found = []
    for entry in filter(None, entries):
        word, _, name = entry.partition("/")
        api = kinds.named(word)
        if api is None or not formats.is_name(name):
            known = ", ".join(api.kind for api in kinds.JOB_APIS)
            raise Invalid(
                [Fault(_FIELD, f"{objects.clip(entry, 80)!r} must be KIND/NAME, with one of {known}")]
            )
        found.append(Ref(api, objects.namespace(job), name))
    return list(dict.fromkeys(found))


def upstream(job: Obj, get: Callable[[Ref], Obj | None]) -> list[Ref]:
    """The jobs that it waits for, directly or not. It has more of them than any of those has."""
    found: dict[Ref, None] = {}
    queue = [job]
    while queue and len(found) < _MAX_SEARCHED:
        with suppress(Invalid):  # that job fails by itself
            new = [ref for ref in targets(queue.pop(0)) if ref not in found]
            found |= dict.fromkeys(new)
            queue += filter(None, map(get, new))
    return list(found)


def hold(view: View) -> JobState | None:
    """Why the job cannot start yet, or ever. It is asked before each start."""
    awaited = []
    for ref in _pending(view):
        other = runs.view_of(view.snapshot, ref)
        if outcome := _outcome(other) if other else _last_outcome(view, ref):
            verb = "was cancelled" if outcome.phase is Phase.CANCELLED else "failed"
            message = objects.clip(f"it waits for {_title(ref)}, which {verb}: {outcome.message}", 1024)
            remedy = f"Fix {_title(ref)} and run it again, then use `ebb rerun` on this job."
            return JobState(Phase.FAILED, "DependencyFailed", message.rstrip(": "), remedy)
        awaited.append(_title(ref) + _remark(other))
    if not awaited:
        return None
    if cycle := _cycle(view):
        message = f"these jobs wait for each other in a cycle: {' -> '.join(map(_title, cycle))}"
        remedy = f"Take one of them out of {well_known.AFTER}, then use `ebb rerun`."
        return JobState(Phase.FAILED, "DependencyCycle", objects.clip(message, 1024), remedy)
    message = f"waiting for {', '.join(awaited)} to succeed"
    return JobState(Phase.WAITING, WAITING, message, "It starts by itself when they have.")


def enlist(view: View) -> list[Write]:
    """Ask to be woken by each job that has yet to end."""
    writes: list[Write] = []
    me = {key: objects.owner_reference(view.job)[key] for key in ("apiVersion", "kind", "name", "uid")}
    for ref in _pending(view):
        other = runs.view_of(view.snapshot, ref)
        writes += forget(other) if other else []
        name = _list_name(ref)
        waiting_list = view.get(apis.CONFIG_MAP, name)
        if waiting_list is None:
            metadata = {"name": name, "namespace": view.namespace, "ownerReferences": [me]}
            writes.append(Create(apis.CONFIG_MAP.new(name, metadata=metadata, data={"job": _title(ref)})))
        elif view.uid not in (owner["uid"] for owner in objects.owners(waiting_list)):
            writes.append(
                Patch(waiting_list, {"metadata": {"ownerReferences": [*objects.owners(waiting_list), me]}})
            )
    return [write for write in writes if not view.snapshot.refusal_of(write)]  # the sweep wakes it then


def wake_waiters(view: View) -> list[Write]:
    owners = objects.owners(view.get(apis.CONFIG_MAP, _list_name(view.ref)) or {})
    named = ((kinds.named(owner["kind"]), owner["name"]) for owner in owners)
    return [Wake(Ref(api, view.namespace, name)) for api, name in named if api]


def remember(view: View) -> list[Write]:
    """Leave the outcome of a job that is about to expire."""
    ref = tombstone(view.ref)
    if found := view.snapshot.get(ref):
        if objects.is_terminating(found):
            raise TransientError(f"{objects.title(found)} is still being deleted")
        return forget(view)
    data = {"job": _title(view.ref), "uid": view.uid, "run": str(view.ledger.run)}
    if outcome := _outcome(view):
        data |= {"state": outcome.phase.value, "message": objects.clip(outcome.message, 1024)}
    return [Create(ref.api.new(ref.name, metadata={"name": ref.name, "namespace": ref.namespace}, data=data))]


def forget(view: View) -> list[Write]:
    """Drop the outcome that an earlier job of this name, or an earlier run, has left."""
    found = view.snapshot.get(tombstone(view.ref))
    if found is None or objects.is_terminating(found):
        return []
    is_own = {"uid": view.uid, "run": str(view.ledger.run)}.items() <= found.get("data", {}).items()
    return [] if is_own else [Confirm(view.job), Delete(found)]


def tombstone(job: Ref) -> Ref:
    return Ref(apis.CONFIG_MAP, job.namespace, f"ebb-expired-{objects.digest(_title(job))}")


def _last_outcome(view: View, ref: Ref) -> JobState | None:
    """Of a job that is gone, if it expired."""
    data = objects.dig(view.snapshot.get(tombstone(ref)), "data", default={})
    phase = next((phase for phase in Phase if phase.is_final and phase == data.get("state")), None)
    return JobState(phase, message=data.get("message", "")) if phase else None


def _pending(view: View) -> list[Ref]:
    """The named jobs that have not succeeded, or else those further up the chain that are running again."""

    def has_succeeded(ref: Ref) -> bool:
        other = runs.view_of(view.snapshot, ref)
        if other is None and view.ledger.starts:
            return True  # it was deleted after it had served
        outcome = _outcome(other) if other else _last_outcome(view, ref)
        return outcome is not None and outcome.phase is Phase.SUCCEEDED

    def is_running(ref: Ref) -> bool:
        other = runs.view_of(view.snapshot, ref)
        return other is not None and ref != view.ref and not _has_ended(other)

    if view.ledger.since:
        return []
    named = [ref for ref in targets(view.job) if not has_succeeded(ref)]
    return named or list(filter(is_running, upstream(view.job, view.snapshot.get)))


def _has_ended(view: View) -> bool:
    return view.kind.stored(view.job).phase.is_final and not (view.ledger.resetting or runs.wants_rerun(view))


def _outcome(view: View) -> JobState | None:
    """None for one that is about to run again, for the success of an earlier spec, and if it was lost."""
    stored = view.kind.stored(view.job)
    is_stale = stored.phase is Phase.SUCCEEDED and runs.is_outdated(view)
    return stored if _has_ended(view) and not is_stale and not restores.lacks_outcome(view) else None


def _remark(other: View | None) -> str:
    if other is None:
        return " (which does not exist yet)"
    if restores.lacks_outcome(other):
        return " (which was restored without its outcome, and needs `ebb rerun`)"
    return " (which was edited after it ran, and needs `ebb rerun`)" if _has_ended(other) else ""


def _cycle(view: View) -> list[Ref]:
    paths, seen = [[view.ref]], {view.ref}
    while paths and len(seen) < _MAX_SEARCHED:
        path = paths.pop(0)
        other = runs.view_of(view.snapshot, path[-1])
        try:
            awaited = _pending(other) if other and not _outcome(other) else []
        except Invalid:
            continue  # that job fails by itself
        if view.ref in awaited:
            return [*path, view.ref]
        paths += [[*path, ref] for ref in awaited if ref not in seen]
        seen.update(awaited)
    return []


def _title(ref: Ref) -> str:
    return f"{ref.api.kind}/{ref.name}"


def _list_name(ref: Ref) -> str:
    return f"ebb-after-{objects.digest(_title(ref))}"
