"""An MPIJob with many large workers, which are never scheduled, and the functions as processes."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

import psutil

from benchmarks import alone
from benchmarks.report import Row, Samples, Target
from benchmarks.rig import NAMESPACE, QUICK, Sizes, place, wait_for
from ebb.core import apis, objects, paths, well_known
from ebb.core.errors import Conflict
from ebb.core.objects import Obj
from ebb.kube.client import Client
from ebb.kube.executor import WAKE
from tests.support import mpi

VARIABLES = 1000
MEMORY_LIMIT = 256  # half of the function's, so that other jobs have room
OVERLAP = 4


@dataclass(frozen=True)
class Start:
    seconds: float
    processor_seconds: float
    memory: float
    longest_pass: float


def measure(sizes: Sizes) -> list[Row]:
    few, many = (5, 50) if sizes.burst == QUICK.burst else (50, 499)
    with alone.api_server() as kubeconfig:
        bench = _Bench(kubeconfig)
        small, large = bench.start("small", few), bench.start("large", many)
        crowded = bench.read_at_once("large")
        stopping = bench.cancel("large")
        late = bench.delete_while_starting("deleted", many)
    starts = {f"{few} workers": small, f"{many} workers": large}
    growth = (large.seconds / many) / (small.seconds / few)
    job = f"An MPIJob with {VARIABLES} variables in each worker"
    memory = [Samples(name, [start.memory], "MiB") for name, start in starts.items()]
    return [
        Row(
            f"{job}: peak memory of reconcile",
            [*memory, Samples(f"{many} workers, {OVERLAP} events at once", [crowded], "MiB")],
            [Target("MiB", max(large.memory, crowded), MEMORY_LIMIT)],
        ),
        Row(
            "The same: peak memory of shutdown, on a cancel",
            [Samples(f"{many} workers", [stopping], "MiB")],
            [Target("MiB", stopping, MEMORY_LIMIT)],
        ),
        Row(
            "The same: until every pod is schedulable",
            [Samples(name, [start.seconds], "s") for name, start in starts.items()],
            [Target("time for each worker, against the smaller job", growth, 1.5)],
        ),
        Row(
            "The same: processor time of reconcile",
            [Samples(name, [start.processor_seconds], "s") for name, start in starts.items()],
        ),
        Row(
            "The same: the longest pass",
            [Samples(name, [start.longest_pass], "s") for name, start in starts.items()],
            [Target("seconds", large.longest_pass, 30)],
        ),
        Row(
            "The same, deleted after its tenth pod",
            [Samples("pods made after that", [late], "")],
            [Target("pods", late, 25)],
        ),
    ]


class _Bench:
    def __init__(self, kubeconfig: Path) -> None:
        self._kubeconfig, self._client = kubeconfig, Client.connect(kubeconfig)
        self._account = alone.as_function(kubeconfig, "reconcile")
        self._wakes: SimpleQueue[Obj] = SimpleQueue()
        with suppress(Conflict):
            self._client.create(place(apis.SERVICE_ACCOUNT.new("default")))

    def start(self, name: str, workers: int) -> Start:
        with self._reconcile() as reconcile:
            job = self._submit(name, workers)
            before = _processor_seconds(reconcile)
            passes = self._passes(reconcile, job)
            used, memory = _processor_seconds(reconcile) - before, reconcile.peak_memory()
        if sum(well_known.INERT not in objects.labels(pod) for pod in self._pods(job)) != workers:
            raise LookupError(f"Not all workers of {name} were released")
        return Start(sum(passes), used, memory, max(passes))

    def read_at_once(self, name: str) -> float:
        """Events that differ, as a tick and a change do."""
        job = self._client.get(apis.Ref(apis.MPIJOB, NAMESPACE, name)) or {}
        with self._reconcile() as reconcile, ThreadPoolExecutor(OVERLAP) as pool:
            bodies = (job | {"metadata": job["metadata"] | {"uid": str(n)}} for n in range(OVERLAP))
            list(pool.map(lambda body: reconcile.send("dev.knative.apiserver.resource.update", body), bodies))
            return reconcile.peak_memory()

    def cancel(self, name: str) -> float:
        ref = apis.Ref(apis.MPIJOB, NAMESPACE, name)
        job = self._client.patch(ref, {"metadata": {"annotations": {well_known.CANCEL: "true"}}})
        account = alone.as_function(self._kubeconfig, "shutdown")
        with alone.started(
            paths.FUNCTIONS / "shutdown/main.py", "shutdown", self._kubeconfig, account
        ) as shutdown:
            shutdown.send(WAKE, ref.as_data())
            if self._pods(job):
                raise LookupError(f"The workers of {name} were not removed")
            return shutdown.peak_memory()

    def delete_while_starting(self, name: str, workers: int) -> int:
        with self._reconcile() as reconcile, ThreadPoolExecutor(1) as pool:
            job = self._submit(name, workers)
            passes: Future[list[float]] = pool.submit(self._passes, reconcile, job)
            wait_for(lambda: self._client.get(apis.Ref(apis.POD, NAMESPACE, f"{name}-worker-9")), "ten pods")
            self._client.delete(apis.ref_of(job))
            passes.result()
        return len(self._pods(job)) - 10

    def _submit(self, name: str, workers: int) -> Obj:
        env = [{"name": f"VARIABLE_{number}", "value": f"value-{number}"} for number in range(VARIABLES)]
        worker = mpi.template("worker", container={"env": env})
        return self._client.create(place(mpi.mpijob(name, workers, worker=worker)))

    def _pods(self, job: Obj) -> list[Obj]:
        selector = {well_known.JOB_UID: objects.uid(job)}
        pods = self._client.each(apis.POD, NAMESPACE, selector, metadata_only=True)
        return [{"metadata": {"labels": objects.labels(pod)}} for pod in pods]

    def _passes(self, reconcile: alone.Process, job: Obj) -> list[float]:
        """The seconds that each took: the first, and those that the function asks for itself."""
        self._wakes.put(apis.ref_of(job).as_data())
        seconds = []
        while not self._wakes.empty():
            began = time.perf_counter()
            reconcile.send(WAKE, self._wakes.get())
            seconds.append(time.perf_counter() - began)
        return seconds

    @contextmanager
    def _reconcile(self) -> Iterator[alone.Process]:
        """A new process, warmed by a job of one worker."""
        source = paths.FUNCTIONS / "reconcile/main.py"
        with _broker(self._wakes) as url:
            variables = self._account | {"EBB_BROKER_URL": url}
            with alone.started(source, "reconcile", self._kubeconfig, variables) as process:
                self._passes(process, self._submit(f"warm-{process.port}", 1))
                yield process


def _processor_seconds(function: alone.Process) -> float:
    assert function.daemon.process
    (worker,) = psutil.Process(function.daemon.process.pid).children()
    return float(sum(worker.cpu_times()[:2]))


@contextmanager
def _broker(wakes: SimpleQueue[Obj]) -> Iterator[str]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["content-length"]))
            if self.headers["ce-type"] == WAKE:
                wakes.put(json.loads(body))
            self.send_response(202)
            self.end_headers()

        def log_message(self, *_: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
