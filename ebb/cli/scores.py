"""What jobs produced, in one shape for all kinds, and that shape as a table, CSV or Markdown."""

import csv
import io
import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import click

from ebb import objects
from ebb.cli.terminal import Cell, Table, one_line
from ebb.objects import Obj, dig

_NO_FILTER = "none"
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(r"[=+\-@].*|[\d.][\d.,:/e%+ -]*|true|false", re.IGNORECASE)
_MARKUP = re.compile(r"[\\`*\[\]<>|&~#$@!]|(?<![^\W_])_|_(?![^\W_])|:(?=//)")


class Score(NamedTuple):
    task: str
    metric: str
    filter: str
    value: float | None  # None where the job's own is not a finite number
    stderr: float | None = None


class Artifact(NamedTuple):
    name: str
    run: str
    commit: str


@dataclass
class Produce:
    job: str  # as a column's heading
    scores: list[Score] = field(default_factory=list)
    artifacts: list[Artifact] = field(default_factory=list)


def produce_of(job: Obj, label: str = "") -> Produce:
    status = job.get("status") or {}
    metrics = dig(status, "trainerStatus", "metrics", default=[])
    reported = [Score("", entry["name"], _NO_FILTER, _number(entry["value"])) for entry in metrics]
    artifacts = [
        Artifact(entry.get("artifactName", ""), entry.get("runId", ""), entry.get("commitID", ""))
        for entry in status.get("artifacts") or []
    ]
    try:
        evaluated = list(evaluation_scores(json.loads(status.get("results") or "{}")))
    except (ValueError, RecursionError):
        evaluated = []
    return Produce(label or objects.name(job), evaluated + reported, artifacts)


def evaluation_scores(document: object) -> Iterator[Score]:
    """lm-eval keys a score as `metric,filter`, and its standard error as `metric_stderr,filter`."""
    tasks = dig(document, "results")
    for task, entries in tasks.items() if isinstance(tasks, dict) else ():
        for key, value in entries.items() if isinstance(entries, dict) else ():
            metric, comma, filter_ = key.partition(",")
            if comma and not metric.endswith("_stderr"):
                stderr = entries.get(f"{metric}_stderr,{filter_}")
                yield Score(task, metric, filter_, _number(value), _number(stderr))


def _number(value: object) -> float | None:
    try:
        number = float(value) if isinstance(value, int | float | str) else math.nan
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def _figure(number: float) -> str:
    return f"{number:.4f}" if number == 0 or 1e-3 <= abs(number) < 1e7 else f"{number:.3e}"


def _score_text(score: Score | None) -> str:
    if score is None:
        return "-"
    if score.value is None:
        return "n/a"
    return _figure(score.value) + ("" if score.stderr is None else f" ± {_figure(score.stderr)}")


def _grids(produces: Sequence[Produce]) -> Iterator[tuple[list[str], list[list[str]]]]:
    """Headings and rows: the scores with a column for each job, then the artifacts."""
    scored = [produce for produce in produces if produce.scores]
    if scored:
        columns = [{score[:3]: score for score in produce.scores} for produce in scored]
        rows = []
        for key in dict.fromkeys(key for column in columns for key in column):
            task, metric, filter_ = key
            name = metric if filter_ == _NO_FILTER else f"{metric} ({filter_})"
            rows.append([task or "-", name, *(_score_text(column.get(key)) for column in columns)])
        yield ["TASK", "METRIC", *(produce.job for produce in scored)], rows
    made = [[produce.job, *artifact] for produce in produces for artifact in produce.artifacts]
    if made:
        yield ["JOB", "ARTIFACT", "RUN ID", "COMMIT"], [[text or "-" for text in row] for row in made]


def print_tables(produces: Sequence[Produce]) -> None:
    for index, (headings, rows) in enumerate(_grids(produces)):
        if index:
            click.echo()
        Table(headings).print([[Cell(text) for text in row] for row in rows])


def as_markdown(produces: Sequence[Produce]) -> str:
    def line(cells: Sequence[str]) -> str:
        escaped = (_MARKUP.sub(r"\\\g<0>", one_line(cell)) for cell in cells)
        return f"| {' | '.join(escaped)} |\n"

    return "\n".join(
        line(headings) + "|---" * len(headings) + "|\n" + "".join(map(line, rows))
        for headings, rows in _grids(produces)
    )


def as_csv(produces: Sequence[Produce]) -> str:
    """One row for each score or artifact, with numbers in full."""
    rows: list[Obj] = []
    for produce in produces:
        rows += [{"job": produce.job, **score._asdict()} for score in produce.scores]
        rows += [
            {"job": produce.job, "artifact": made.name, "run_id": made.run, "commit": made.commit}
            for made in produce.artifacts
        ]
    text = io.StringIO()
    writer = csv.DictWriter(
        text, list(dict.fromkeys(key for row in rows for key in row)), lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows({key: _csv_value(value) for key, value in row.items()} for row in rows)
    return text.getvalue()


def _csv_value(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = one_line(value)
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
    text = re.sub(r";(?=[ \"]*[=+\-@])", ";'", text)
    return f"'{text}" if _NOT_TEXT.fullmatch(text) else text


def as_data(produces: Sequence[Produce]) -> list[Obj]:
    return [
        {
            "job": produce.job,
            "scores": [score._asdict() for score in produce.scores],
            "artifacts": [
                {"name": made.name, "runId": made.run, "commit": made.commit} for made in produce.artifacts
            ],
        }
        for produce in produces
    ]
