"""Many evaluations running in real pods, one of which hangs: is each of the others polled on time?"""

import time
from datetime import datetime
from itertools import pairwise

import psutil

from benchmarks.report import Row, Samples, Target
from benchmarks.rig import Rig, Sizes, Watch, fresh_cluster, wait_for
from benchmarks.subjects import Ebb
from ebb.core import objects
from ebb.driver import layout
from ebb.lifecycle import timers

HUNG = "hung"
ON_TIME = 1.25  # the longest gap between polls, in polling intervals


def measure(sizes: Sizes) -> list[Row]:
    ebb = Ebb()
    interval = timers.POLLING[0]
    names = [f"job-{number}" for number in range(sizes.running - 1)]
    with (
        fresh_cluster() as rig,
        ebb.serving(rig),
        Watch(rig.client, ebb.api, lambda job: objects.dig(job, "status", "state") == "Running") as running,
    ):
        ebb.submit(rig.client, ebb.job(HUNG, seconds=36_000))
        running.when(HUNG)
        _freeze_the_only_driver(rig)
        for name in names:
            ebb.submit(rig.client, ebb.job(name, seconds=36_000))
        wait_for(lambda: len(running.seen) == sizes.running, "all evaluations to run", 900)
        time.sleep(2 * interval)  # for the events of their start to drain
        began = time.time()
        time.sleep(sizes.ticks * interval)
        ended = time.time()
        polls = [entry for entry in rig.invocations("poll") if entry["outcome"] == "ok"]
        # A poll that got no answer is logged like any other, but the job's status tells of it.
        silent = {name for name, versions in running.versions.items() if any(map(_is_silent, versions))}
    if HUNG not in silent:
        raise LookupError("The frozen driver still answered")

    gaps = []
    for name in names:
        answers = [_end_of(entry) for entry in polls if entry.get("job", "").endswith(f"/{name}")]
        within = sorted(answer for answer in answers if began <= answer <= ended)
        gaps.append(max(later - earlier for earlier, later in pairwise([began, *within, ended])))
    targets = [
        Target("the longest gap / polling interval", max(gaps) / interval, ON_TIME),
        Target("other jobs whose driver was not heard", len(silent) - 1, 0),
    ]
    samples = Samples(f"{ebb.name}, each job's longest gap", gaps, "s")
    return [Row(f"{sizes.running} running evaluations, one of them hung", [samples], targets)]


def _is_silent(job: objects.Obj) -> bool:
    return "does not answer" in objects.dig(job, "status", "message", default="")


def _end_of(invocation: objects.Obj) -> float:
    return datetime.fromisoformat(invocation["time"]).timestamp() + float(invocation["ms"]) / 1000


def _freeze_the_only_driver(rig: Rig) -> None:
    for process in psutil.Process(rig.home.supervisor()).children(recursive=True):
        try:
            if layout.DRIVER in process.cmdline() and "--output-path" in process.cmdline():
                return process.suspend()
        except psutil.NoSuchProcess:
            continue
    raise LookupError("No driver is running")
