"""Evaluations as one HTML page. Tables and charts are plain markup; the script sorts and shows the items."""

import base64
import gzip
import hashlib
import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import jinja2

from ebb.client.analysis.comparison import Comparison, Rules, Verdict, p_value, plain, signed
from ebb.client.analysis.estimates import Estimates, Key
from ebb.client.analysis.questions import Question
from ebb.core.errors import EbbError
from ebb.core.objects import Obj, clip
from ebb.records.evaluation import Evaluation

_FILES = Path(__file__).with_name("page")
TEXT_LIMIT = 20_000  # bytes of one prompt or answer


class _Axis:
    """From a number to its place in a chart, in percent."""

    def __init__(self, numbers: Iterable[float | None], is_reversed: bool = False) -> None:
        known = [number for number in numbers if number is not None] or [0]
        self.low, self.high = sorted([min(known), max(known)], reverse=is_reversed)

    def __call__(self, number: float) -> float:
        span = self.high - self.low
        return round(4 + 92 * ((number - self.low) / span), 1) if span else 50


def save(evaluations: Sequence[Evaluation], path: Path) -> None:
    text = page(evaluations)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", errors="replace")
    except OSError as error:
        raise EbbError(f"cannot write {path}: {error.strerror}") from None


def page(evaluations: Sequence[Evaluation]) -> str:
    """The first is the base."""
    runs = [Estimates(evaluation) for evaluation in evaluations]
    keys = list(dict.fromkeys(key for run in runs for key in run.scores))
    comparison = Comparison(runs, Rules())
    points = {key: [_point(run, key) for run in runs] for key in keys}
    choices, items = _items(runs, keys)

    # Scores of one metric share a scale, so that its tasks can be read against each other.
    scores: dict[str, list[float | None]] = defaultdict(list)
    differences: dict[tuple[str, bool | None], list[float]] = defaultdict(list)
    for key in keys:
        scores[key.metric] += [number for point in points[key] for number in point]
    for row in comparison:
        ends = [abs(end or 0) for end in (row.difference, row.low, row.high)]
        differences[row.metric, row.higher_is_better] += [max(ends), -max(ends)]
    order = list(range(len(runs)))
    if all(each.finished for each in evaluations):
        order.sort(key=lambda place: evaluations[place].finished or datetime.now(UTC))

    style, script = ((_FILES / name).read_text(encoding="utf-8") for name in ("style.css", "script.js"))
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"plain": plain, "signed": signed, "p_value": p_value, "sha256": _sha256}
    return environment.from_string((_FILES / "page.html").read_text(encoding="utf-8")).render(
        style=style,
        script=script,
        runs=evaluations,
        rows=[(row, runs.index(comparison.run_of(row))) for row in comparison],
        tested=comparison.tested,
        verdicts=list(Verdict),
        points=points,
        counts={
            key: dict.fromkeys(e.count for run in runs if (e := run.get(key)) and e.count) for key in keys
        },
        is_lower_better={key: any(run.directions(key) == {False} for run in runs) for key in keys},
        score_axes={metric: _Axis(numbers) for metric, numbers in scores.items()},
        difference_axes={key: _Axis(numbers, key[1] is False) for key, numbers in differences.items()},
        course_axes={key: _Axis(number for point in points[key] for number in point) for key in keys},
        order=order,
        choices=choices,
        items=items,
        utc=UTC,
    )


def _point(run: Estimates, key: Key) -> tuple[float | None, ...]:
    """The score, and the ends of its interval."""
    estimate = run.get(key)
    return (estimate.value, *(estimate.interval() or (None, None))) if estimate else (None, None, None)


def _items(runs: Sequence[Estimates], keys: Sequence[Key]) -> tuple[dict[Key, str], str]:
    """The value in the page's menu for each score that has items, and all items as gzipped JSON in base64."""
    texts: dict[str, int] = {"": 0}  # runs share most of theirs
    tasks: list[Obj] = []
    choices: dict[Key, str] = {}
    for task, filter_ in dict.fromkeys((key.task, key.filter) for key in keys):
        own = [key for key in keys if (key.task, key.filter) == (task, filter_)]
        # Only a mean gives each item a score of its own. Those that are right or wrong come first.
        means = {key: e.is_share for key in own for run in runs if (e := run.get(key)) and e.is_mean}
        metrics = sorted(means, key=lambda key: not means[key])
        joined: dict[tuple[str, int], list[Any]] = {}
        for place, run in enumerate(runs):
            seen: Counter[str] = Counter()
            for item in run.items.get((task, filter_), []):
                seen[item.identity] += 1
                question = run.questions.get((task, filter_, item.doc_id), Question())
                said = [texts.setdefault(clip(text, TEXT_LIMIT), len(texts)) for text in question]
                row = joined.setdefault(
                    (item.identity, seen[item.identity]), [item.doc_id, *[None] * len(runs)]
                )
                row[1 + place] = [*said, *(_number(item.scores.get(key.metric)) for key in metrics)]
        if joined:
            whole = Key(task, "", filter_)
            choices |= {key: f"{len(tasks)}.{place}" for place, key in enumerate(metrics or [whole])}
            about = [
                {
                    "name": key.metric,
                    "isShare": means[key],
                    "sign": -1 if any(run.directions(key) == {False} for run in runs) else 1,
                }
                for key in metrics
            ]
            rows = sorted(joined.values(), key=lambda row: row[0])
            tasks.append({"name": task + whole.label, "metrics": about, "rows": rows})
    data = json.dumps({"runs": [run.run.name for run in runs], "texts": list(texts), "tasks": tasks})
    return choices, base64.b64encode(gzip.compress(data.encode(), compresslevel=4, mtime=0)).decode()


def _number(value: Any) -> float | None:
    return round(float(value), 6) if isinstance(value, int | float) and math.isfinite(value) else None


def _sha256(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
