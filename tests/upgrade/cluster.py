"""Today's functions and command line on the API server in memory, with a captured release in it."""

import base64
import pickle
from contextlib import ExitStack
from datetime import timedelta
from functools import cache, partial
from pathlib import Path
from unittest import mock

import yaml

from ebb.core import apis, objects, work
from ebb.core.errors import Unreachable
from tests.faults.world import World
from tests.support import lmeval, modeltraining
from tests.support.memory import MemoryServer
from tests.support.plane import Plane
from tests.support.wait import eventually
from tests.upgrade.containers import DRIVER, Containers
from tests.upgrade.jobs import NAMESPACE
from tests.upgrade.store import STORE, serving

RELEASES = Path(__file__).with_name("releases")
JOB_APIS = (apis.LMEVALJOB, apis.TRAINJOB, apis.MPIJOB, apis.MODELTRAINING)
REPORT = {"runId": "run-7", "artifactName": "model.zip", "commitID": "c" * 40}
_JOB_TRACKING = "batch.kubernetes.io/job-tracking"


@cache
def captured(name):
    return yaml.load((RELEASES / f"{name}.yaml").read_text("utf-8"), yaml.CSafeLoader)


def has_begun(pod):
    statuses = (
        objects.dig(pod, "status", f"{c}Statuses", default=[]) for c in ("initContainer", "container")
    )
    return any("waiting" not in status["state"] for part in statuses for status in part)


class Cluster:
    def __init__(self, absent, files):
        self.server, self.files = MemoryServer(absent), files
        self.plane = Plane(self.server)
        self.plane.exec_handler = self._exec
        self.client = self.plane.client
        self.hosts = {}
        self.stored = None  # the UIDs that came from a capture. Only those pods get a real driver
        self.refused_commands = []
        self._pods, self._stack = {}, ExitStack()

    def __enter__(self):
        own = f"http://127.0.0.1:{self._stack.enter_context(serving(self.files))}"
        self.hosts |= {f"http://{STORE}": own, f"https://{STORE}": own}
        client = type(self.client)
        self._stack.enter_context(mock.patch.object(client, "connect", lambda *_, **__: client(self.plane)))
        return self

    def __exit__(self, *error):
        self._stack.close()

    def load(self, name):
        self.server.now = objects.parse_time(captured(name)["now"]) + timedelta(minutes=1)
        self.server._counter = 10**6  # past the UIDs of a capture in memory
        for obj in pickle.loads(pickle.dumps(captured(name)["objects"])):
            obj["metadata"].setdefault("generation", 1)
            if texts := obj.pop("stringData", None):
                if objects.name(obj) == "ebb-results-store":
                    texts["endpoint"] = self.hosts[texts["endpoint"]]
                obj["data"] = {key: base64.b64encode(text.encode()).decode() for key, text in texts.items()}
            if file := objects.dig(obj, "binaryData", "driver"):
                obj["binaryData"]["driver"] = base64.b64encode(
                    (RELEASES / name).with_name(file).read_bytes()
                ).decode()
            self.server.store(apis.ref_of(obj), obj)
        self.stored = set(map(objects.uid, self.server.objects.values()))

    def all(self, *kinds):
        return [obj for api in kinds for obj in self.client.list(api, NAMESPACE)]

    def jobs(self):
        return {objects.name(job): job for job in self.all(*JOB_APIS)}

    def keep_only(self, names):
        for name, job in self.jobs().items():
            if name not in names:
                self.client.delete(apis.ref_of(job))

    def containers(self, pod):
        if objects.uid(pod) not in self._pods:
            self._pods[objects.uid(pod)] = Containers(self.client, pod, self.hosts)
            self._stack.callback(self._pods[objects.uid(pod)].remove)
        return self._pods[objects.uid(pod)]

    def settle(self):
        """Ebb alone, until it is quiet."""
        self.plane.sweep()
        for job in self.jobs().values():
            self.plane.settle(job, collect_garbage=False)

    def run(self, *, admitting=False, ending=False):
        """Ebb and the rest. Pods start, and `ending` ends them. `admitting` gives quota and nodes."""
        rest = _Rest(self, admitting, ending)
        for _ in range(30):
            self.settle()
            if not rest.steps():
                return
            while steps := rest.steps():
                steps[0]()
        raise AssertionError("the cluster does not come to rest")

    def driver(self, pod):
        """The pod's own driver, running its own program, or None."""
        if DRIVER not in pod["spec"]["containers"][0].get("command", []):
            return None
        if self.stored is not None and objects.uid(pod) not in self.stored:
            return None
        containers = self.containers(pod)
        if "main" not in containers.processes:
            containers.start("main")
            waits = '"wait"' in "".join(v.get("value", "") for v in pod["spec"]["containers"][0]["env"])
            self.until_driver_says(pod, b'"50%"' if waits else b'"Complete"')
        return containers

    def until_driver_says(self, pod, words):
        ask = partial(self.containers(pod).exec, "main", ["python", "-IS", DRIVER, "--get-status"])
        eventually(lambda: words in ask().stdout, 60, 0.02, ask)

    def _exec(self, namespace, name, container, command):
        pod = self.client.get(apis.Ref(apis.POD, namespace, name))
        if not pod or work.has_ended(pod):
            raise Unreachable("the container is not running")
        if not (driver := self.driver(pod)):
            return lmeval.answer()
        done = driver.exec(container, command)
        if done.returncode:
            self.refused_commands.append((command, done.stderr.decode()))
            raise Unreachable(done.stderr.decode())
        if "--shutdown" in command:
            ended = {"terminated": {"exitCode": 0, "reason": "Completed", "message": driver.wait("main")}}
            statuses = [status | {"state": ended} for status in pod["status"]["containerStatuses"]]
            self.plane.set_status(pod, {"phase": "Succeeded", "containerStatuses": statuses})
        return done.stdout


class _Rest(World):
    """The fault harness's controllers, with a kubelet for these pods."""

    def __init__(self, cluster, admitting, ending):
        super().__init__(cluster.server, None)
        self.cluster, self.admitting, self.ending = cluster, admitting, ending
        if not admitting:
            self.kueue.step = lambda workload: None

    def _pod_step(self, pod):
        finalizers = pod["metadata"].get("finalizers", [])
        if _JOB_TRACKING in finalizers and objects.is_terminating(pod):
            rest = [name for name in finalizers if name != _JOB_TRACKING]
            return partial(self.client.patch, apis.ref_of(pod), {"metadata": {"finalizers": rest}})
        if objects.is_terminating(pod) or pod["spec"].get("schedulingGates") or work.has_ended(pod):
            return super()._pod_step(pod)
        if not has_begun(pod):
            fits = self.admitting or "pool" not in pod["spec"].get("nodeSelector", {})
            return partial(self._begin, pod) if fits else None
        if not self.ending or objects.labels(pod).get("training.kubeflow.org/job-role") == "worker":
            return None
        if not objects.name(pod).startswith("eval-"):
            return partial(self._finish, pod)
        is_scoring = objects.is_true(pod, "Ready") and self.cluster.driver(pod)
        return partial(self._finish_scoring, pod) if is_scoring else None

    def _begin(self, pod):
        status = self._running(pod, ready=True)
        if objects.name(pod).startswith("model-"):
            tekton = not pod["spec"].get("initContainers")
            phase = "Running" if tekton else "Pending"
            status = modeltraining.pod_status(
                phase, modeltraining.ended(), modeltraining.RUNNING, tekton=tekton
            )
            status["startTime"] = objects.timestamp(self.server.now)
        self.change(pod, spec={"nodeName": "node"}, status=status)

    def _finish(self, pod):
        ended, code = modeltraining.ended, 3 * ("-failed" in objects.name(pod))
        phase = "Failed" if code else "Succeeded"
        if objects.name(pod).startswith("model-"):
            tekton = not pod["spec"].get("initContainers")
            result = modeltraining.WAITING if code else ended(0, REPORT, tekton=tekton)
            status = modeltraining.pod_status(phase, ended(), ended(code), result, tekton)
            status["startTime"] = pod["status"]["startTime"]
        else:
            statuses = [status | {"state": ended(code)} for status in pod["status"]["containerStatuses"]]
            status = {"phase": phase, "containerStatuses": statuses}
        self.change(pod, status=status | {"conditions": []})

    def _finish_scoring(self, pod):
        self.cluster.containers(pod).path("gate").touch()
        self.cluster.until_driver_says(pod, b'"Complete"')
        self.change(pod, status=self._running(pod, ready=False))
