"""Many jobs at once on real Knative, also while the Broker's dispatcher is killed with what it holds."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from kubernetes.utils import parse_quantity

from benchmarks import floor
from benchmarks.burst import SUBMITTERS
from benchmarks.knative_probe import NODE, Probe, job_of, unique_name, wait_for
from benchmarks.report import Row, Samples, Target
from benchmarks.rig import Sizes
from benchmarks.subjects import Ebb, JobController
from ebb.core import apis, ledger, objects
from ebb.core.objects import Obj
from tests.support import lmeval

REAL_JOBS = 30
AT_A_TIME = 6  # on each node, so that a small one keeps room for the functions' pods
PATIENCE = 700  # seconds, which outlast the sweep's interval


def burst(probe: Probe, namespace: str, _rounds: int) -> Iterator[Row]:
    def timed(subject: str, names: Sequence[str], create: Callable[[str], Obj]) -> Samples:
        began = time.monotonic()
        with _created(probe, names, create) as jobs:
            return Samples(subject, [_last_release(probe, jobs) - began], "s")

    floor.install(probe.client)
    probe.wait_for_catch_up()
    peer = timed(
        "Job controller", _names(), lambda n: probe.create(JobController().job(n, parked=True), namespace)
    )
    rendered = {name: floor.rendered(name) for name in _names()}
    least = timed("floor", list(rendered), lambda name: floor.write(probe.client, *rendered[name]))
    _warm(probe, namespace)
    ebb = timed("Ebb", _names(), lambda name: probe.create(Ebb().job(name, parked=True), namespace))
    targets = [
        Target("Ebb / Job controller", ebb.median / peer.median, 0.35),
        Target("Ebb / floor", ebb.median / least.median, 2),
    ]
    yield Row(f"{Sizes.burst} jobs at once, until every pod is schedulable", [ebb, peer, least], targets)


def killed_burst(probe: Probe, namespace: str, _rounds: int) -> Iterator[Row]:
    """The same pods, which are never scheduled, so no news of a pod makes up for a lost event."""
    probe.wait_for_catch_up()
    _warm(probe, namespace)
    names, began = _names(), time.monotonic()
    with _created(probe, names, lambda n: probe.create(Ebb().job(n, parked=True), namespace)) as jobs:
        wait_for("a third of the pods", lambda: _started(probe, jobs) >= len(jobs) // 3, interval=0.05)
        probe.kill(probe.dispatcher())
        waiting = Samples("jobs with no pod at the kill", [len(jobs) - _started(probe, jobs)], "")
        took = Samples("until every pod is schedulable", [_last_release(probe, jobs) - began], "s")
        probe.wait_for_catch_up()
        targets = [_in_the_middle(waiting), _twice(probe, jobs)]
    yield Row(f"The dispatcher is killed in a burst of {len(jobs)} jobs", [took, waiting], targets)


def killed_work(probe: Probe, namespace: str, _rounds: int) -> Iterator[Row]:
    """Jobs that run, submitted at once. Their requests let the scheduler start a few at a time."""

    def current() -> list[Obj]:
        return [job for job in probe.client.list(apis.LMEVALJOB, namespace) if objects.name(job) in names]

    def settled() -> int:
        return sum(map(ledger.is_settled, current()))

    cpus = min(parse_quantity(node["status"]["allocatable"]["cpu"]) for node in probe.client.list(NODE))
    spec = {"pod": {"container": {"resources": {"requests": {"cpu": f"{1000 * cpus // (AT_A_TIME + 1)}m"}}}}}
    probe.wait_for_catch_up()
    names, began = _names(REAL_JOBS), time.monotonic()
    with _created(probe, names, lambda n: probe.create(lmeval.job(n, spec, seconds=1), namespace)) as jobs:
        wait_for("a third of the jobs to end", lambda: settled() >= len(jobs) // 3)
        probe.kill(probe.dispatcher())
        waiting = Samples("unfinished at the kill", [len(jobs) - settled()], "")
        wait_for("every job to end", lambda: settled() == len(jobs), PATIENCE, 1)
        took = Samples("until all have ended", [time.monotonic() - began], "s")
        probe.wait_for_catch_up()
        lost = Target("jobs without results", sum(not Ebb().finished(job) for job in current()), 0)
        targets = [_in_the_middle(waiting), lost, _twice(probe, jobs)]
    yield Row(f"The dispatcher is killed under {len(jobs)} jobs of 1 s", [took, waiting], targets)


def _names(count: int = Sizes.burst) -> list[str]:
    return [unique_name() for _ in range(count)]


def _warm(probe: Probe, namespace: str) -> None:
    name = unique_name()
    probe.submit(lmeval.job(name), namespace)
    probe.finish(name, namespace)


@contextmanager
def _created(probe: Probe, names: Sequence[str], create: Callable[[str], Obj]) -> Iterator[list[Obj]]:
    """Afterwards the jobs and their pods are gone, so that the next burst does not pay for this one."""

    def pods() -> list[Obj]:
        listed = probe.client.each(apis.POD, objects.namespace(jobs[0]), metadata_only=True)
        return [pod for pod in listed if job_of(pod) in names]

    with ThreadPoolExecutor(SUBMITTERS) as threads:
        jobs = list(threads.map(create, names))
        yield jobs
        list(threads.map(probe.client.delete, map(apis.ref_of, jobs)))
        list(threads.map(probe.client.delete, map(apis.ref_of, pods())))  # the garbage collector is slow
    wait_for("the burst's pods to go", lambda: not pods(), PATIENCE, 2)


def _key(job: Obj) -> tuple[str, str]:
    return objects.namespace(job), objects.name(job)


def _started(probe: Probe, jobs: Sequence[Obj]) -> int:
    return sum(_key(job) in probe.released for job in jobs)


def _last_release(probe: Probe, jobs: Sequence[Obj]) -> float:
    wait_for("a pod for every job", lambda: _started(probe, jobs) == len(jobs), PATIENCE)
    return max(probe.released[_key(job)] for job in jobs)


def _in_the_middle(waiting: Samples) -> Target:
    """A kill after the last job would show nothing."""
    return Target(waiting.subject, waiting.median, 1, at_least=True)


def _twice(probe: Probe, jobs: Sequence[Obj]) -> Target:
    """A pod starts its program once, so a second run needs a second pod without a gate."""
    return Target("jobs with a second pod", sum(len(probe.released_uids[_key(job)]) > 1 for job in jobs), 0)
