"""New runs against a base: each difference, its verdict, and the gate."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, NamedTuple

from ebb.client import tables
from ebb.client.analysis import estimates, mismatches, sources
from ebb.client.analysis.estimates import Estimate, Estimates, Key
from ebb.client.analysis.mismatches import Mismatch
from ebb.client.analysis.questions import Question
from ebb.client.analysis.statistics import ALPHA, Test
from ebb.client.cluster import Cluster
from ebb.core.errors import EbbError
from ebb.core.objects import Obj
from ebb.records.scores import figure


class Verdict(StrEnum):
    WORSE = "worse"
    MISSING = "missing"
    NOT_COMPARABLE = "not comparable"
    UNTESTED = "untested"
    TOLERATED = "tolerated"  # worse, but not surely by more than the tolerance
    UNCLEAR = "no clear change"
    BETTER = "better"
    ADDED = "only in new"
    IGNORED = "ignored"

    @property
    def fails(self) -> bool:
        return self in (Verdict.WORSE, Verdict.MISSING, Verdict.NOT_COMPARABLE, Verdict.UNTESTED)


@dataclass(frozen=True)
class Difference:
    run: str
    task: str
    metric: str
    filter: str
    base: float | None
    new: float | None
    difference: float | None = None  # new less base
    low: float | None = None  # this interval and `p` are of one metric, with no correction
    high: float | None = None
    p: float | None = None
    paired: bool = False
    test: str | None = None
    higher_is_better: bool | None = None
    tolerance: float = 0
    verdict: Verdict = Verdict.UNTESTED
    unseen_loss: float | None = None  # the largest that the gate's confidence does not rule out
    lost: int | None = None  # items that went from right to wrong
    gained: int | None = None
    mismatches: Sequence[Mismatch] = ()
    note: str = ""  # why it is unpaired or untested

    @property
    def key(self) -> Key:
        return Key(self.task, self.metric, self.filter)

    @property
    def remarks(self) -> str:
        return "; ".join([*map(str, self.mismatches), *filter(None, [self.note])])

    def as_data(self) -> Obj:
        plain = {"verdict": str(self.verdict), "mismatches": [each._asdict() for each in self.mismatches]}
        return asdict(self) | plain


class Flip(NamedTuple):
    doc_id: int  # in the base
    change: str  # lost or gained
    prompt: str  # this and what follows are empty without samples
    expected: str
    base: str
    new: str


@dataclass(frozen=True)
class Rules:
    tolerances: Mapping[str, float] = field(default_factory=dict)  # by name; the last that matches counts
    ignore: Sequence[str] = ()
    allow: Sequence[str] = ()  # kinds of mismatch

    def check(self, keys: Sequence[Key]) -> None:
        for name in (*self.tolerances, *self.ignore):
            if name != "*" and not any(_matches(key, name) for key in keys):
                raise EbbError(f"{name!r} names no score of these runs. Write TASK, METRIC or TASK/METRIC")
        if not all(0 <= amount < math.inf for amount in self.tolerances.values()):
            raise EbbError("a tolerance must be a number from 0 up")
        if unknown := set(self.allow) - set(mismatches.KINDS):
            raise EbbError(f"cannot allow {min(unknown)!r}; there are {', '.join(mismatches.KINDS)}")


def compare(
    base: sources.Source,
    *new: sources.Source,
    tolerance: float | Mapping[str, float] = 0,
    ignore: Iterable[str] = (),
    allow: Iterable[str] = (),
    cluster: Cluster | None = None,
) -> "Comparison":
    """Compare runs with a base. Each is NAME, NAME@N, a ref, a job, or a folder that lm-eval wrote.

    `tolerance` is the loss that passes, in a metric's own unit: one for all, or by name. `ignore` names
    scores that the gate leaves out. `allow` lets runs differ in "version", "shots", "prompt" or "items".
    """
    if not new:
        raise EbbError("name at least one run to compare with the base")
    cluster = cluster or Cluster()
    runs = [Estimates(sources.find(cluster, source)) for source in (base, *new)]
    tolerances = tolerance if isinstance(tolerance, Mapping) else {"*": tolerance}
    ignored, allowed = ([names] if isinstance(names, str) else list(names) for names in (ignore, allow))
    return Comparison(runs, Rules(tolerances, ignored, allowed))


class Comparison(Sequence[Difference]):
    """A list of differences, which shows as a table."""

    def __init__(self, runs: Sequence[Estimates], rules: Rules) -> None:
        self.runs, base = runs, runs[0]
        rules.check([key for each in runs for key in each.scores])
        pairs = [(new, key) for new in runs[1:] for key in {**base.scores, **new.scores}]
        measured = [_measure(base, new, key, rules) for new, key in pairs]
        self.tested = sum(test is not None for _, test in measured)
        self._rows = [_judge(row, test, ALPHA / self.tested) if test else row for row, test in measured]
        self._run_of = {id(row): new for row, (new, _) in zip(self._rows, pairs, strict=True)}

    def __getitem__(self, index: Any) -> Any:
        return self._rows[index]

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def passed(self) -> bool:
        return bool(self.tested) and not any(row.verdict.fails for row in self)

    def as_data(self) -> list[Obj]:
        """As `ebb compare -o json` prints it, and as pandas.DataFrame takes it."""
        return [row.as_data() for row in self]

    def run_of(self, row: Difference) -> Estimates:
        return self._run_of[id(row)]

    def flips(self, row: Difference) -> list[Flip]:
        """The losses first. A group has none of its own."""
        base, new = self.runs[0], self.run_of(row)
        before, after = base.get(row.key), new.get(row.key)
        if not (row.lost or row.gained) or not before or not after or base.tasks(row.key) != [row.task]:
            return []
        flips = []
        for a, b in zip(before.items, after.items, strict=True):
            if float(a.scores[row.metric]) != (score := float(b.scores[row.metric])):
                old, now = (
                    run.questions.get((row.task, row.filter, item.doc_id), Question())
                    for run, item in ((base, a), (new, b))
                )
                is_gain = bool(score) == (row.higher_is_better is not False)
                asked = now if now.prompt else old
                answers = old.said(row.metric), now.said(row.metric)
                flips.append(Flip(a.doc_id, "gained" if is_gain else "lost", *asked[:2], *answers))
        return sorted(flips, key=lambda flip: (flip.change != "lost", flip.doc_id))

    @cached_property
    def conclusion(self) -> list[str]:
        """The gate's answer in sentences."""
        if self.passed:
            return [f"No metric was shown to be worse{self._beyond}, {self._confidence}.", *self._unseen()]
        said = []
        for verdict in Verdict:
            if verdict.fails and (names := [self.name(row) for row in self if row.verdict is verdict]):
                more = f" and {len(names) - 5} more" if len(names) > 5 else ""
                how = f"{self._beyond}, {self._confidence}" if verdict is Verdict.WORSE else ""
                said.append(f"{verdict.capitalize()}{how}: {', '.join(names[:5])}{more}.")
        return said or ["No metric was compared."]

    def name(self, row: Difference) -> str:
        name = f"{row.task}/{row.key.label}".removeprefix("/")  # a training has no tasks
        return f"{name} in {row.run}" if len(self.runs) > 2 else name

    @property
    def _beyond(self) -> str:
        return " by more than its tolerance" if any(row.tolerance for row in self) else ""

    @property
    def _confidence(self) -> str:
        return "with 95% confidence" + (f" corrected for {self.tested} tests" if self.tested > 1 else "")

    def _unseen(self) -> Iterator[str]:
        """Metrics have units of their own, so each has its own largest."""
        largest: dict[str, Difference] = {}
        for row in sorted(self, key=lambda row: row.unseen_loss or 0):
            if row.unseen_loss:
                largest[row.metric] = row
        losses = [f"{plain(row.unseen_loss)} in {self.name(row)}" for _, row in sorted(largest.items())]
        if losses:
            yield f"Losses that could have gone unseen, at most: {', '.join(losses)}."
        else:
            yield "No loss could have gone unseen."

    def grid(self) -> tuple[list[str], list[list[str]]]:
        """Headings and rows. A column with nothing to say is left out."""
        lines = [
            {
                "RUN": row.run if len(self.runs) > 2 else "",
                "TASK": row.task,
                "METRIC": row.key.label + " ↓" * (row.higher_is_better is False),
                "BASE": plain(row.base),
                "NEW": plain(row.new),
                "DIFFERENCE": signed(row.difference),
                "95% INTERVAL": f"{signed(row.low)} to {signed(row.high)}" if row.test else "-",
                "P": p_value(row.p),
                "PAIRED": "yes" if row.paired else "no",
                "VERDICT": row.verdict,
                "NOTES": row.remarks,
            }
            for row in self
        ]
        headings = [heading for heading in (lines or [{}])[0] if any(line[heading] for line in lines)]
        return headings, [[line[heading] for heading in headings] for line in lines]

    def __repr__(self) -> str:
        return tables.as_text(*self.grid(), self.conclusion)

    def _repr_html_(self) -> str:
        return tables.as_html(*self.grid(), self.conclusion)


def signed(number: float | None) -> str:
    return "+" * (number is not None and number > 0) + plain(number)


def p_value(p: float | None) -> str:
    return "-" if p is None else "<0.0001" if p < 1e-4 else f"{p:.4f}"


def plain(number: float | None) -> str:
    if number is None:
        return "-"
    if 100 <= abs(number) < 1e7:
        return f"{number:.2f}"
    return f"{number:.4f}" if 5e-5 <= abs(number) < 1 else figure(number + 0.0)


def _matches(key: Key, name: str) -> bool:
    metrics = key.metric, f"{key.metric},{key.filter}", key.label
    names = key.task, *metrics, *(f"{key.task}/{metric}" for metric in metrics)
    return any(each == name or fnmatchcase(each, name) for each in names)


def _measure(base: Estimates, new: Estimates, key: Key, rules: Rules) -> tuple[Difference, Test | None]:
    """The test comes back only if the gate goes by it. Otherwise the verdict is final."""
    before, after = base.get(key), new.get(key)
    if before and after:
        weights = before.weights or after.weights
        before, after = base.get(key, weights), new.get(key, weights)
    directions = base.directions(key) | new.directions(key)
    row = Difference(
        new.run.name,
        *key,
        base=before.value if before else None,
        new=after.value if after else None,
        higher_is_better=directions.pop() if len(directions) == 1 else None,
        tolerance=[0, *(amount for name, amount in rules.tolerances.items() if _matches(key, name))][-1],
    )
    test = None
    if key not in base.scores or key not in new.scores:
        row = replace(row, verdict=Verdict.MISSING if key in base.scores else Verdict.ADDED)
    elif not before or not after:
        row = replace(row, note=f"the {'new' if before else 'base'} score is not a number")
    else:
        test = estimates.test(before, after)
        row = _described(replace(row, mismatches=mismatches.between(base, new, key)), before, after, test)
    if any(_matches(key, name) for name in rules.ignore):
        return replace(row, verdict=Verdict.IGNORED), None
    if any(each.kind not in rules.allow for each in row.mismatches):
        return replace(row, verdict=Verdict.NOT_COMPARABLE), None
    return row, None if row.higher_is_better is None else test


def _described(row: Difference, base: Estimate, new: Estimate, test: Test | None) -> Difference:
    is_paired = estimates.are_paired(base, new)
    notes = []
    if not is_paired:
        lacks = {"the base": base.lack, "the new run": new.lack}
        said = [f"{run} {lack}" for run, lack in lacks.items() if lack]
        notes = [f"each run {base.lack}"] if base.lack and base.lack == new.lack else said
        if not test and base.mean and new.mean:
            notes.append("neither has any spread")
    if row.higher_is_better is None:
        notes.append("the runs do not settle whether higher is better")
    row = replace(row, difference=_finite(new.value - base.value), paired=is_paired, note="; ".join(notes))
    if is_paired and base.is_share and new.is_share:
        fell, rose = estimates.flipped(base, new)
        lost, gained = (rose, fell) if row.higher_is_better is False else (fell, rose)
        row = replace(row, lost=lost, gained=gained)
    if test:
        low, high = map(_finite, test.interval())
        row = replace(row, low=low, high=high, p=test.p, test=test.name)
    return row


def _judge(row: Difference, test: Test, alpha: float) -> Difference:
    """`alpha` is Bonferroni's share, which holds however the metrics depend on each other."""
    worse, better = (test.loss, test.gain) if row.higher_is_better else (test.gain, test.loss)
    if worse(row.tolerance) < alpha / 2:
        return replace(row, verdict=Verdict.WORSE)
    if better(0) < alpha / 2:
        return replace(row, verdict=Verdict.BETTER, unseen_loss=0.0)
    verdict = Verdict.TOLERATED if worse(0) < alpha / 2 else Verdict.UNCLEAR
    if (unseen := _finite(-test.at_least(better, alpha / 2))) is None:
        return replace(row, note="too few items to bound the loss")
    if verdict is Verdict.UNCLEAR and test.p < ALPHA:
        row = replace(row, note="; ".join(filter(None, [row.note, "p is too large after correction"])))
    return replace(row, verdict=verdict, unseen_loss=unseen)


def _finite(number: float) -> float | None:
    return number if math.isfinite(number) else None
