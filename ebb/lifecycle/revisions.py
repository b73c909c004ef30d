"""The spec of each run and the ledger of each attempt, kept in ControllerRevisions.

The roles that read jobs read these too. A spec may hold credentials, so it is not kept in a ConfigMap,
which many workloads may read.
"""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from ebb.core import apis, objects, policies, well_known, work
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj
from ebb.core.states import Phase
from ebb.core.writes import Create, Write
from ebb.driver import logins
from ebb.kinds.view import View
from ebb.lifecycle import children, restores
from ebb.records import history, record, result_objects
from ebb.records.only_copy import OnlyCopy

_ARCHIVE = re.compile(r"-run(\d+)-status$|-mt-result-(\d+)$")
_YOUNG = timedelta(minutes=1)


def keep(view: View, ledger: Ledger) -> list[Write]:
    """Store the ledger with its run's spec. A refusal, as by a quota, holds nothing up."""
    content = objects.digest([view.uid, ledger.generation, ledger.edits, _progress(ledger)])
    name = result_objects.child_name(view.name, f"run{ledger.run}-{content}")
    now = {"spec": view.spec, "edits": policies.edits(view.job) or None}
    data = logins.hidden_in(now) if ledger.seen == ledger.spec else latest(view, ledger.run)
    data = data | {"annotations": ledger.annotations(view.job)}
    revision = children.stamp(view, apis.REVISION.new(name, revision=ledger.run, data=data))
    return [] if view.refusal(revision) or children.namesake(view, revision) else [Create(revision)]


def spec_of(view: View, run: int) -> Obj | None:
    """The spec with which that run last started, without the logins in its URLs."""
    return latest(view, run).get("spec")


def latest(view: View, run: int) -> Obj:
    """That run's `spec`, and its `edits`: the annotations that count as a part of it."""
    kept: list[Obj] = [found["data"] for found in _stored(view) if found["revision"] == run]
    return kept[-1] if kept else {}


def first_start(view: View) -> str:
    """Of the ledger's run. Empty if none is known."""
    kept = (found["data"]["annotations"] for found in _stored(view) if found["revision"] == view.ledger.run)
    return min(filter(None, (Ledger.parse(each, Ledger.owner(each)).since for each in kept)), default="")


def last_ledger(view: View) -> Ledger | None:
    """For a job without one. None unless its annotations were wiped."""
    metadata = view.job["metadata"]
    age = view.now - objects.parse_time(metadata["creationTimestamp"])
    if not view.status and metadata["generation"] == 1 and age < _YOUNG:  # a new run has no status either
        return None
    ledger = _rebuilt(view)
    return None if ledger == Ledger() else ledger


def _rebuilt(view: View) -> Ledger:
    phase = view.kind.stored(view.job).phase
    if stored := _stored(view):
        annotations = stored[-1]["data"]["annotations"]
        if Ledger.owner(annotations) != view.uid and (carried := restores.carried_over(view)):
            return carried  # the revision was restored too, and knows less
        ledger = restores.with_origin(view, annotations, has_ended=phase.is_final)
        running = {objects.uid(obj) for obj in view.work if work.is_released(obj)} - set(ledger.retired)
        # The revision is stored first, so this start may be yet to reach the job.
        starting = {objects.uid(obj) for obj in view.work if work.is_inert(obj)} & set(ledger.work.values())
        if not (phase.is_final or phase.is_underway or running or starting):
            ledger = replace(ledger, since="", began="", work={})
        # Work that exists is recorded anew. If there is none, what the attempt began with is lost.
        starts = ledger.starts or int(phase is Phase.SUCCEEDED)
        ledger = replace(ledger, work={} if view.work else ledger.work, starts=starts)
    elif (phase.is_final or phase.is_underway) and (past := _last_archived_run(view)):
        ledger = Ledger(run=past + 1)
    else:
        ledger = Ledger()
    if view.status.get("results") and _has_only_copy(view, ledger.run):
        ledger = replace(ledger, notes=OnlyCopy().notes())
    return ledger


def later_ledger(view: View) -> Ledger | None:
    """None unless the annotations of an earlier run were put back, as by applying an old export."""
    if all(revision["revision"] <= view.ledger.run for revision in _stored(view)):
        return None
    if objects.version(view.snapshot.source.get(view.ref) or {}) != objects.version(view.job):
        return None  # the later run began after the job was read
    return replace(_rebuilt(view), rerun=view.ledger.rerun)  # the re-run annotation was put back too


def _has_only_copy(view: View, run: int) -> bool:
    """Whether the pod is still there, and the run's index knows no other place for some file."""
    with suppress(ValueError, TypeError):
        index = result_objects.read_index(result_objects.find(view.job, run, "results", view.snapshot))
        is_placed = index.get("claim") or all(map(result_objects.is_placed, index.get("files", [])))
        return not is_placed and not all(map(work.has_ended, view.work))
    return False


def _last_archived_run(view: View) -> int:
    """For a job whose runs have no revisions."""
    names = map(objects.name, view.select(apis.CONFIG_MAP, {well_known.JOB_UID: view.uid}))
    past = [int(match[1] or match[2]) for match in map(_ARCHIVE.search, names) if match]
    for kept in view.select(apis.REVISION, {history.PART: history.RECORD, history.UID: view.uid}):
        past.append(kept["revision"] - (record.status_of(kept) == view.status))
    return max(past, default=0)


def _progress(ledger: Ledger) -> int:
    return ledger.starts + ledger.restarts + ledger.retries


def _stored(view: View) -> list[Obj]:
    """Oldest first."""

    def order(revision: Obj) -> tuple[int, bool, int, str, int]:
        annotations = revision["data"]["annotations"]
        ledger = Ledger.parse(annotations, Ledger.owner(annotations))
        is_since_restore = Ledger.owner(annotations) == view.uid
        made = revision["metadata"]["creationTimestamp"]
        return ledger.run, is_since_restore, _progress(ledger), made, ledger.generation

    found = view.select(apis.REVISION, {well_known.JOB_UID: view.uid})
    return sorted((revision for revision in found if objects.is_controlled_by(revision, view.job)), key=order)
