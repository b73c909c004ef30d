"""MPIJobs for tests, and a stage on which the test plays the kubelet and the Job controller."""

import json
import uuid
from contextlib import contextmanager
from datetime import timedelta

import pytest

from ebb import kinds
from ebb.core import apis, objects, settings, work
from ebb.core.apis import Ref
from ebb.kube.client import Client, path_of
from ebb.local import preflight
from tests.support.memory import MemoryServer
from tests.support.plane import Plane
from tests.support.rereading import Rereading

SLOW = "example.com/slow-to-stop"
# The image dev.local/host shows this machine's programs to pods.
needs_open_mpi = pytest.mark.skipif(
    not all(map(preflight.find, ("ompi_info", "ssh", "sshd"))),
    reason=f"Open MPI or OpenSSH is missing: {preflight.install_line(['ompi_info', 'ssh', 'sshd'])}",
)


def template(name, cpu="1", metadata=None, container=None, **spec):
    main = {"name": name, "image": "example.com/mpi:1", "resources": {"requests": {"cpu": cpu}}}
    pod = {"containers": [main | (container or {})], **spec}
    return objects.without_nulls({"metadata": metadata, "spec": pod})


def mpijob(name="pi", workers=2, launcher=None, worker=None, labels=None, annotations=None, run=None, **spec):
    """`launcher` and `worker` are pod templates, and `run` is the runPolicy."""
    roles = {"Launcher": {"template": launcher or template("launcher", container={"command": ["mpirun"]})}}
    if workers:
        roles["Worker"] = {"replicas": workers, "template": worker or template("worker")}
    metadata = {"name": name, "labels": labels, "annotations": annotations}
    spec = {"mpiReplicaSpecs": roles, "runPolicy": run, **spec}
    return objects.without_nulls(apis.MPIJOB.new(name, metadata=metadata, spec=spec))


def scaled(workers):
    return {"spec": {"mpiReplicaSpecs": {"Worker": {"replicas": workers}}}}


def conditions(obj):
    """As {type: (status, reason)}, in the stored order."""
    entries = objects.dig(obj, "status", "conditions", default=[])
    return {entry["type"]: (entry["status"], entry["reason"]) for entry in entries}


def message(obj, type_):
    return objects.condition(obj, type_)["message"]


class Overlay:
    """A server with a few ConfigMaps of this test's own, so that no test changes what others share."""

    def __init__(self, server):
        self.server, self.answers = server, {}

    @property
    def now(self):
        return getattr(self.server, "now", None)

    def put(self, namespace, name, data):
        config = apis.CONFIG_MAP.new(name, metadata={"name": name, "namespace": namespace}, data=data)
        self.answers[path_of(apis.ref_of(config))] = 200, config

    def send(self, method, url, body, headers):
        if method == "GET" and url in self.answers:
            code, answer = self.answers[url]
            return code, json.dumps(answer).encode()
        return self.server.send(method, url, body, headers)


class Stage(Plane):
    """A Plane with a namespace of its own."""

    def __init__(self, server, namespace="team"):
        self.overlay = Overlay(server)
        super().__init__(self.overlay)
        self._connection, self.namespace = server, namespace
        self.configure()

    def configure(self, **values):
        data = {key.replace("_", "-"): value for key, value in values.items()}
        self.overlay.put(settings.NAMESPACE, settings.CONFIG_NAME, data)

    def refuse(self, method, plural, code, text):
        """Have the server answer so, until the function that this gives is called."""
        real = self.overlay.send

        def send(verb, url, body, headers):
            if verb == method and f"/{plural}" in url:
                return code, json.dumps({"kind": "Status", "message": text}).encode()
            return real(verb, url, body, headers)

        self.overlay.send = send
        return lambda: vars(self.overlay).pop("send")

    def wait(self, seconds):
        self.now = self.clock() + timedelta(seconds=seconds)

    def add(self, obj):
        return self.create(obj, self.namespace if apis.api_of(obj).namespaced else None)

    def submit(self, job):
        return self.settle(self.add(job))

    def find(self, api, name):
        return self.client.get(Ref(api, self.namespace, name))

    def all(self, api):
        return {objects.name(obj): obj for obj in self.client.list(api, self.namespace)}

    def pods(self):
        return self.all(apis.POD)

    def delete(self, obj):
        self.client.delete(apis.ref_of(obj))

    def reasons(self, job):
        return [event["reason"] for event in self.events(job)]

    # The kubelet.

    def pod_status(self, name, phase, state, ready=False, last=None, **status):
        pod = self.find(apis.POD, name)
        main = pod["spec"]["containers"][0]
        container = {"name": main["name"], "image": main["image"], "imageID": "", "ready": ready}
        container |= {"state": state, "lastState": last, "restartCount": int(bool(last))}
        fields = {"phase": phase, "conditions": [{"type": "Ready", "status": str(ready)}]}
        return self.set_status(
            pod, fields | {"containerStatuses": [objects.without_nulls(container)]} | status
        )

    def start_pod(self, name, ready=True, last=None):
        assert work.is_released(self.find(apis.POD, name))
        return self.pod_status(name, "Running", {"running": {}}, ready, last)

    def end_pod(self, name, code=0, cause="Error", **status):
        state = {"terminated": {"exitCode": code, "reason": cause if code else "Completed"}}
        return self.pod_status(name, "Failed" if code else "Succeeded", state, **status)

    def evict_pod(self, name):
        return self.end_pod(name, 137, reason="Evicted", message="The node was low on memory.")

    def slow_to_stop(self, *names):
        for name in names:
            self.patch(self.find(apis.POD, name), {"metadata": {"finalizers": [SLOW]}})

    def stop(self, *names):
        for name in names:
            self.patch(self.find(apis.POD, name), {"metadata": {"finalizers": None}})

    # The Job controller.

    def spawn(self, job_name, suffix="pod"):
        job = self.find(apis.JOB, job_name)
        assert work.is_released(job)
        pod = apis.POD.new("") | objects.without_nulls(job["spec"]["template"])
        pod["metadata"] |= {"name": f"{job_name}-{suffix}", "ownerReferences": [objects.owner_reference(job)]}
        return objects.name(self.add(pod))

    def end_job(self, name, reason=None, failed=0):
        now = objects.timestamp(self.clock())
        types = ("FailureTarget", "Failed") if reason else ("SuccessCriteriaMet", "Complete")
        text = {"reason": reason, "message": "Job has reached its limit"} if reason else {}
        status = {"conditions": [{"type": type_, "status": "True", **text} for type_ in types]}
        counts = {"failed": failed} if reason else {"succeeded": 1, "completionTime": now}
        return self.set_status(self.find(apis.JOB, name), status | counts | {"startTime": now})

    # Both, for an MPIJob.

    def start_workers(self, job):
        for name, pod in self.pods().items():
            if objects.is_controlled_by(pod, job) and pod["status"]["phase"] == "Pending":
                self.start_pod(name)
        return self.settle(job)

    def start(self, job):
        self.start_workers(job)
        self.start_pod(self.spawn(f"{objects.name(job)}-launcher"))
        return self.settle(job)

    def complete(self, job):
        """The launcher ends well. No function runs."""
        self.end_pod(f"{objects.name(job)}-launcher-pod")
        self.end_job(f"{objects.name(job)}-launcher")


def in_memory(without=()):
    return Stage(MemoryServer(without=without))


@contextmanager
def on_server(kubeconfig):
    server, name = Rereading(kubeconfig), f"mpi-{uuid.uuid4().hex[:8]}"
    client = Client(server)
    namespace = client.create(apis.NAMESPACE.new(name))
    stage = Stage(server, name)
    stage.add(apis.SERVICE_ACCOUNT.new("default"))
    try:
        yield stage
    finally:
        # No controller empties a namespace here, and a sweep in another test would find what is left.
        for api in (*kinds.JOB_APIS, apis.WORKLOAD, apis.JOB, apis.POD):
            for obj in client.list(api, name):
                if obj["metadata"].get("finalizers"):
                    stage.patch(obj, {"metadata": {"finalizers": None}})
                stage.delete(obj)
        stage.delete(namespace)
