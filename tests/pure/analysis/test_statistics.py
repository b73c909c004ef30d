"""Against published figures, and by simulation. EBB_TRIALS=20000 with -s prints closer rates."""

import functools
import itertools
import os

import numpy as np
import pytest
from pytest import approx
from scipy import special

import ebb
from ebb.client.analysis import aggregations, statistics
from ebb.client.analysis.statistics import ALPHA, Mean
from tests.support.evaluations import scored

TRIALS = int(os.environ.get("EBB_TRIALS", 400))
# Student's sleep data, as in R's `sleep`.
FIRST_DRUG = np.array([0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0])
SECOND_DRUG = np.array([1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4])


def test_paired_t_gives_what_r_prints_for_the_sleep_data():
    test = statistics.paired(SECOND_DRUG, FIRST_DRUG)
    assert (test.p, *test.interval()) == approx((0.002833, -2.4598858, -0.7001142), abs=5e-7)


def test_welch_gives_what_r_prints_for_the_sleep_data():
    test = statistics.welch(Mean.of(SECOND_DRUG), Mean.of(FIRST_DRUG))
    assert (test.p, *test.interval()) == approx((0.07939, -3.3654832, 0.2054832), abs=5e-6)


def test_mcnemar_gives_the_published_figures():
    # `cavo_2012` in test-ch8.R of contingencytables, the R package of Fagerland, Lydersen and Laake's book.
    assert statistics.mcnemar(16, 6, 161).p == approx(0.052479, abs=5e-7)


@pytest.mark.parametrize(("lost", "gained", "count"), [(13, 1, 30), (6, 16, 161), (900, 2, 14_000)])
def test_mcnemars_interval_agrees_with_its_definition(lost, gained, count):
    """As mcnemarExactDP of R's exact2x2 defines it for Monte Carlo."""
    draw, flipped = functools.partial(np.random.default_rng(0).beta, size=200_000), lost + gained
    shares = np.array([draw(flipped, count - flipped + 1), draw(flipped + 1, count - flipped)])
    low = np.quantile(shares * (2 * draw(gained, lost + 1) - 1), ALPHA / 2, axis=1).min()
    high = np.quantile(shares * (2 * draw(gained + 1, lost) - 1), 1 - ALPHA / 2, axis=1).max()
    assert statistics.mcnemar(lost, gained, count).interval() == approx((low, high), abs=(high - low) / 200)


def test_a_share_has_the_published_interval():
    # `ligarden_2010`, and 0 of 10, in the same file.
    assert statistics.proportion_interval(13, 16) == approx((0.5435, 0.9595), abs=5e-5)
    assert statistics.proportion_interval(0, 10) == approx((0, 0.3085), abs=5e-5)


@pytest.mark.parametrize(("base", "new"), [((7, 34), (1, 34)), ((0, 5), (5, 5)), ((900, 1000), (3, 9))])
def test_fisher_agrees_with_scipy_and_with_its_definition(base, new):
    from scipy.stats import fisher_exact

    table = [[right, count - right] for right, count in (base, new)]
    test = statistics.fisher(base, new)
    assert test.p == approx(2 * min(fisher_exact(table, side).pvalue for side in ("less", "greater")))
    # The lower end is a quantile of the new run's lower limit less the base's upper limit.
    draw = functools.partial(np.random.default_rng(0).beta, size=200_000)
    melded = draw(new[0], new[1] - new[0] + 1) - draw(base[0] + 1, base[1] - base[0])
    assert test.interval()[0] == approx(np.quantile(melded, ALPHA / 2), abs=0.004)


def test_an_interval_misses_zero_exactly_when_p_is_small():
    tables = [(lost, gained, 12) for lost in range(13) for gained in range(0, 13 - lost, 2)]
    tests = [
        ((gained - lost) / count, statistics.mcnemar(lost, gained, count)) for lost, gained, count in tables
    ]
    tests += [(b / 9 - a / 6, statistics.fisher((a, 6), (b, 9))) for a in range(7) for b in range(0, 10, 3)]
    for seen, test in tests:
        low, high = test.interval()
        assert -1 - 1e-6 <= low <= seen + 1e-6 and seen - 1e-6 <= high <= 1 + 1e-6
        assert (test.p < ALPHA) == (not low <= 0 <= high)


@pytest.mark.parametrize("count", [3, 10, 25])
def test_mcnemar_keeps_its_promise_over_every_possible_outcome(count):
    lost, gained = np.array([t for t in itertools.product(range(count + 1), repeat=2) if sum(t) <= count]).T
    cells = np.array([lost, gained, count - lost - gained])
    tests = [statistics.mcnemar(*table, count) for table in zip(lost.tolist(), gained.tolist(), strict=True)]
    for down, up in [(0.02, 0.02), (0.2, 0.2), (0.45, 0.45), (0.3, 0.05), (0.01, 0.1), (0.7, 0.2)]:
        logs = np.log([down, up, 1 - down - up]) @ cells - special.gammaln(cells + 1).sum(axis=0)
        overstated = [test.loss(down - up) < ALPHA / 2 for test in tests]
        assert special.softmax(logs) @ overstated <= ALPHA / 2


@pytest.mark.parametrize("count", [10, 40, 1000])
@pytest.mark.parametrize("metrics", [1, 20])
@pytest.mark.parametrize("is_paired", [True, False])
def test_equal_models_seldom_look_worse_on_right_or_wrong_scores(count, metrics, is_paired):
    chance, shape = np.random.default_rng(1), (10 * TRIALS, metrics)
    if is_paired:
        draws = chance.multinomial(count, [0.1, 0.1, 0.8], shape)[..., :2]
    else:
        draws = chance.binomial(count, 0.7, (*shape, 2))
    seen, places = np.unique(draws @ [count + 1, 1], return_inverse=True)
    tables = [divmod(each, count + 1) for each in seen.tolist()]
    if is_paired:
        p = [statistics.mcnemar(a, b, count).loss(0) for a, b in tables]
    else:
        p = [statistics.fisher((a, count), (b, count)).loss(0) for a, b in tables]
    rate = (np.array(p)[places].reshape(shape) < ALPHA / 2 / metrics).any(axis=1).mean()
    print(f"{count} items, {metrics} metrics, paired {is_paired}: {rate:.2%}")
    assert rate <= ALPHA


def test_the_whole_gate_seldom_fires_on_equal_models_and_mostly_on_a_worse_one():
    chance = np.random.default_rng(2)

    def rate(trials, loss):
        hardness = chance.beta(0.5, 0.5, (trials, 1, 4, 60))
        draws = chance.random((trials, 2, 4, 60)) < hardness * np.array([1, 1 - loss])[:, None, None]
        pairs = (
            [scored(dict(zip("abcd", run, strict=True))) for run in runs] for runs in (1 * draws).tolist()
        )
        return np.mean([not ebb.compare(*pair).passed for pair in pairs])

    print(f"the gate, on 4 tasks of 60 items: {(fired := rate(TRIALS // 5, 0)):.2%}")
    assert fired <= ALPHA
    assert rate(10, 0.6) >= 0.8


def test_equal_models_seldom_look_worse_on_an_unweighted_group_of_unequal_tasks():
    sizes = np.array([5, 20, 300])
    scales = np.repeat(sizes.sum() / len(sizes) / sizes, sizes)
    draws = scales * (np.random.default_rng(4).random((2, 5 * TRIALS, sizes.sum())) < 0.7)
    rate = np.mean([statistics.paired(*runs).loss(0) < ALPHA / 2 for runs in zip(*draws, strict=True)])
    print(f"an unweighted group: {rate:.2%}")
    assert rate <= ALPHA


def _texts(chance, shape):
    """Log-likelihoods and lengths. The new model loses 0.2 more on each word."""
    words = chance.integers(20, 400, shape)
    costs = 3 + chance.normal(0, 0.4, shape) + chance.normal(0, 0.1, (2, *shape))
    costs[1] += 0.2
    return np.stack([-costs * words, np.broadcast_to(words, costs.shape)], axis=-1)


def _labels(chance, shape):
    gold = chance.random(shape) < 0.4
    said = gold ^ (chance.random((2, *shape)) < chance.beta(0.5, 1.5, shape))
    return 1 * np.stack([np.broadcast_to(gold, said.shape), said], axis=-1)


def _grades(chance, shape):
    return np.where(chance.random((2, *shape)) < 0.8, chance.random(shape), chance.beta(0.5, 2, (2, *shape)))


@pytest.mark.parametrize("count", [20, 100])
@pytest.mark.parametrize(
    ("name", "draw", "truth"),
    [
        ("word_perplexity", _texts, np.exp(3.2) - np.exp(3)),
        ("bits_per_byte", _texts, 0.2 / np.log(2)),
        ("f1", _labels, 0),
        ("mcc", _labels, 0),
        ("mean", _grades, 0),
    ],
)
def test_intervals_of_other_scores_hold_the_true_difference(name, draw, truth, count):
    aggregation = aggregations.NAMED[name]

    def values(logged):
        terms, function = aggregation.sums(logged)
        with np.errstate(all="ignore"):
            score = function(terms.sum(axis=0, keepdims=True))[0]
        return aggregation.pseudo_values(logged, np.exp(score) if aggregation.is_exponential else score)

    missed = []
    for runs in zip(*draw(np.random.default_rng(3), (TRIALS, count)).tolist(), strict=True):
        (base, base_logs), (new, new_logs) = map(values, runs)
        test = statistics.paired(base, new, (base_logs, new_logs) if aggregation.is_exponential else None)
        missed.append((test.loss(-truth) < ALPHA / 2, test.gain(truth) < ALPHA / 2))
    below, above = np.mean(missed, axis=0)
    print(f"{name}, {count} items: {below:.2%} below, {above:.2%} above")
    assert max(below, above) <= ALPHA and below + above >= ALPHA / 5


def test_a_sure_ratio_of_perplexities_is_found_although_their_level_is_unsure():
    levels = np.linspace(1, 6, 8)
    test = statistics.paired(
        np.exp(levels), np.exp(levels + 0.1), (levels, levels + np.linspace(0.09, 0.11, 8))
    )
    assert test.p < 1e-6 and test.interval()[0] > 0


def test_no_spread_is_no_certainty():
    scores = np.array([0.2, 0.4, 0.9])
    same = statistics.paired(scores, scores * (1 + 1e-15))
    assert same.p == 1 and same.interval() == approx(
        [sign * 0.7 * (1 - 0.025 ** (1 / 3)) for sign in (-1, 1)]
    )
    assert statistics.paired(scores, scores - 0.1).p == approx(2 / 2**3)
    assert statistics.welch(Mean(0.5, 0, 2), Mean(0.4, 0, 2)) is None
