"""One job at a time, by turns: how soon it starts, how soon its end is known, and what it costs."""

import random
import time
from collections import Counter
from contextlib import ExitStack
from itertools import pairwise

from benchmarks import floor
from benchmarks.report import Row, Samples, Target
from benchmarks.rig import NAMESPACE, Rig, Sizes, Watch, fresh_cluster, schedulable_pods
from benchmarks.subjects import SUBJECTS, Subject
from ebb.core import objects
from ebb.core.apis import Ref
from ebb.core.objects import Obj
from ebb.core.well_known import FUNCTIONS
from ebb.lifecycle import timers

REST = 1.0  # seconds between jobs, so that each finds the cluster quiet


def measure(sizes: Sizes) -> list[Row]:
    with fresh_cluster() as rig, ExitStack() as stack:
        for subject in SUBJECTS:
            stack.enter_context(subject.serving(rig))
        ends = {s: stack.enter_context(Watch(rig.client, s.api, s.finished)) for s in SUBJECTS}
        pods = stack.enter_context(schedulable_pods(rig.client))
        starts: dict[Subject, list[float]] = {subject: [] for subject in SUBJECTS}
        finishes: dict[Subject, list[float]] = {subject: [] for subject in SUBJECTS}
        floor.install(rig.client)
        floors = []
        lengths = random.Random(0)  # or the program's end would keep step with the kubelet's one-second clock
        for turn in range(sizes.rounds + 1):
            floors.append(1000 * floor.seconds(rig, pods, f"floor-{turn}"))
            time.sleep(REST)
            seconds = 1 + lengths.random()
            for subject in SUBJECTS:
                _keep_warm(rig, pods, turn, subject)
                name = f"{subject.api.plural}-{turn}"
                job = subject.job(name, seconds)
                submitted = time.time()
                subject.submit(rig.client, job)
                finished, job = ends[subject].when(name)
                starts[subject].append(1000 * (pods.when(name)[0] - submitted))
                finishes[subject].append(1000 * (finished - subject.program_ended(rig.client, job)))
                time.sleep(REST)
        # The first turn pulled the image and loaded code.
        started = [Samples(subject.name, times[1:], "ms") for subject, times in starts.items()]
        started.append(Samples("Floor: the writes alone", floors[1:], "ms"))
        ended = [Samples(subject.name, times[1:], "ms") for subject, times in finishes.items()]
        timed = [f"{SUBJECTS[0].api.plural}-{turn}" for turn in range(1, sizes.rounds + 1)]
        histories = {name: ends[SUBJECTS[0]].versions[name] for name in timed}
        return [_start_row(started), _end_row(ended), _cost_row(rig, histories)]


def _keep_warm(rig: Rig, pods: Watch, turn: int, subject: Subject) -> None:
    """The peers' turns may outlast the functions' idle window, so each timed job follows an untimed one."""
    name = f"warm-{subject.api.plural}-{turn}"
    subject.submit(rig.client, subject.job(name, parked=True))
    pods.when(name)
    rig.client.delete(Ref(subject.api, NAMESPACE, name))
    time.sleep(REST)


def _start_row(samples: list[Samples]) -> Row:
    ratio = Target("Ebb / floor", samples[0].median / samples[-1].median, 1.5)
    return Row("Job created to schedulable pod, warm", samples, [ratio])


def _end_row(samples: list[Samples]) -> Row:
    interval = 1000 * timers.POLLING[0]
    targets = [
        Target("Ebb / Job controller", samples[0].median / samples[1].median, 0.14),
        Target("Ebb / polling interval", samples[0].median / interval, 0.25),
    ]
    return Row("Program ended to job finished, results stored", samples, targets)


def _cost_row(rig: Rig, histories: dict[str, list[Obj]]) -> Row:
    writes = [Counter(_kind_of_write(*pair) for pair in pairwise(history)) for history in histories.values()]
    logged = [entry for function in FUNCTIONS for entry in rig.invocations(function)]
    by_job = [[entry for entry in logged if entry.get("job", "").endswith(f"/{name}")] for name in histories]
    needed = [
        _progress_aside(entries, count["progress"]) for entries, count in zip(by_job, writes, strict=True)
    ]
    deliveries = (rig.home.logs / "relay.log").read_text()
    samples = [
        *(
            Samples(f"writes to {part}", [count[part] for count in writes], "")
            for part in ("status", "metadata")
        ),
        Samples("writes of progress", [count["progress"] for count in writes], ""),
        Samples("API calls, progress aside", list(map(_calls, needed)), ""),
        Samples("invocations that read, progress aside", list(map(len, needed)), ""),
        Samples("API calls in all", list(map(_calls, by_job)), ""),
        Samples("deliveries", [deliveries.count(f"/{name}\n") for name in histories], ""),
    ]
    targets = [
        Target("the most writes to status", max(samples[0].values), 4),
        Target("the most writes to metadata", max(samples[1].values), 2),
        Target("API calls", samples[3].median, 35),
        Target("invocations", samples[4].median, 8),
    ]
    return Row("Cost of one unqueued LMEvalJob", samples, targets)


def _progress_aside(invocations: list[Obj], progress: int) -> list[Obj]:
    """Without one poll for each write of progress. A poll that writes more than status, or nothing, stays."""
    polls = (each for each in invocations if each["function"] == "poll")
    aside = [each for each in polls if [write.split()[0] for write in each["writes"]] == ["SetStatus"]]
    return [each for each in invocations if each not in aside[:progress]]


def _calls(invocations: list[Obj]) -> int:
    return sum(invocation["calls"] for invocation in invocations)


def _kind_of_write(before: Obj, after: Obj) -> str:
    """Told from the versions that the API server stored, not from what Ebb says that it did."""
    if before.get("status") == after.get("status"):
        return "metadata"

    def changed(field: str) -> bool:
        return bool(objects.dig(before, "status", field) != objects.dig(after, "status", field))

    return "progress" if changed("progressBars") and not changed("state") else "status"
