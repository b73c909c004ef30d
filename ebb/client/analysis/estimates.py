"""What one run says about each of its scores: the value, how sure it is, and the items behind it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ebb.client.analysis import aggregations, statistics
from ebb.client.analysis.aggregations import Aggregation
from ebb.client.analysis.questions import Question
from ebb.client.analysis.statistics import Array, Mean, Test
from ebb.core.objects import Obj, dig
from ebb.records.evaluation import Evaluation, Item
from ebb.records.scores import NO_FILTER, scores_of

_FEW = 20  # changed items: with more, a sign test's p-value is too small to matter


class Key(NamedTuple):
    task: str
    metric: str
    filter: str

    @property
    def label(self) -> str:
        return self.metric if self.filter == NO_FILTER else f"{self.metric} ({self.filter})"


@dataclass(frozen=True)
class Estimate:
    value: float
    count: int  # of items; 0 if it is unknown
    mean: Mean | None = None  # of the logarithm, if the score is exponential. None without a standard error
    is_exponential: bool = False
    is_share: bool = False  # of items that are right or wrong
    is_mean: bool = False  # of its items' scores
    items: Sequence[Item] = ()  # in an order that is the same for runs with the same questions
    logged: Sequence[Any] = ()  # their values for this metric
    values: Array | None = None  # their pseudo-values; one for each document where a group's tasks share some
    logarithms: Array | None = None
    lack: str = ""  # why it has no `values`
    weights: str = ""  # of a group's tasks, if its score shows them

    @property
    def share(self) -> tuple[int, int]:
        return round(self.value * self.count), self.count

    def interval(self) -> tuple[float, float] | None:
        if self.is_share:
            return statistics.proportion_interval(*self.share)
        if not self.mean or not self.mean.variance:
            return None
        with np.errstate(over="ignore"):
            low, high = np.exp(self.mean.interval()) if self.is_exponential else self.mean.interval()
        return (float(low), float(high)) if math.isfinite(high) else None


def are_paired(base: Estimate, new: Estimate) -> bool:
    return bool(base.items) and [i.identity for i in base.items] == [i.identity for i in new.items]


def flipped(base: Estimate, new: Estimate) -> tuple[int, int]:
    """How many paired items fell, and how many rose."""
    changes = np.asarray(new.values) - np.asarray(base.values)
    return int((changes < 0).sum()), int((changes > 0).sum())


def test(base: Estimate, new: Estimate) -> Test | None:
    """The sharpest that both runs allow."""
    are_shares = base.is_share and new.is_share
    if base.values is not None and new.values is not None and are_paired(base, new):
        if are_shares:
            return statistics.mcnemar(*flipped(base, new), base.count)
        logs = (
            None if base.logarithms is None or new.logarithms is None else (base.logarithms, new.logarithms)
        )
        found = statistics.paired(base.values, new.values, logs)
        # The jackknife is too sure of a score that rests on a few items, as F1 does with a rare class.
        changed = sum(a != b for a, b in zip(base.logged, new.logged, strict=True))
        are_few = not base.is_mean and new.value != base.value and 0 < changed <= min(_FEW, base.count / 2)
        if are_few and found.p < 2 / 2**changed:
            return statistics.sign(new.value - base.value, changed, base.count)
        return found
    if are_shares:
        return statistics.fisher(base.share, new.share)
    if base.mean and new.mean and base.is_exponential == new.is_exponential:
        return statistics.welch(base.mean, new.mean, are_logarithms=base.is_exponential)
    return None


class Estimates:
    def __init__(self, run: Evaluation) -> None:
        self.run = run
        self.scores = {Key(*score[:3]): score for score in scores_of(run.results)}
        self._known: dict[Key, Estimate] = {}

    def get(self, key: Key, weights: str = "") -> Estimate | None:
        """None if the score is absent, or no finite number. `weights` settles a group that fits either."""
        score = self.scores.get(key)
        if score is None or score.value is None:
            return None
        if self.tasks(key) != [key.task]:
            return self._of_group(key, score.value, weights)
        if key not in self._known:
            self._known[key] = self._of_task(key, score.value)
        return self._known[key]

    def tasks(self, key: Key) -> list[str]:
        """Those with this metric below a group, at any depth. For a task, itself."""
        names, leaves = [key.task], []
        for name in names:
            below = dig(self.run.results, "group_subtasks", name)
            if below and isinstance(below, list):
                names += [member for member in map(str, below) if member not in names]
            elif key._replace(task=name) in self.scores:
                leaves.append(name)
        return sorted(leaves)

    def entry(self, task: str, section: str, field: str, name: str) -> Obj:
        """Of a list in the task's configuration. Empty if there is none."""
        listed = dig(self.run.results, "configs", task, section)
        return next((e for e in (listed if isinstance(listed, list) else ()) if dig(e, field) == name), {})

    def count(self, task: str) -> int:
        """Where each metric takes only some of the items, lm-eval counts those of the largest."""
        count = dig(self.run.results, "n-samples", task, "effective")
        return int(count) if isinstance(count, int | float) and 0 < count < math.inf else 0

    def directions(self, key: Key) -> set[bool]:
        """What `higher_is_better` says, for a group of all its tasks."""
        said = (dig(self.run.results, "higher_is_better", task, key.metric) for task in self.tasks(key))
        return {direction for direction in said if isinstance(direction, bool)}

    @cached_property
    def items(self) -> dict[tuple[str, str], list[Item]]:
        """Equal documents pair in the order in which they occur."""
        kept = self.run.items() or {key: list(items.values()) for key, items in self._logged.items()}
        return {key: sorted(kept[key], key=lambda item: (item.identity, item.doc_id)) for key in kept}

    @cached_property
    def questions(self) -> dict[tuple[str, str, int], Question]:
        """By task, filter and `doc_id`."""
        return {(*key, item.doc_id): Question.of(sample) for key, item, sample in self._samples()}

    @cached_property
    def _logged(self) -> dict[tuple[str, str], dict[int, Item]]:
        """From the samples, for a run without stored items, and for values that hold text, as BLEU's do."""
        logged: dict[tuple[str, str], dict[int, Item]] = defaultdict(dict)
        for key, item, _ in self._samples():
            logged[key][item.doc_id] = item
        return logged

    def _samples(self) -> Iterator[tuple[tuple[str, str], Item, Obj]]:
        """Without lines of another shape, which a job's own program may have written."""
        for task, sample in self.run.samples():
            with suppress(KeyError, TypeError, ValueError, OverflowError):
                yield (task, str(sample["filter"])), Item.of(sample), sample

    def _of_task(self, key: Key, value: float) -> Estimate:
        how = str(self.entry(key.task, "metric_list", "metric", key.metric).get("aggregation"))
        named = [aggregations.NAMED.get(name) for name in (how, key.metric, "mean")]
        candidates = list(dict.fromkeys(filter(None, [*named, aggregations.POOLED])))
        every = self.items.get((key.task, key.filter), [])
        if every and not any(key.metric in item.scores for item in every):
            every = [self._logged[key.task, key.filter].get(item.doc_id, item) for item in every]
        items = [item for item in every if not _is_blank(item.scores.get(key.metric))]
        count = self.count(key.task) or len(every)
        if not items:
            lack = "has no scores of single items"
        elif len(every) < count:
            lack = f"has scores of {len(every)} of its {count} items"
        elif len(items) == 1:
            lack, count = "has one item", 1
        else:
            lack = "has items from which Ebb cannot compute this score"
            logged = [item.scores[key.metric] for item in items]
            for aggregation in candidates if how != "median" else ():  # a median may equal the mean
                if found := aggregation.pseudo_values(logged, value):
                    return _of_items(value, items, logged, aggregation is aggregations.MEAN, *found)
        if count == 1:
            return Estimate(value, count, lack="has one item")
        return _of_error(value, self.scores[key].stderr, count, candidates[0], lack)

    def _of_group(self, key: Key, value: float, preferred: str) -> Estimate:
        """The result file does not say how a group weighs its tasks, so the weights are those that fit."""
        names = self.tasks(key)
        tasks = [task for name in names if (task := self.get(key._replace(task=name)))]
        fits = {}
        if tasks and len(tasks) == len(names):
            sizes = np.array([self.count(name) or 1 for name in names])
            ways = {"by size": sizes / sizes.sum(), "equal": np.ones(len(names)) / len(names)}
            scores = [task.value for task in tasks]
            fits = {way: weights for way, weights in ways.items() if math.isclose(weights @ scores, value)}
        if fits:
            way = preferred if preferred in fits else next(iter(fits))
            found = _of_tasks(value, list(zip(fits[way].tolist(), tasks, strict=True)))
            return replace(found, weights=way if len(fits) == 1 else "")
        count = sum(task.count for task in tasks)
        return Estimate(value, count, lack="has a score that is no mean of the group's tasks")


def _is_blank(logged: Any) -> bool:
    """A task may give some of its items no value for a metric."""
    return logged is None or logged != logged


def _of_items(
    value: float, items: list[Item], logged: list[Any], is_mean: bool, values: Array, logarithms: Array | None
) -> Estimate:
    is_share = is_mean and all(float(score) in (0, 1) for score in logged)  # it may be logged as text
    values = np.array(logged, dtype=float) if is_share else values
    mean = Mean.of(values if logarithms is None else logarithms)
    is_exponential = logarithms is not None
    return Estimate(
        value, len(items), mean, is_exponential, is_share, is_mean, items, logged, values, logarithms
    )


def _of_error(value: float, stderr: float | None, count: int, how: Aggregation, lack: str) -> Estimate:
    if stderr is None or not 0 <= stderr < 1e150:
        return Estimate(value, count, lack=f"{lack}, and no standard error")
    freedom = count - 1 if count else 1e9
    if how.is_exponential and value > 0:
        return Estimate(value, count, Mean(math.log(value), (stderr / value) ** 2, freedom), True, lack=lack)
    # Scores from 0 to 1 have this standard error only if each is 0 or 1.
    may_be_share = how is aggregations.MEAN and count > 0 and 0 <= value <= 1
    is_whole = may_be_share and abs(value * count - round(value * count)) < 1e-6
    is_share = is_whole and math.isclose(stderr**2, value * (1 - value) / freedom, rel_tol=1e-6)
    return Estimate(value, count, Mean(value, stderr**2, freedom), is_share=is_share, lack=lack)


def _of_tasks(value: float, tasks: list[tuple[float, Estimate]]) -> Estimate:
    count = sum(task.count for _, task in tasks)
    is_share = all(task.is_share and math.isclose(weight, task.count / count) for weight, task in tasks)
    terms = [
        (weight * (task.value if task.is_exponential else 1), task.mean)
        for weight, task in tasks
        if task.mean
    ]
    mean = Mean.sum(*terms)._replace(value=value) if len(terms) == len(tasks) else None
    if lack := next((task.lack for _, task in tasks if task.lack), ""):
        return Estimate(value, count, mean, is_share=is_share, lack=lack)
    # Each item is scaled by its weight in the group, which makes the group one plain mean.
    factors = [1 if is_share else weight * count / task.count for weight, task in tasks]
    values = np.concatenate(
        [f * np.asarray(task.values) for f, (_, task) in zip(factors, tasks, strict=True)]
    )
    items = [item for _, task in tasks for item in task.items]
    documents, places = np.unique([item.document for item in items], return_inverse=True)
    if 1 < len(documents) < sum(len({item.document for item in task.items}) for _, task in tasks):
        # Tasks that put one question in several ways are not independent, so its items count as one.
        values = np.asarray(np.bincount(places, values) * len(documents) / count, dtype=float)
        mean, is_share = Mean.of(values), False
    logged = [each for _, task in tasks for each in task.logged]
    return Estimate(value, count, mean, is_share=is_share, items=items, logged=logged, values=values)
