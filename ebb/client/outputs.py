"""A run's scores and artifacts, in one shape for all kinds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ebb.client import origin
from ebb.client.as_user import optional
from ebb.client.jobs import Job
from ebb.client.runs import Run
from ebb.core import apis
from ebb.core.errors import EbbError
from ebb.core.objects import Obj
from ebb.kinds.view import View
from ebb.records import reading
from ebb.records.scores import Score, scores_in

PART_FIELDS = ("items", "scored", "total")


class Artifact(NamedTuple):
    location: str  # its URL, or its name alone where the store is no longer known
    run_id: str
    commit: str


@dataclass(frozen=True)
class Outputs:
    job: str  # as a column's heading
    origin: Obj = field(default_factory=dict, kw_only=True)  # the run's number and spec
    scores: Sequence[Score] = ()
    artifacts: Sequence[Artifact] = ()
    fault: str = ""  # why its scores cannot be given

    def __bool__(self) -> bool:
        return bool(self.scores or self.artifacts or self.fault)


def gather(runs: Sequence[Run]) -> tuple[list[Outputs], list[str]]:
    """The outputs, and an error for each run that has none."""
    found, errors = [], []
    for run in runs:
        try:
            found.append(replace(of_run(run), origin=origin.of(run)))
        except EbbError as error:
            errors.append(str(error))
    return found, errors


def of_run(run: Run) -> Outputs:
    view, made = run.job.view(run.cluster.client), None
    if run.is_current:  # a restore may have lost its status
        made = (latest(view, run.label) or of_facts(run.facts, run.label)) if run.has_ended() else None
    elif view.kind.api == apis.LMEVALJOB:
        made = _evaluated(view, run.number, run.label)
    else:
        made = of_facts(run.facts, run.label)
    if not made:
        raise run.lack("results")
    if made.fault:
        raise EbbError(made.fault)
    return made


def latest(view: View, label: str) -> Outputs:
    if view.kind.api != apis.LMEVALJOB:
        facts = optional(lambda: view.kind.outputs(view))
        return of_facts(facts or view.kind.outputs(Job(view.job).alone), label)
    try:
        may_have = view.status.get("results") or view.ledger.restored
        return _evaluated(view, None, label) if may_have else Outputs(label)
    except EbbError as error:
        return Outputs(label, fault=str(error))


def of_facts(facts: Obj, label: str) -> Outputs:
    scores = [Score._make((*row[:5], row[5] and tuple(row[5]))) for row in facts.get("scores") or ()]
    artifacts = [
        Artifact(each["location"], each["runId"], each["commit"]) for each in facts.get("artifacts", ())
    ]
    return Outputs(label, scores, artifacts)


def _evaluated(view: View, number: int | None, label: str) -> Outputs:
    with reading.Run(view.snapshot.source, view.job, number) as run:
        return Outputs(label, list(scores_in(run.scores())))


def fields(score: Score) -> Obj:
    found = score._asdict()
    if part := found.pop("part"):
        found |= dict(zip(PART_FIELDS, (f"{part[0]} of {part[1]}", *part), strict=True))
    return found


def as_data(results: Sequence[Outputs]) -> list[Obj]:
    return [
        {
            "job": result.job,
            "scores": [fields(score) for score in result.scores],
            "artifacts": [
                {"location": made.location, "runId": made.run_id, "commit": made.commit}
                for made in result.artifacts
            ],
            **result.origin,
        }
        for result in results
    ]
