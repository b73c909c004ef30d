"""What the benchmarks on Knative see of a cluster, and the steps that they share."""

import json
import re
import threading
import time
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from benchmarks.alone import MIB
from ebb.core import apis, ledger, objects
from ebb.core.apis import Api, Ref
from ebb.core.errors import EbbError
from ebb.core.objects import Obj
from ebb.install import resources
from ebb.kube.client import Client, path_of
from ebb.runtime import catch_up
from tests.support.wait import eventually

FUNCTIONS = "serving.knative.dev/service"
ADAPTERS = "eventing.knative.dev/source=apiserver-source-controller"
DISPATCHER = "messaging.knative.dev/role=dispatcher"
NODE = Api("", "v1", "Node", "nodes", False)

T = TypeVar("T")


def wait_for(what: str, check: Callable[[], T | None], seconds: float = 600, interval: float = 0.5) -> T:
    return eventually(check, seconds, interval, what)


class Probe:
    def __init__(self, kubeconfig: Path) -> None:
        self.client = Client.connect(kubeconfig)
        # By a job's namespace and name: when it first had a pod without a scheduling gate, and all such pods.
        self.released: dict[tuple[str, str], float] = {}
        self.released_uids: dict[tuple[str, str], set[str]] = defaultdict(set)
        self.function_pods: set[str] = set()  # all that were ever seen
        threading.Thread(target=self._watch_pods, daemon=True).start()

    def _watch_pods(self) -> None:
        while True:
            with suppress(EbbError):
                for line in self.client.stream(apis.POD.path(), {"watch": "true"}):
                    self._note(json.loads(line)["object"], time.monotonic())
            time.sleep(0.2)

    def _note(self, pod: Obj, now: float) -> None:
        if pod["kind"] != "Pod":
            return
        key = objects.namespace(pod), job_of(pod)
        if not pod["spec"].get("schedulingGates"):
            self.released_uids[key].add(objects.uid(pod))
            self.released.setdefault(key, now)
        if key[0] == resources.NAMESPACE and FUNCTIONS in pod["metadata"].get("labels", {}):
            self.function_pods.add(objects.name(pod))

    def pods(self, selector: str, namespace: str = resources.NAMESPACE) -> list[Obj]:
        return self.client.list(apis.POD, namespace, selector)

    def wait_for_zero(self) -> None:
        wait_for("no function pods", lambda: not self.pods(FUNCTIONS))

    def wait_for_adapters(self) -> None:
        """Until each source has one pod, which is ready, and has stayed so for five seconds."""

        def steady() -> bool:
            pods = self.pods(ADAPTERS)
            sources = {pod["metadata"]["labels"]["eventing.knative.dev/sourceName"] for pod in pods}
            time.sleep(5)
            are_ready = all(objects.is_true(pod, "Ready") for pod in pods)
            return len(pods) == len(sources) and are_ready and pods == self.pods(ADAPTERS)

        wait_for("the adapters to settle", steady)

    def wait_for_catch_up(self) -> None:
        self.wait_for_adapters()
        wait_for("the catch-up timer to go", lambda: not self.client.get(catch_up.TIMER))

    def come_to_rest(self) -> None:
        self.wait_for_catch_up()
        self.wait_for_zero()

    def create(self, obj: Obj, namespace: str) -> Obj:
        return self.client.create(obj | {"metadata": obj["metadata"] | {"namespace": namespace}})

    def submit(self, job: Obj, namespace: str) -> float:
        """Seconds until the job has a schedulable pod."""
        began = time.monotonic()
        return self.release_of(self.create(job, namespace)) - began

    def release_of(self, job: Obj) -> float:
        key = objects.namespace(job), objects.name(job)
        return wait_for(f"the pod of {key}", lambda: self.released.get(key), 700, 0.02)

    def finish(self, name: str, namespace: str) -> None:
        ref = Ref(apis.LMEVALJOB, namespace, name)
        wait_for(f"the end of {ref}", lambda: ledger.is_settled(self.client.get(ref)), 700)
        if not objects.dig(self.client.get(ref), "status", "results"):
            raise LookupError(f"{ref} has no results: {self.client.get(ref)['status']}")

    def dispatcher(self) -> Obj:
        return self.pods(DISPATCHER, resources.EVENTING_NAMESPACE)[0]

    def kill(self, pod: Obj) -> None:
        self.client.request("DELETE", path_of(apis.ref_of(pod)), {"gracePeriodSeconds": 0})

    def new_namespace(self, name: str) -> None:
        self.client.create(apis.NAMESPACE.new(name))

    def delete_namespace(self, name: str) -> None:
        self.client.delete(Ref(apis.NAMESPACE, "", name))

    @contextmanager
    def namespace(self) -> Iterator[str]:
        """A new namespace, given once the restart that it causes is over."""
        name = unique_name()
        self.new_namespace(name)
        try:
            self.wait_for_adapters()
            yield name
        finally:
            self.delete_namespace(name)

    def metric(self, name: str, **labels: str) -> int:
        """The sum of the API server's series that have these labels."""
        wanted = [f'{key}="{value}"' for key, value in labels.items()]
        lines = (
            line.decode() for line in self.client.stream("/metrics") if line.startswith(name.encode() + b"{")
        )
        return round(sum(float(line.split()[-1]) for line in lines if all(label in line for label in wanted)))

    def memory(self, namespace: str) -> dict[str, dict[str, float]]:
        """MiB by pod: the kubelet's working set and, where the node is this machine, the processes' RSS."""
        resident = _resident_by_container()
        summaries = (f"{NODE.path()}/{objects.name(n)}/proxy/stats/summary" for n in self.client.list(NODE))
        working = {
            pod["podRef"]["uid"]: sum(part["memory"]["workingSetBytes"] for part in pod["containers"])
            for summary in summaries
            for pod in self.client.request("GET", summary)["pods"]
        }
        figures = {}
        for pod in self.client.list(apis.POD, namespace):
            ids = [
                status.get("containerID", "")[-64:] for status in pod["status"].get("containerStatuses", [])
            ]
            figures[pod["metadata"]["name"]] = {
                "working_set": round(working.get(pod["metadata"]["uid"], 0) / MIB, 1),
                "rss": round(sum(resident.get(container, 0) for container in ids) / MIB, 1),
            }
        return figures


def job_of(pod: Obj) -> str:
    return str(objects.dig(objects.controller(pod), "name", default=""))


def unique_name() -> str:
    return f"bench-{uuid.uuid4().hex[:8]}"


def _resident_by_container() -> dict[str, int]:
    sizes: dict[str, int] = {}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            container = re.search(r"[0-9a-f]{64}", (process / "cgroup").read_text())
            resident = re.search(r"VmRSS:\s+(\d+) kB", (process / "status").read_text())
            if container and resident:
                sizes[container[0]] = sizes.get(container[0], 0) + int(resident[1]) * 1024
    return sizes
