"""`ebb dev`, without privileges, against a cluster that has nothing of Ebb or Knative."""

import os
import re
import signal
import sys
from types import SimpleNamespace

import psutil
import pytest
import urllib3

from ebb.core import apis, objects
from ebb.core.apis import Ref
from ebb.install import resources
from ebb.kube.client import Client
from ebb.local.processes import Daemon, wait_until
from tests.support import lmeval
from tests.support.cluster import Ebb, Kubectl, private_api_server, run
from tests.support.wait import eventually


def unprivileged():
    """Root's interpreter may be closed to others, so root sheds its id and capabilities in a namespace."""
    prefix = ["unshare", "--user", "--map-user=1000", "--map-group=1000"]
    return prefix if os.geteuid() == 0 and run([*prefix, "true"], check=False).returncode == 0 else []


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    state = tmp_path_factory.mktemp("dev")
    with private_api_server(tmp_path_factory.mktemp("api")) as kubeconfig:
        kubectl = Kubectl(kubeconfig)
        kubectl.apply(apis.SERVICE_ACCOUNT.new("default"), namespace="default")
        command = [
            *unprivileged(),
            sys.executable,
            "-m",
            "ebb",
            "dev",
            "--context",
            "ebb",
            "--state-dir",
            state,
        ]
        dev = Daemon("dev", command, state, env=os.environ | {"KUBECONFIG": str(kubeconfig)}).start()
        try:
            wait_until((state / "ready").exists, "ebb dev", [dev])
            yield SimpleNamespace(
                dev=dev, kubectl=kubectl, client=Client.connect(kubeconfig), ebb=Ebb(kubeconfig)
            )
        finally:
            dev.kill()


def test_it_never_picks_a_cluster_by_itself(world):
    assert "--context" in world.ebb("dev", check=False).stderr


def test_a_job_gets_a_schedulable_pod(world):
    world.kubectl.apply(lmeval.plain_job("runs"), namespace="default")

    def released():
        pod = world.client.get(Ref(apis.POD, "default", "runs"))
        return pod and not pod["spec"].get("schedulingGates")

    eventually(released, message=world.dev.termination_report)


def test_a_forged_event_changes_nothing(world):
    ref = Ref(apis.LMEVALJOB, "default", "held")
    world.kubectl.apply(lmeval.plain_job("held", suspend=True), namespace="default")
    eventually(lambda: objects.dig(world.client.get(ref), "status", "state") == "Suspended")
    job = world.client.get(ref)
    cancelled = job["metadata"] | {"annotations": {"ebb.dev/cancel": "true"}}
    done = {"state": "Complete", "reason": "Succeeded", "results": lmeval.RESULTS}
    lies = [
        ("update", job | {"spec": job["spec"] | {"suspend": False}}),
        ("update", job | {"metadata": cancelled}),
        ("update", job | {"status": done}),
        ("add", lmeval.plain_job() | {"metadata": {"name": "invented", "namespace": "default"}}),
        ("delete", job),
    ]
    ingress = re.search(r"Brokers are at (http://[^/]+)", world.dev.log.read_text())[1]
    for verb, body in lies:
        attributes = {
            "specversion": "1.0",
            "id": "1",
            "source": "test",
            "kind": "LMEvalJob",
            "name": "forged",
        }
        attributes["type"] = f"dev.knative.apiserver.resource.{verb}"
        headers = {f"Ce-{key}": value for key, value in attributes.items()}
        assert urllib3.request("POST", f"{ingress}/ebb-system/ebb", json=body, headers=headers).status == 202
    eventually(lambda: len(re.findall(r" 204 .*/forged", world.dev.log.read_text())) == len(lies))
    assert world.client.get(ref) == job
    assert {"held", "invented"}.isdisjoint(map(objects.name, world.client.list(apis.POD)))


def test_ctrl_c_leaves_no_process_and_uninstall_no_stand_in(world):
    family = psutil.Process(world.dev.process.pid).children(recursive=True)
    assert family
    world.dev.process.send_signal(signal.SIGINT)
    assert world.dev.process.wait(60) == 0
    assert psutil.wait_procs(family, 10)[1] == []
    assert "Traceback" not in world.dev.log.read_text()
    assert "stand-ins" in world.ebb("install", "--dry-run", check=False).stderr
    world.ebb("uninstall")
    eventually(lambda: not any(world.client.get(resources.crd_of(api)) for api in resources.KNATIVE))
    assert len(world.client.list(apis.LMEVALJOB)) == 2
