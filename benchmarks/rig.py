"""Clusters to measure on, and ways to see what happens in them."""

import json
import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Thread

from ebb.core import apis, objects
from ebb.core.apis import Api
from ebb.core.errors import EbbError
from ebb.core.objects import Obj
from ebb.kube.client import Client
from ebb.local import cluster
from ebb.local.home import Home, Options
from ebb.local.processes import wait_until
from ebb.runtime import catch_up

NAMESPACE = "default"


@dataclass(frozen=True)
class Sizes:
    rounds: int = 20
    burst: int = 300
    bursts: int = 3
    flood: int = 3000
    finished: int = 10_000
    queued: int = 2000
    running: int = 30
    simulated: int = 500
    ticks: int = 6
    requests: int = 2000


QUICK = Sizes(
    rounds=2,
    burst=10,
    bursts=1,
    flood=30,
    finished=200,
    queued=20,
    running=4,
    simulated=20,
    ticks=2,
    requests=400,
)


@dataclass(frozen=True)
class Rig:
    home: Home
    client: Client

    def invocations(self, function: str) -> list[Obj]:
        """What the function logged, one entry for each time that it decided something."""
        log = self.home.relay / f"{function}.log"
        lines = log.read_text().split("\n")[:-1] if log.exists() else []
        return [json.loads(line) for line in lines if line.startswith('{"time"')]


@contextmanager
def fresh_cluster(*, bare: bool = False) -> Iterator[Rig]:
    """Each measurement gets its own, as `ebb up --offline` makes it: none pays for another's litter."""
    home = Home(Path(tempfile.mkdtemp(prefix="ebb-bench-")))
    try:
        cluster.up(home, Options(offline=True, bare=bare, max_pods=Sizes.running, owner=os.getpid()))
        client = Client.connect(home.kubeconfig)
        if not bare:
            wait_for(lambda: client.get(catch_up.TIMER), "the sweeps that follow a start")
            wait_for(lambda: not client.get(catch_up.TIMER), "the last of those sweeps")
        yield Rig(home, client)
    finally:
        cluster.down(home)


def wait_for(ready: Callable[[], object], what: str, timeout: float = 300) -> None:
    wait_until(ready, what, [], timeout)


def place(obj: Obj) -> Obj:
    return obj | {"metadata": obj["metadata"] | {"namespace": NAMESPACE}}


class Watch:
    """Notes when each object is first seen to satisfy `test`, under the name that `key` gives it."""

    def __init__(
        self,
        client: Client,
        api: Api,
        test: Callable[[Obj], object],
        key: Callable[[Obj], str] = objects.name,
    ) -> None:
        self.seen: dict[str, tuple[float, Obj]] = {}
        self.versions: dict[str, list[Obj]] = defaultdict(list)
        self._client, self._api, self._test, self._key = client, api, test, key
        self._ended = Event()
        self._version = objects.version(client.request("GET", api.path(NAMESPACE)))

    def __enter__(self) -> "Watch":
        Thread(target=self._follow, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()

    def when(self, name: str) -> tuple[float, Obj]:
        wait_for(lambda: name in self.seen, f"{self._api.kind} {name}")
        return self.seen[name]

    def _follow(self) -> None:
        while not self._ended.wait(0.01):
            query = {"watch": "true", "resourceVersion": self._version}
            with suppress(EbbError):
                for line in self._client.stream(self._api.path(NAMESPACE), query):
                    now, obj = time.time(), json.loads(line)["object"]
                    self._version = objects.dig(obj, "metadata", "resourceVersion", default="")
                    if obj["kind"] == self._api.kind:
                        self._note(now, obj)

    def _note(self, now: float, obj: Obj) -> None:
        name = self._key(obj)
        if self._api != apis.POD:
            self.versions[name].append(obj)
        if self._test(obj):
            self.seen.setdefault(name, (now, obj))


def schedulable_pods(client: Client) -> Watch:
    """Pods without a scheduling gate, by the name of their job."""

    def job_of(pod: Obj) -> str:
        return str(objects.dig(objects.controller(pod), "name"))

    return Watch(client, apis.POD, lambda pod: not pod["spec"].get("schedulingGates"), job_of)
