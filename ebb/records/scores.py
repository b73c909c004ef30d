"""Scores in one shape for all kinds."""

import json
import math
from collections.abc import Iterator
from typing import NamedTuple

from ebb.core.objects import Obj, dig

NO_FILTER = "none"


class Score(NamedTuple):
    task: str
    metric: str
    filter: str
    value: float | None  # None where the job's own is not a finite number
    stderr: float | None = None
    part: tuple[int, int] | None = None  # items that were scored, and that the task has, where these differ


def figure(number: float) -> str:
    return f"{number:.4f}" if number == 0 or 1e-3 <= abs(number) < 1e7 else f"{number:.3e}"


def of_trainer(status: Obj) -> list[Score]:
    metrics = dig(status, "trainerStatus", "metrics", default=[])
    return [Score("", metric.get("name", ""), NO_FILTER, _number(metric.get("value"))) for metric in metrics]


def scores_in(result_file: str | bytes) -> Iterator[Score]:
    return scores_of(decoded(result_file))


def scores_of(document: Obj) -> Iterator[Score]:
    """lm-eval keys a score as `metric,filter`, and its standard error as `metric_stderr,filter`."""
    tasks = document.get("results")
    for task, entries in tasks.items() if isinstance(tasks, dict) else ():
        part = _part(document, task)
        for key, value in entries.items() if isinstance(entries, dict) else ():
            metric, comma, filter_ = key.partition(",")
            if comma and not metric.endswith("_stderr"):
                stderr = entries.get(f"{metric}_stderr,{filter_}")
                yield Score(task, metric, filter_, _number(value), _number(stderr), part)


def _part(document: Obj, task: str) -> tuple[int, int] | None:
    """lm-eval counts the items of tasks only. A group has those of all tasks below it."""
    members = [task]
    for member in members:
        below = dig(document, "group_subtasks", member)
        if isinstance(below, list):
            members += [name for name in map(str, below) if name not in members]
    scored, total = (
        int(sum(_number(dig(document, "n-samples", member, key)) or 0 for member in members))
        for key in ("effective", "original")
    )
    return (scored, total) if scored < total else None


def decoded(text: str | bytes) -> Obj:
    """Empty for anything but a JSON object."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return document if isinstance(document, dict) else {}


def _number(value: object) -> float | None:
    try:
        number = float(value) if isinstance(value, int | float | str) else math.nan
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None
