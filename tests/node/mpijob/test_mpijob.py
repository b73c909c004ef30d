"""MPIJobs on a real node: the example with real mpirun and sshd, and a worker that runs out of memory."""

import re

import pytest
import yaml

from ebb.core import apis, ledger, objects
from ebb.core.apis import Ref
from ebb.kube.client import Client
from ebb.local.addresses import HOST_IMAGE
from tests.support.cli import Shell
from tests.support.cluster import ROOT
from tests.support.mpi import conditions, message, mpijob, needs_open_mpi, template
from tests.support.wait import eventually


def pod(*command, **container):
    main = {"image": HOST_IMAGE, "command": list(command), "resources": {}, **container}
    return template("main", container=main, terminationGracePeriodSeconds=0)


@pytest.fixture(scope="module")
def client(kubeconfig):
    return Client.connect(kubeconfig)


@pytest.fixture
def run(client, kubectl, module_namespace):
    def to_its_end(manifest):
        kubectl.apply(manifest, namespace=module_namespace)
        ref = Ref(apis.MPIJOB, module_namespace, objects.name(manifest))
        eventually(lambda: ledger.is_settled(client.get(ref)), 300, 1, lambda: client.get(ref).get("status"))
        return client.get(ref)

    return to_its_end


def pods_of(client, job):
    selector = {"training.kubeflow.org/job-name": objects.name(job)}
    return client.list(apis.POD, objects.namespace(job), selector)


@needs_open_mpi
def test_mpirun_reaches_two_workers_over_ssh_and_an_allreduce_adds_up(run, client, kubeconfig):
    job = run(yaml.safe_load((ROOT / "examples/mpijob/allreduce.yaml").read_text()))
    assert objects.is_true(job, "Succeeded"), job["status"]
    log = Shell(kubeconfig, objects.namespace(job))("logs", "allreduce").stdout
    assert "[allreduce-worker-1/" in log  # its sshd's, though the pod is gone or going
    assert "sum of 4 ranks: 10" in log
    hosts = dict(re.findall(r"rank (\d) is on allreduce-worker-(\d)", log))
    assert hosts == {"0": "0", "1": "0", "2": "1", "3": "1"}
    eventually(
        lambda: {each["status"]["phase"] for each in pods_of(client, job)} - {"Failed"} == {"Succeeded"}
    )


@needs_open_mpi
def test_ssh_takes_the_key_of_root_in_a_pod_with_an_fs_group(run):
    launcher = pod("ssh-keygen", "-y", "-f", "/root/.ssh/id_rsa")
    launcher["spec"]["securityContext"] = {"runAsUser": 0, "fsGroup": 2000}
    job = run(mpijob("root-key", 0, launcher, run={"backoffLimit": 0}))
    assert objects.is_true(job, "Succeeded"), job["status"]


def test_a_worker_that_is_killed_for_memory_is_named_and_the_launcher_is_stopped(run, client):
    greedy = "head -c 200m /dev/zero | tail -c 200m >/dev/null && exit 99"
    worker = pod("sh", "-c", greedy, resources={"limits": {"memory": "32Mi"}})
    job = run(mpijob("greedy", 1, pod("sleep", "infinity"), worker, run={"backoffLimit": 0}))
    if "99" in message(job, "Failed"):
        pytest.skip("this node does not enforce memory limits")
    assert conditions(job)["Failed"] == ("True", "MPIJobWorkerFailed") and job["status"]["completionTime"]
    assert "greedy-worker-0" in message(job, "Failed") and "memory" in message(job, "Failed")
    eventually(lambda: list(map(objects.name, pods_of(client, job))) == ["greedy-worker-0"])
