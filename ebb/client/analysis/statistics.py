"""Tests of a difference between two scores.

Each test gives a one-sided p-value for any supposed difference. The p-value, the interval and the gate are
all read from that one function, so they cannot disagree.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

ALPHA = 0.05

Array = NDArray[np.float64]
Tail = Callable[[float], float]

# A mean over a distribution is taken at these quantiles, which reach far into its tails.
_NORMAL_SCORES = np.linspace(-6, 6, 241)
_QUANTILES = special.ndtr(_NORMAL_SCORES)
_WEIGHTS = special.softmax(-(_NORMAL_SCORES**2) / 2)
_ROUNDING = 1e-7  # of the largest score: what the order of a sum, or storing an item, can change


@dataclass(frozen=True)
class Test:
    name: str
    loss: Tail  # the p-value for "base less new is more than this"
    gain: Tail  # the p-value for "new less base is more than this"
    scale: float  # about the interval's width

    @property
    def p(self) -> float:
        return min(1.0, 2 * self.loss(0), 2 * self.gain(0))

    def interval(self) -> tuple[float, float]:
        """Of new less base."""
        return self.at_least(self.gain, ALPHA / 2), -self.at_least(self.loss, ALPHA / 2)

    def at_least(self, tail: Tail, level: float) -> float:
        """The amount up to which `tail` stays below `level`."""
        is_positive = tail(0) < level
        near, far = 0.0, self.scale if is_positive else -self.scale
        while (tail(far) < level) == is_positive:
            near, far = far, 4 * far
            if math.isinf(far):
                return far
        return float(optimize.brentq(lambda amount: tail(amount) - level, near, far, xtol=self.scale * 1e-8))


class Mean(NamedTuple):
    value: float
    variance: float  # the square of its standard error
    freedom: float  # degrees

    @staticmethod
    def of(items: Array) -> "Mean":
        return Mean(float(items.mean()), float(items.var(ddof=1)) / len(items), len(items) - 1)

    @staticmethod
    def sum(*terms: tuple[float, "Mean"]) -> "Mean":
        """Of independent means, each with a weight. The degrees of freedom are Satterthwaite's."""
        parts = [(weight**2 * mean.variance, mean.freedom) for weight, mean in terms]
        variance = sum(part for part, _ in parts)
        freedom = 1 / sum((part / variance) ** 2 / free for part, free in parts) if variance else 1
        return Mean(sum(weight * mean.value for weight, mean in terms), variance, freedom)

    def interval(self) -> tuple[float, float]:
        margin = float(special.stdtrit(self.freedom, 1 - ALPHA / 2)) * math.sqrt(self.variance)
        return self.value - margin, self.value + margin


def proportion_interval(right: int, count: int) -> tuple[float, float]:
    """Clopper and Pearson's."""
    lowest = special.betaincinv(right, count - right + 1, ALPHA / 2) if right else 0
    highest = special.betaincinv(right + 1, count - right, 1 - ALPHA / 2) if right < count else 1
    return float(lowest), float(highest)


def mcnemar(lost: int, gained: int, count: int, step: float = 1, name: str = "exact McNemar") -> Test:
    """With the interval of Fay and Lumbard (2021). An item that flips changes its score by `step`."""
    flipped = lost + gained
    fewest, most = (flipped, count - flipped + 1), (flipped + 1, count - flipped)

    def tail(towards: int, amount: float) -> float:
        # The difference is (the share of items that flip) * (2 * (the share of flips towards it) - 1).
        amount /= step
        if amount < 0 and towards == 0:
            return _beta_below(count - flipped, flipped + 1, np.array([1 + amount]))
        with np.errstate(divide="ignore"):
            lead = amount / _beta_quantiles(*(fewest if amount > 0 else most)) if amount else np.zeros(1)
        return _beta_below(towards, flipped - towards + 1, (1 + lead) / 2)

    return Test(name, partial(tail, lost), partial(tail, gained), step * math.sqrt(flipped + 1) / count)


def fisher(base: tuple[int, int], new: tuple[int, int]) -> Test:
    """With the interval of Fay, Proschan and Brittain (2015). Each run is (right, all)."""

    def tail(higher: tuple[int, int], lower: tuple[int, int], amount: float) -> float:
        if not amount:
            return _fisher_p(higher, lower)
        # Both shares at their least favourable: the first one's lower limit, and 1 less the other's upper.
        limits = (higher[0], higher[1] - higher[0] + 1), (lower[1] - lower[0], lower[0] + 1)
        narrow, wide = sorted(limits, key=lambda ab: ab[0] * ab[1] / (sum(ab) ** 2 * (sum(ab) + 1)))
        return _beta_below(*wide, 1 + amount - _beta_quantiles(*narrow))

    return Test(
        "Fisher's exact", partial(tail, base, new), partial(tail, new, base), min(base[1], new[1]) ** -0.5
    )


def paired(base: Array, new: Array, logarithms: tuple[Array, Array] | None = None) -> Test:
    """Of the items' scores, or of their pseudo-values. With `logarithms`, those of the scores' logarithms."""
    changes = new - base
    largest = float(max(np.abs(base).max(), np.abs(new).max()))
    if np.ptp(changes) <= _ROUNDING * largest:
        # A t test would be certain. But items that were not asked may differ, as widely as the scores do.
        change, count, spread = float(changes.mean()), len(changes), float(np.ptp(base))
        if abs(change) <= _ROUNDING * largest:
            return mcnemar(0, 0, count, spread if spread > _ROUNDING * largest else max(largest, 1), "sign")
        return sign(change, count, count)
    if logarithms and (ratio := Mean.of(logarithms[1] - logarithms[0])).variance:
        return _exponential("paired t of logarithms", Mean.of(logarithms[0]), Mean.of(logarithms[1]), ratio)
    return _student("paired t", Mean.of(changes))


def sign(change: float, changed: int, count: int) -> Test:
    """For a score that some of its items changed, each by as much and in the same direction."""
    step = abs(change) * count / changed
    return mcnemar(changed * (change < 0), changed * (change > 0), count, step, "sign")


def welch(base: Mean, new: Mean, *, are_logarithms: bool = False) -> Test | None:
    """None if neither has any spread to judge by."""
    change = Mean.sum((1, new), (-1, base))
    if not change.variance:
        return None
    if are_logarithms:
        return _exponential("Welch's t of logarithms", base, new, change)
    return _student("Welch's t", change)


def _student(name: str, change: Mean) -> Test:
    error = math.sqrt(change.variance)

    def tail(seen: float, amount: float) -> float:
        return float(special.stdtr(change.freedom, (amount - seen) / error))

    return Test(name, partial(tail, -change.value), partial(tail, change.value), error)


def _exponential(name: str, base: Mean, new: Mean, ratio: Mean) -> Test:
    """For exp(new) - exp(base). The ratio gives the p-value; the interval also allows for the unsure level.

    The level and the ratio have a bivariate t distribution, so the ratio has a t distribution at each level.
    """
    freedom = ratio.freedom
    scores = special.stdtrit(freedom, _QUANTILES)

    def tail(lower: Mean, higher: Mean, amount: float) -> float:
        seen, error = higher.value - lower.value, math.sqrt(lower.variance)
        if not amount:
            return float(special.stdtr(freedom, -seen / math.sqrt(ratio.variance)))
        slope = (higher.variance - lower.variance - ratio.variance) / 2 / error if error else 0
        rest = max(ratio.variance - slope**2, ratio.variance * _ROUNDING)
        with np.errstate(divide="ignore", over="ignore"):
            needed = np.log1p(np.maximum(amount * np.exp(-lower.value - error * scores), -1))
        t = (needed - seen - slope * scores) / np.sqrt(rest * (freedom + scores**2) / (freedom + 1))
        return float(_WEIGHTS @ special.stdtr(freedom + 1, t))

    scale = math.exp(min(base.value, new.value)) * math.sqrt(ratio.variance)
    return Test(name, partial(tail, new, base), partial(tail, base, new), scale)


def _fisher_p(higher: tuple[int, int], lower: tuple[int, int]) -> float:
    right = higher[0] + lower[0]
    own = np.arange(max(0, right - lower[1]), min(right, higher[1]) + 1)
    cells = np.array([own, higher[1] - own, right - own, lower[1] - right + own])
    return float(special.softmax(-special.gammaln(cells + 1).sum(axis=0))[own >= higher[0]].sum())


@lru_cache(maxsize=64)
def _beta_quantiles(a: int, b: int) -> Array:
    """With a parameter of 0, all of the distribution lies at one end."""
    return np.asarray(special.betaincinv(a, b, _QUANTILES)) if a and b else np.full_like(_QUANTILES, bool(a))


def _beta_below(a: int, b: int, points: Array) -> float:
    """The chance of a value up to one point, or its mean over points at `_QUANTILES`."""
    chances = special.betainc(a, b, points.clip(0, 1)) if a and b else 1.0 * (points >= bool(a))
    return float(chances[0] if len(points) == 1 else _WEIGHTS @ chances)
