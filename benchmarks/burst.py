"""Many jobs at once, until every pod is schedulable."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

from benchmarks import floor
from benchmarks.report import Row, Samples, Target
from benchmarks.rig import Rig, Sizes, fresh_cluster, schedulable_pods, wait_for
from benchmarks.subjects import SUBJECTS, Ebb, Subject
from ebb.core import objects
from ebb.install import resources

SUBMITTERS = 8


def measure(sizes: Sizes) -> list[Row]:
    turns = [
        [*(_burst(each, sizes.burst) for each in SUBJECTS), _floor(sizes.burst)] for _ in range(sizes.bursts)
    ]
    names = [*(subject.name for subject in SUBJECTS), "Floor: the writes alone"]
    bursts = [Samples(name, [turn[at] for turn in turns], "s") for at, name in enumerate(names)]
    ratios = [
        Target("Ebb / Job controller", bursts[0].median / bursts[1].median, 0.35),
        Target("Ebb / floor", bursts[0].median / bursts[-1].median, 2),
    ]
    totals = {sizes.burst: bursts[0].median, sizes.flood: _burst(Ebb(), sizes.flood, has_sweep=True)}
    costs = [Samples(f"{Ebb.name}, {count}", [1000 * total / count], "ms") for count, total in totals.items()]
    growth = Target(f"at {sizes.flood} / at {sizes.burst}", costs[1].median / costs[0].median, 1.1)
    return [
        Row(f"{sizes.burst} jobs at once, until every pod is schedulable", bursts, ratios),
        Row(f"{sizes.flood} jobs at once with a sweep in the middle, time for each", costs, [growth]),
    ]


def _names(count: int) -> list[str]:
    return [f"job-{number}" for number in range(count)]


def _burst(subject: Subject, count: int, has_sweep: bool = False) -> float:
    jobs = {name: subject.job(name, parked=True) for name in _names(count)}
    with fresh_cluster(bare=not isinstance(subject, Ebb)) as rig, subject.serving(rig):
        time.sleep(2)  # for the job that warmed it to be gone
        return _seconds(rig, count, lambda name: subject.submit(rig.client, jobs[name]), has_sweep)


def _floor(count: int) -> float:
    rendered = {name: floor.rendered(name) for name in _names(count)}
    with fresh_cluster(bare=True) as rig:
        floor.install(rig.client)
        return _seconds(rig, count, lambda name: floor.write(rig.client, *rendered[name]))


def _seconds(rig: Rig, count: int, submit: Callable[[str], object], has_sweep: bool = False) -> float:
    names = _names(count)
    with schedulable_pods(rig.client) as pods, ThreadPoolExecutor(SUBMITTERS) as submitters:
        began = time.time()
        submitted = submitters.map(submit, names)
        if has_sweep:
            wait_for(lambda: len(pods.seen) >= count / 2, "half of the pods", 300 + count)
            _sweep(rig)
        list(submitted)
        wait_for(lambda: pods.seen.keys() >= set(names), f"{count} pods", 300 + count)
        return max(pods.seen[name][0] for name in names) - began


def _sweep(rig: Rig) -> None:
    """One tick of the sweep's own timer, in a few seconds."""

    def last() -> object:
        return objects.dig(rig.client.get(resources.LAST_SWEEP), "spec", "renewTime")

    before, at = last(), datetime.now(UTC) + timedelta(seconds=10)
    rig.client.patch(resources.SWEEP, {"spec": {"schedule": f"{at.second} {at.minute} * * * *"}})
    wait_for(lambda: last() != before, "the sweep", 900)
