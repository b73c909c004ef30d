"""Which run a job is on, and whether the user has asked for another."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ebb import kinds, marks, objects
from ebb.apis import Ref
from ebb.kinds.base import Observation
from ebb.kinds.view import View
from ebb.ledger import Ledger
from ebb.objects import Obj
from ebb.snapshot import Snapshot
from ebb.standing import Phase
from ebb.writes import Write

_MAX_RETIRED = 2000  # at a time, to stay well inside the 256 KiB that annotations may take


def view_of(snapshot: Snapshot, ref: Ref) -> View | None:
    job = snapshot.get(ref) if ref.api in kinds.JOB_APIS else None
    return View(kinds.load(ref.api), job, snapshot) if job else None


def spec_hash(view: View) -> str:
    return objects.digest(_essence(view.spec, view.kind.suspend_path))


def _essence(value: Any, skipped: tuple[str, ...] = ()) -> Any:
    """Without `suspend`, or the false and empty values that one CRD fills in and another does not."""
    if isinstance(value, list):
        return [_essence(item) for item in value]
    if not isinstance(value, dict):
        return value
    pairs = (
        (key, _essence(item, skipped[1:] if skipped[:1] == (key,) else ()))
        for key, item in value.items()
        if skipped != (key,)
    )
    return {key: item for key, item in pairs if item is not False and item not in (None, "", [], {})}


def generation(view: View) -> int:
    return int(objects.dig(view.job, "metadata", "generation", default=0))


def is_edited(view: View) -> bool:
    """A new default in the CRD changes the hash, but not the generation: that is no edit."""
    ledger = view.ledger
    return bool(ledger.spec) and ledger.generation != generation(view) and ledger.spec != spec_hash(view)


def _rerun_token(view: View) -> str:
    return objects.annotations(view.job).get(marks.RERUN, view.ledger.rerun)


def is_current(view: View) -> bool:
    """Whether the ledger has taken in all that would otherwise ask for a new run once this one ends."""
    return bool(view.ledger.spec) and not is_edited(view) and _rerun_token(view) == view.ledger.rerun


def wants_rerun(view: View) -> bool:
    if view.kind.asks_rerun(view.job):
        return True
    phase = view.kind.stored(view.job).phase
    if not phase.is_final:
        return False
    never_started = phase is Phase.FAILED and not view.ledger.starts
    if _rerun_token(view) != view.ledger.rerun:
        return True
    return (view.kind.reruns_on_edit or never_started) and is_edited(view)


def noted(ledger: Ledger, observation: Observation | None) -> Ledger:
    if observation is None:
        return ledger
    notes = ledger.notes if observation.notes is None else observation.notes
    return replace(ledger, notes=notes, done=sorted({*ledger.done, *observation.done}))


def retire(view: View, doomed: Iterable[Obj]) -> Ledger:
    """The ledger with this work marked as Ebb's to remove, so that nobody takes it for lost."""
    lingering = {objects.uid(obj) for obj in view.all_work} & set(view.ledger.retired)
    uids = lingering | {objects.uid(obj) for obj in list(doomed)[: max(_MAX_RETIRED - len(lingering), 0)]}
    kept = {title: uid for title, uid in view.ledger.work.items() if uid not in uids}
    return replace(view.ledger, work=kept, retired=sorted(uids))


def current(view: View, ledger: Ledger) -> Ledger:
    return replace(ledger, spec=spec_hash(view), generation=generation(view), rerun=_rerun_token(view))


def record(view: View, ledger: Ledger) -> list[Write]:
    """The write that stores this ledger, brought up to date with the job. None if nothing would change."""
    if ledger == view.ledger and is_current(view):
        return []
    return [current(view, ledger).store(view.job)]
