"""One job at a time on real Knative: from zero beside a bare function, and warm beside the floor."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks import floor
from benchmarks.knative_probe import FUNCTIONS, Probe, unique_name, wait_for
from benchmarks.report import Row, Samples, Target
from benchmarks.subjects import JobController
from ebb.core import apis, objects
from ebb.core.apis import Ref
from ebb.core.objects import Obj
from ebb.install import resources
from ebb.install.doctor import why_not_ready
from ebb.local.addresses import HOST_IMAGE
from tests.support import lmeval

BARE = "bench-bare"
REST = 0.5  # seconds between jobs, so that each finds the cluster quiet
WARM_JOBS = 4
# The node's clock must be this machine's.
NOTE_THE_TIME = """
import time

@functions_framework.http
def noted(request):
    print("called", time.time(), flush=True)
    return bare(request)
"""


def latency(probe: Probe, namespace: str, rounds: int) -> Iterator[Row]:
    cold, bare, warm, floors, peer, to_zero = [], [], [], [], [], []
    floor.install(probe.client)
    with _bare_function(probe, namespace) as wake_bare:
        for turn in range(rounds):
            probe.come_to_rest()
            bare.append(wake_bare())
            if probe.pods(f"{FUNCTIONS},{FUNCTIONS}!={BARE}"):  # a sweep came in between
                probe.come_to_rest()
            cold.append(probe.submit(lmeval.job(f"cold-{turn}"), namespace))
            probe.finish(f"cold-{turn}", namespace)
            for number in range(WARM_JOBS):
                time.sleep(REST)
                peer.append(1000 * _job_controller(probe, namespace))
                time.sleep(REST)
                floors.append(1000 * _floor(probe))
                time.sleep(REST)
                warm.append(1000 * probe.submit(lmeval.job(f"warm-{turn}-{number}"), namespace))
                probe.finish(f"warm-{turn}-{number}", namespace)
            ended = time.monotonic()
            probe.wait_for_zero()
            to_zero.append(time.monotonic() - ended)
    starts = [Samples("Ebb", cold, "s"), Samples("a bare function, until it is called", bare, "s")]
    ratio = Target("Ebb / bare", starts[0].median / starts[1].median, 1.3)
    yield Row("Job created to schedulable pod, from zero", starts, [ratio])
    starts = [
        Samples("Ebb", warm, "ms"),
        Samples("floor", floors, "ms"),
        Samples("Job controller", peer, "ms"),
    ]
    ratio = Target("Ebb / floor", starts[0].median / starts[1].median, 1.5)
    yield Row("Job created to schedulable pod, warm", starts, [ratio])
    yield Row("Last job settled to no function pod", [Samples("", to_zero, "s")])


def _job_controller(probe: Probe, namespace: str) -> float:
    job = JobController().job(unique_name(), parked=True)
    seconds = probe.submit(job, namespace)
    probe.client.delete(Ref(apis.JOB, namespace, objects.name(job)))
    return seconds


def _floor(probe: Probe) -> float:
    rendered, began = floor.rendered(unique_name()), time.monotonic()
    job = floor.write(probe.client, *rendered)
    seconds = probe.release_of(job) - began
    probe.client.delete(apis.ref_of(job))
    return seconds


@contextmanager
def _bare_function(probe: Probe, namespace: str) -> Iterator[Callable[[], float]]:
    """Gives a way to time it, from a new object, through Ebb's own source and Broker, to its first call.

    The object is a Deployment of no pods. The source reports it for its label, and in this namespace no
    Trigger of Ebb's takes it.
    """

    def wake() -> float:
        name = unique_name()
        pod = {
            "metadata": {"labels": {"app": name}},
            "spec": {"containers": [{"name": "a", "image": HOST_IMAGE}]},
        }
        spec = {"replicas": 0, "selector": {"matchLabels": {"app": name}}, "template": pod}
        metadata = {"name": name, "labels": {"eventing.knative.dev/sourceName": "ebb"}}
        deployment, began = resources.DEPLOYMENT.new(name, metadata=metadata, spec=spec), time.time()
        probe.client.request("POST", resources.DEPLOYMENT.path(namespace), deployment)
        time.sleep(5)  # looking would slow it down
        return wait_for("the bare function's call", lambda: _first_call(probe)) - began

    with ExitStack() as stack:
        for obj in _bare_manifests(probe, namespace):
            ref = resources.ref_of(obj)
            probe.client.request("POST", ref.api.path(ref.namespace), obj)
            stack.callback(probe.client.delete, ref)
            if "knative" in ref.api.group:
                wait_for(f"{ref} to be ready", lambda ref=ref: not why_not_ready(probe.client.get(ref)))
        yield wake


def _bare_manifests(probe: Probe, namespace: str) -> list[Obj]:
    """reconcile's Service, with its image and settings, and only another source file."""
    source = Path(__file__).with_name("bare_function.py").read_text() + NOTE_THE_TIME
    model = probe.client.get(Ref(resources.FUNCTION, resources.NAMESPACE, "reconcile"))
    template = model["spec"]["template"]
    (container,) = template["spec"]["containers"]
    changed = {"FUNCTION_SOURCE": "/bare/main.py", "FUNCTION_TARGET": "noted"}
    for variable in container["env"]:
        if variable["name"] in changed:
            variable["value"] = changed[variable["name"]]
    container["volumeMounts"].append({"name": "bare", "mountPath": "/bare", "readOnly": True})
    template["spec"]["volumes"].append({"name": "bare", "configMap": {"name": BARE}})
    here = {"name": BARE, "namespace": resources.NAMESPACE}
    local = {"labels": {"networking.knative.dev/visibility": "cluster-local"}}
    service = resources.FUNCTION.new(BARE, metadata=here | local, spec={"template": template})
    wanted = {"type": "dev.knative.apiserver.resource.add", "kind": "Deployment", "namespace": namespace}
    subscriber = {"ref": {"apiVersion": service["apiVersion"], "kind": service["kind"], "name": BARE}}
    route = {"broker": resources.MAIN_BROKER.name, "filters": [{"exact": wanted}], "subscriber": subscriber}
    return [
        apis.CONFIG_MAP.new(BARE, metadata=here, data={"main.py": source}),
        service,
        resources.TRIGGER.new(BARE, metadata=here, spec=route),
    ]


def _first_call(probe: Probe) -> float | None:
    ready = [pod for pod in probe.pods(f"{FUNCTIONS}={BARE}") if objects.is_true(pod, "Ready")]
    logs = b"".join(part for pod in ready for part in probe.client.log(pod, {"container": "function"}, 10))
    calls = [float(line.split()[1]) for line in logs.splitlines() if line.startswith(b"called ")]
    return min(calls, default=None)
