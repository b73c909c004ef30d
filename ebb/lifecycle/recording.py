"""Every finished run leaves a record, which outlives its job.

Whoever stores the outcome makes the record right after it. `shutdown` makes one that is missing: after a
crash or a refusal, and for runs that an earlier release stored.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ebb.core import objects, policies, quantities
from ebb.core.errors import Blocked, Invalid
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj, dig
from ebb.core.states import JobState, Phase
from ebb.core.writes import Create, Event, Write
from ebb.kinds.view import View
from ebb.lifecycle import attempts, expiry, restores, revisions, runs
from ebb.records import credentials, record, result_objects

_GPU = re.compile(r"\.com/(gpu(\.shared)?|mig-[\w.]+|i915|xe)(?![\w-])")


def with_outcome(view: View, status: Obj, keep: Sequence[Write]) -> list[Write]:
    """To follow the write of this final status, which `keep` comes before."""
    snapshot = view.snapshot.assuming(write.obj for write in keep if isinstance(write, Create))
    metadata = view.job["metadata"] | {"managedFields": None}  # their times are of earlier writes
    ended = View(view.kind, view.job | {"metadata": metadata, "status": status}, snapshot)
    return [] if restores.lacks_outcome(ended) else [Create(made(ended), optional=True)]


def next_writes(view: View) -> list[Write]:
    """After these, `is_complete` tells whether any was refused."""
    for ran in unrecorded(view):
        run = ran.ledger.run
        asked: list[Write] = [*result_objects.disown(ran.job, run, view.snapshot)]
        asked.append(Create(made(ran), optional=True))
        refusal = next(filter(None, map(view.snapshot.refusal_of, asked)), None)
        if refusal is None:
            return asked
        message = f"the record of run {run} cannot be stored, and each sweep tries again: {refusal}"
        event = Event(view.job, "HistoryNotStored", message, warning=True)
        return view.snapshot.pending([event])
    return []


def is_complete(view: View) -> bool:
    return next(unrecorded(view), None) is None


def require_results_kept(view: View) -> None:
    """Before a new run wipes the status. Raises Blocked."""
    if view.status.get("results") and any(ran is view for ran in unrecorded(view)):
        message = "the new run waits, since the last run's results are only in the job's status"
        raise Blocked("ResultsHeld", message, "See the Event HistoryNotStored for the cause.")


def unrecorded(view: View) -> Iterator[View]:
    """The job as each run left it that has ended and lacks a record, as far as that is still known."""
    ledger = view.ledger
    # After a restore the status may come late.
    first = min(ledger.recorded + 1, ledger.run) if ledger.restored else ledger.recorded + 1
    for run in range(first, ledger.run + 1):
        if ran := None if view.snapshot.get(record.ref(view.job, run)) else as_left_by(view, run):
            yield ran


def as_left_by(view: View, run: int) -> View | None:
    ledger = view.ledger
    if run == ledger.run:
        has_ended = view.stored.phase.is_final and not (ledger.resetting or restores.lacks_outcome(view))
        return view if has_ended else None
    status = view.kind.earlier_status(view, run) if run < ledger.run else None
    earlier = Ledger(run=run, starts=1, origins=ledger.origins).annotations(view.job)
    job = view.job | {"metadata": view.job["metadata"] | {"annotations": earlier}, "status": status}
    return View(view.kind, job | {"spec": None}, view.snapshot) if status else None


def made(view: View) -> Obj:
    """For a job with a final status."""
    ledger, outcome = view.ledger, view.stored
    ran = _as_it_ran(view)
    ended = ledger.ended or expiry.end_time(view)
    seconds = attempts.seconds_until(view, ended)
    gpus = _gpus(ran)
    uid = result_objects.uid_of(view.job, ledger.run)
    facts = {
        "ref": f"{view.name}@{ledger.run}-{uid[:8]}",
        "job": view.name,
        "kind": view.kind.api.kind,
        "uid": uid,
        "run": ledger.run,
        "state": outcome.phase.value,
        "cause": _cause(outcome),
        "message": objects.clip(outcome.message, 1024),
        "attempts": _attempts(ledger),
        "created": view.job["metadata"]["creationTimestamp"],
        "started": _started(view),
        "ended": ended,
        "seconds": seconds,
        "gpus": gpus,
        "gpuSeconds": None if gpus is None or seconds is None else gpus * seconds,
        "images": _images(view),
        "labels": objects.labels(view.job),
        "spec": credentials.hidden(ran.spec) or None,
        "edits": credentials.hidden(policies.edits(ran.job)),
        "origins": ledger.origins,
    }
    return record.new(view.job, facts | view.kind.outputs(ran))


def _as_it_ran(view: View) -> View:
    """Without later edits. It has no spec if that is lost."""
    if view.spec and not runs.is_edited(view):
        return view
    kept = revisions.latest(view, view.ledger.run)
    annotations = view.ledger.annotations(view.job) | (kept.get("edits") or {})
    job = view.job | {"metadata": view.job["metadata"] | {"annotations": annotations}}
    return View(view.kind, job | {"spec": kept.get("spec")}, view.snapshot)


def _attempts(ledger: Ledger) -> int:
    """Another operator kept no ledger."""
    return ledger.starts + ledger.restarts if ledger.spec else 1


def _cause(outcome: JobState) -> str:
    return (outcome.cause or outcome.reason) if outcome.phase is Phase.FAILED else ""


def _started(view: View) -> str | None:
    ledger = view.ledger
    first = revisions.first_start(view) if ledger.starts > 1 or not ledger.since else ""
    return first or ledger.since or view.status.get("startTime") or view.status.get("lastScheduleTime")


def _images(view: View) -> dict[str, str | None]:
    """Each image as the pod names it, with the digest that the node resolved it to."""
    found: dict[str, str | None] = {}
    for pod in view.pods if view.ledger.since else ():
        for spec, status in (
            ("initContainers", "initContainerStatuses"),
            ("containers", "containerStatuses"),
        ):
            pulled = {each["name"]: each.get("imageID") for each in dig(pod, "status", status, default=[])}
            for container in dig(pod, "spec", spec, default=[]):
                image = container.get("image", "")
                found[image] = found.get(image) or pulled.get(container["name"]) or None
    return found


def _gpus(view: View) -> int | None:
    """What all its pods ask for together. None if that is not known."""
    if not view.spec:
        return None
    pods = view.pods if view.ledger.since else []
    has_none = pods and not any(_GPU.search(str(spec)) for spec in (view.spec, *(p["spec"] for p in pods)))
    if has_none or not _attempts(view.ledger):
        return 0  # rendering the pods may cost reads
    with suppress(Invalid, Blocked):
        sets = view.kind.pod_sets(view)
        asked = quantities.sum_requests((each.count, each.template["spec"]) for each in sets)
        return int(sum(quantities.parse(amount) for name, amount in asked.items() if _GPU.search(name)))
    return None
