"""`ebb lint`, `render` and `logs` on ten times the input. Processor time, without the start of a process."""

import time
from collections.abc import Callable
from functools import partial
from unittest.mock import patch

from benchmarks.report import Row, Samples, Target
from benchmarks.rig import Sizes
from ebb import manifests
from ebb.client.cluster import Cluster
from ebb.core.objects import Obj
from ebb.kube.client import Client
from tests.support import jobs
from tests.support.cli import invoke, shell_job
from tests.support.memory import MemoryServer
from tests.support.plane import Plane

GROWTH_LIMIT = 12
_ROUNDS = 3


def measure(sizes: Sizes) -> list[Row]:
    most = sizes.finished // 10
    inputs: list[tuple[str, int, Callable[[int], list[Obj]], int]] = [
        ("jobs", most, lambda count: [jobs.evaluation(f"job-{n}") for n in range(count)], 0),
        ("workers of 100 variables", most // 2 - 10, lambda count: _mpi(count, 100), 0),
        ("variables in each of 20 workers", most, lambda count: _mpi(20, count), 0),
        (
            "faults in each of 20 workers",
            most,
            lambda count: _mpi(20, count, valueFrom={"fieldRef": {"fieldPath": "metadata.name"}}),
            1,
        ),
    ]
    rows = [
        _growth(f"ebb {verb}", noun, size, partial(_on_files, verb, make, code))
        for noun, size, make, code in inputs
        for verb in ("lint", "render")[: 1 if code else 2]
    ]
    return [*rows, _growth("ebb logs", "kB in one line", most * 9, _logs)]


def _growth(measure: str, noun: str, most: int, prepare: Callable[[int], Callable[[], None]]) -> Row:
    calls = {size: prepare(size) for size in (most // 10, most)}
    seconds: dict[int, list[float]] = {size: [] for size in calls}
    calls[most // 10]()  # for its imports
    for size, call in [*calls.items()] * _ROUNDS:
        began = time.process_time()
        call()
        seconds[size].append(time.process_time() - began)
    few, many = (Samples(f"{size} {noun}", values, "s") for size, values in seconds.items())
    return Row(measure, [few, many], [Target("the ratio", many.median / few.median, GROWTH_LIMIT)])


def _on_files(verb: str, make: Callable[[int], list[Obj]], code: int, size: int) -> Callable[[], None]:
    return partial(invoke, verb, "-f", "-", input=manifests.dump(make(size)), code=code)


def _mpi(workers: int, variables: int, **more: Obj) -> list[Obj]:
    job = shell_job(
        "job", container={"env": [{"name": f"V{n}", "value": "x", **more} for n in range(variables)]}
    )
    roles = job["spec"]["mpiReplicaSpecs"]
    roles["Worker"] = roles["Launcher"] | {"replicas": workers}
    return [job]


def _logs(kilobytes: int) -> Callable[[], None]:
    """From an API server in memory, in the pieces of 16 KiB in which a kubelet sends a line."""
    plane, line = Plane(MemoryServer()), "word " * (200 * kilobytes)
    job = plane.settle(plane.create(jobs.evaluation(), "default"))
    jobs.start_pod(plane, job)
    data = f"2030-01-01T00:00:00.000000000Z {line}\n".encode()
    pieces = [data[at : at + 2**14] for at in range(0, len(data), 2**14)]
    plane.log_handler = lambda namespace, pod, query: (200, [] if "previous" in query else pieces)

    def call() -> None:
        with patch.object(Cluster, "client", Client(plane)):
            if line not in invoke("logs", "job").stdout:
                raise LookupError("The line was not printed whole")

    return call
