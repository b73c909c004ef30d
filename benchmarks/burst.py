"""Many jobs at once, until every pod is schedulable."""

import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.report import Row, Samples, Target
from benchmarks.rig import Sizes, fresh_cluster, schedulable_pods, wait_for
from benchmarks.subjects import SUBJECTS, Ebb, Subject

SUBMITTERS = 8


def measure(sizes: Sizes) -> list[Row]:
    turns = [[_seconds(subject, sizes.burst) for subject in SUBJECTS] for _ in range(sizes.bursts)]
    bursts = [Samples(subject.name, [turn[at] for turn in turns], "s") for at, subject in enumerate(SUBJECTS)]
    ratio = Target("Ebb / Job controller", bursts[0].median / bursts[1].median, 1)
    totals = {sizes.burst: bursts[0].median, sizes.flood: _seconds(Ebb(), sizes.flood)}
    costs = [Samples(f"{Ebb.name}, {count}", [1000 * total / count], "ms") for count, total in totals.items()]
    growth = Target(f"at {sizes.flood} / at {sizes.burst}", costs[1].median / costs[0].median, 1.3)
    return [
        Row(f"{sizes.burst} jobs at once, until every pod is schedulable", bursts, [ratio]),
        Row(f"{sizes.flood} jobs at once, time for each", costs, [growth]),
    ]


def _seconds(subject: Subject, count: int) -> float:
    names = {f"job-{number}" for number in range(count)}
    jobs = [subject.job(name, parked=True) for name in names]
    with (
        fresh_cluster(bare=not isinstance(subject, Ebb)) as rig,
        subject.serving(rig),
        schedulable_pods(rig.client) as pods,
        ThreadPoolExecutor(SUBMITTERS) as submitters,
    ):
        time.sleep(2)  # for the job that warmed it to be gone
        began = time.time()
        list(submitters.map(lambda job: subject.submit(rig.client, job), jobs))
        wait_for(lambda: names <= pods.seen.keys(), f"{count} pods from {subject.name}", 300 + count)
        return max(pods.seen[name][0] for name in names) - began
