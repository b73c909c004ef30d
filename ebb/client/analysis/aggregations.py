"""lm-eval's ways from items to a score, each as a function of sums, so that an item is cheap to leave out."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ebb.client.analysis import extra
from ebb.client.analysis.statistics import Array

# A row of terms for each item, and the function from rows of sums to scores.
Sums = tuple[Array, Callable[[Array], Array]]


class Aggregation(NamedTuple):
    sums: Callable[[Sequence[Any]], Sums]
    is_exponential: bool = False  # `sums` leads to the score's logarithm

    def pseudo_values(self, logged: Sequence[Any], score: float) -> tuple[Array, Array | None] | None:
        """The jackknife's, of the score and of an exponential one's logarithm.

        Their mean is the score, and their spread gives its standard error. For a plain mean they are the
        items' own scores. None unless this aggregation leads from these items to lm-eval's score.
        """
        try:
            with np.errstate(all="ignore"):
                terms, function = self.sums(logged)
                total = terms.sum(axis=0, keepdims=True)
                whole, without = function(total)[0], function(total - terms)
                logarithms = _spread(without, math.log(score)) if self.is_exponential else None
                if self.is_exponential:
                    whole, without = np.exp(whole), np.exp(without)
                values = _spread(without, score)
                is_right = math.isclose(whole, score, rel_tol=1e-5, abs_tol=1e-7) and np.isfinite(
                    values.var()
                )
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError):  # items of another shape
            return None
        return (values, logarithms) if is_right else None


def _spread(without: Array, centre: float) -> Array:
    return np.asarray(centre + (len(without) - 1) * (without.mean() - without))


def _ratio(factor: float, logged: Sequence[Any]) -> Sums:
    """Items are [amount, weight]."""
    amounts, weights = np.array(logged, dtype=float).T.reshape(2, len(logged))
    return np.column_stack([amounts, weights]), lambda sums: factor * sums[:, 0] / sums[:, 1]


def _mean(factor: float, logged: Sequence[Any]) -> Sums:
    return _ratio(factor, [(value, 1) for value in logged])


def _pooled(logged: Sequence[Any]) -> Sums:
    """Items are lists of right or wrong, as IFEval has one for each instruction of a prompt."""
    if not all(isinstance(part, bool) for parts in logged for part in parts):
        raise TypeError
    return _ratio(1, [(sum(parts), len(parts)) for parts in logged])


def _brier(logged: Sequence[Any]) -> Sums:
    def error(gold: int, said: Any) -> float:
        # lm-eval logs the probabilities as NumPy prints them.
        chances = np.array(said.strip("[]").split() if isinstance(said, str) else said, dtype=float)
        return float(chances @ chances - 2 * chances[gold] + 1)

    return _mean(1, [error(*item) for item in logged])


def _f1(logged: Sequence[Any]) -> Sums:
    terms = [(2 * (gold == said == 1), (gold == 1) + (said == 1)) for gold, said in logged]
    return np.array(terms, dtype=float), lambda sums: np.nan_to_num(sums[:, 0] / sums[:, 1])


def _matthews(logged: Sequence[Any]) -> Sums:
    golds, saids = np.array(logged).T
    classes = np.union1d(golds, saids)
    if len(classes) > 1000:
        raise ValueError("these are no classes")

    def function(sums: Array) -> Array:
        gold, said = np.hsplit(sums[:, 1:], 2)
        count = gold.sum(axis=1)
        spreads = (count**2 - (gold**2).sum(axis=1)) * (count**2 - (said**2).sum(axis=1))
        return np.asarray(np.nan_to_num((sums[:, 0] * count - (gold * said).sum(axis=1)) / np.sqrt(spreads)))

    terms = np.column_stack([golds == saids, golds[:, None] == classes, saids[:, None] == classes])
    return terms.astype(float), function


def _sacrebleu(name: str, logged: Sequence[Any], **options: int) -> Sums:
    """Through the two methods that sacrebleu's own significance tests use."""
    with extra("compare"):
        import sacrebleu

    metric = getattr(sacrebleu, name)(**options)
    references = zip(*([gold] if isinstance(gold, str) else gold for gold, _ in logged), strict=False)
    answers = [said if isinstance(said, str) else said[0] for _, said in logged]
    terms = np.array(metric._extract_corpus_statistics(answers, list(references)), dtype=float)
    return terms, lambda sums: np.array(
        [metric._compute_score_from_stats(row).score for row in sums.tolist()]
    )


MEAN = Aggregation(partial(_mean, 1))
POOLED = Aggregation(_pooled)
_WEIGHTED_PERPLEXITY = Aggregation(partial(_ratio, -1), is_exponential=True)
# By the name of lm-eval's aggregation, or of a metric that has it by default.
NAMED = {
    "mean": MEAN,
    "perplexity": Aggregation(partial(_mean, -1), is_exponential=True),
    **dict.fromkeys(("weighted_perplexity", "word_perplexity", "byte_perplexity"), _WEIGHTED_PERPLEXITY),
    "bits_per_byte": Aggregation(partial(_ratio, -1 / math.log(2))),
    "brier_score": Aggregation(_brier),
    "f1": Aggregation(_f1),
    **dict.fromkeys(("matthews_corrcoef", "mcc"), Aggregation(_matthews)),
    "bleu": Aggregation(partial(_sacrebleu, "BLEU", force=True)),
    "chrf": Aggregation(partial(_sacrebleu, "CHRF")),
    "chrf++": Aggregation(partial(_sacrebleu, "CHRF", word_order=2)),
    "ter": Aggregation(partial(_sacrebleu, "TER")),
}
