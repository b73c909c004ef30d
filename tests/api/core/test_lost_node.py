"""A gang loses one of three nodes. The scheduler and controllers are real; the test plays the kubelets."""

from contextlib import suppress
from datetime import UTC, datetime

import pytest

from ebb.core import apis, objects, well_known, work
from ebb.core.apis import Api, Ref
from ebb.core.errors import Refused, TransientError
from ebb.images import programs
from ebb.kube.client import path_of
from ebb.local.installing import install_local
from ebb.local.processes import Daemon
from tests.support.cluster import private_api_server
from tests.support.plane import NAMES, Plane
from tests.support.wait import eventually

NODE = Api("", "v1", "Node", "nodes", False)
ROOM = {"cpu": "1", "memory": "1Gi", "pods": "10"}
CONTROLLERS = (
    "node-lifecycle-controller,taint-eviction-controller,job-controller,garbage-collector-controller"
)


@pytest.fixture
def plane(tmp_path):
    with private_api_server(tmp_path) as kubeconfig:
        install_local(kubeconfig)
        common = [f"--kubeconfig={kubeconfig}", "--leader-elect=false", "--secure-port=0"]
        own = {
            "kube-scheduler": [],
            "kube-controller-manager": [
                f"--controllers={CONTROLLERS},pod-garbage-collector-controller",
                "--node-monitor-grace-period=20s",
                "--node-monitor-period=1s",
            ],
        }
        daemons = [
            Daemon(name, [programs.kubernetes_program(name), *common, *flags], tmp_path).start()
            for name, flags in own.items()
        ]
        yield Plane(kubeconfig)
        for daemon in daemons:
            daemon.kill()


class Nodes:
    def __init__(self, plane, job):
        self.plane, self.client, self.job = plane, plane.client, job
        self.alive = ["a", "b", "c"]
        for name in self.alive:
            self.client.request("POST", NODE.path(""), NODE.new(name))

    def pods(self):
        return self.client.list(apis.POD, "default")

    def running(self):
        running = (pod for pod in self.pods() if pod["status"]["phase"] == "Running")
        return {pod["spec"]["nodeName"]: objects.annotations(pod)[well_known.ATTEMPT] for pod in running}

    def until(self, truth):
        def turn():
            with suppress(TransientError, Refused):  # a controller got there first
                self._play_kubelets()
                for name in NAMES:
                    self.plane.run(name, self.job)
            assert len(set(self.running().values())) <= 1, "two attempts overlap"
            return truth()

        eventually(turn, 120, 1, lambda: (self.running(), self.plane.explain(self.job)))

    def _play_kubelets(self):
        now = objects.timestamp(datetime.now(UTC))
        ready = {"type": "Ready", "status": "True", "lastHeartbeatTime": now}
        for name in self.alive:
            status = {"capacity": ROOM, "allocatable": ROOM, "conditions": [ready]}
            self.plane.set_status(Ref(NODE, "", name), status)
        for pod in (pod for pod in self.pods() if pod["spec"].get("nodeName") in self.alive):
            if objects.is_terminating(pod):
                if not work.has_ended(pod):
                    self.plane.set_status(pod, {"phase": "Failed", "conditions": []})
                self.client.request("DELETE", path_of(apis.ref_of(pod)), {"gracePeriodSeconds": 0})
            elif pod["status"]["phase"] == "Pending":
                conditions = [{"type": type_, "status": "True"} for type_ in ("Ready", "ContainersReady")]
                self.plane.set_status(pod, {"phase": "Running", "startTime": now, "conditions": conditions})


def test_a_gang_waits_for_a_silent_node_and_then_starts_again_on_the_others(plane):
    plane.create(apis.SERVICE_ACCOUNT.new("default"), "default")
    trainer = {"numNodes": 2, "command": ["train"], "resourcesPerNode": {"requests": {"cpu": "1"}}}
    spec = {"runtimeRef": {"name": "torch-distributed"}, "trainer": trainer}
    nodes = Nodes(plane, plane.create(apis.TRAINJOB.new("gang", spec=spec), "default"))
    nodes.until(lambda: len(nodes.running()) == 2)

    lost = min(nodes.running())
    nodes.alive.remove(lost)
    nodes.until(lambda: f"node {lost} has not answered" in str(plane.get(nodes.job)["status"]))
    assert list(nodes.running().values()) == ["1", "1"]

    taint = {"key": "node.kubernetes.io/out-of-service", "effect": "NoExecute"}  # as the message advises
    plane.patch(Ref(NODE, "", lost), {"spec": {"taints": [taint]}})
    nodes.until(lambda: nodes.running() == dict.fromkeys(nodes.alive, "2"))
    assert plane.ledger(nodes.job).retries == 1
