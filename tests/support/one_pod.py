"""A job of any kind and back end, with a pod whose kubelet the test plays."""

import io
import json
import pickle
from types import FunctionType

from ebb.client import causes
from ebb.client.jobs import Job
from ebb.core import apis, objects, work
from tests.faults import controllers
from tests.faults.scenarios import Scenario
from tests.faults.world import World
from tests.support import modeltraining
from tests.support.memory import MemoryServer
from tests.support.plane import Plane


class Frozen:
    """Gives deep copies of a value, many times as fast as `deepcopy`. They share its functions and Apis."""

    def __init__(self, value):
        self._shared, file = {}, io.BytesIO()
        pickler = pickle.Pickler(file)
        pickler.persistent_id = self._share
        pickler.dump(value)
        self._pickled = file.getvalue()

    def _share(self, part):
        if isinstance(part, FunctionType | apis.Api):
            self._shared[id(part)] = part
            return id(part)
        return None

    def thaw(self):
        unpickler = pickle.Unpickler(io.BytesIO(self._pickled))
        unpickler.persistent_load = self._shared.get
        return unpickler.load()


_STARTS = {}


class Cluster(Plane):
    """A job whose program has a pod. The test plays that pod's kubelet; other controllers follow it.

    Hundreds of tests begin alike, so each start is played once and then copied: patch only after it.
    """

    def __init__(self, shape, queued=False, **annotations):
        if (key := (type(self), shape, queued, *annotations.items())) not in _STARTS:
            self._start(shape, queued, annotations)
            _STARTS[key] = Frozen(vars(self))
        vars(self).update(_STARTS[key].thaw())

    def _start(self, shape, queued, annotations):
        scenario = Scenario(shape, queued)
        self.server = MemoryServer(without=scenario.missing_apis)
        super().__init__(self.server)
        self.shape, self.job, self.world = shape, scenario.ref, World(self.server, scenario)
        job = scenario.job()
        job["metadata"]["annotations"] = {f"ebb.dev/{key}": value for key, value in annotations.items()}
        for obj in (*scenario.references(), job):
            self.client.create(obj)
        self.make_pod()

    def make_pod(self):
        while self.settle(self.job) and not self.pod:
            self.world.steps()[0]()
        self.settle(self.job)

    @property
    def pod(self):
        others = ("initializer", "worker")
        return next(
            (p for p in self.world.find(apis.POD) if not any(o in objects.name(p) for o in others)), None
        )

    def play(self, phase, state, last=None, **status):
        pod, spec = self.pod, self.pod["spec"]
        if self.job.api == apis.MODELTRAINING:
            tekton = not spec.get("initContainers")
            fields = modeltraining.pod_status(phase, modeltraining.ended(), state, tekton=tekton)
        else:
            container = {
                "name": spec["containers"][0]["name"],
                "image": "i",
                "state": state,
                "lastState": last,
            }
            fields = {"phase": phase, "containerStatuses": [container | {"restartCount": int(bool(last))}]}
        self.world.change(pod, spec={"nodeName": "node"}, status=fields | status)

    def let_controllers_follow(self):
        for _ in range(3):
            for api in (apis.JOB, apis.JOBSET, apis.TASKRUN):
                for obj in self.world.find(api):
                    step = controllers.BY_API[api](self.world, obj)
                    if step and step.func == self.world.change:  # they report, and make no other pod
                        step()

    def fail_job(self):
        for job in self.world.find(apis.JOB):
            if not work.has_ended(job):
                failed = {
                    "type": "Failed",
                    "status": "True",
                    "reason": "BackoffLimitExceeded",
                    "message": "limit",
                }
                self.world.change(job, status={"conditions": [failed], "active": 0, "ready": 0})
        self.let_controllers_follow()

    def why(self):
        job = self.settle(self.job)
        return causes.explain(self.client, Job(job), self.clock()).state

    def everything_said(self):
        said = [self.get(self.job), self.events(self.job), self.cloudevents]
        return json.dumps(said) + repr(self.invocations)


def waiting(reason, message="no"):
    return {"waiting": {"reason": reason, "message": message}}


def ended(code, reason="Error", message=None):
    return {"terminated": {"exitCode": code, "reason": reason, "message": message}}


def unscheduled(message):
    return {
        "conditions": [
            {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": message}
        ]
    }


def disrupted(reason):
    return {
        "conditions": [{"type": "DisruptionTarget", "status": "True", "reason": reason, "message": "room"}]
    }
