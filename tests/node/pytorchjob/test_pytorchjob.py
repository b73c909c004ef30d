"""PyTorchJobs on a real node: real torchrun, a restart of all ranks, and upstream's client."""

import sys
from contextlib import suppress
from pathlib import Path

import pytest

from ebb.core import apis, ledger, objects
from ebb.core.apis import Ref
from ebb.core.errors import EbbError
from ebb.kube.client import Client, path_of
from ebb.local.addresses import HOST_IMAGE
from tests.support.cluster import ROOT, run
from tests.support.mpi import message, template
from tests.support.pytorch import pytorchjob
from tests.support.trainjob import needs_torch
from tests.support.wait import eventually

pytestmark = needs_torch

# It needs an older `kubernetes` than Ebb does, and has a `kubeflow/__init__.py` of its own.
TRAINING_CLIENT = Path(sys.prefix, "kubeflow-training")
USE_CLIENT = """
import sys
from kubeflow.training import TrainingClient

def train():
    import os
    print("hello from rank", os.environ["RANK"], "of", os.environ["WORLD_SIZE"])

client = TrainingClient(config_file=sys.argv[1], namespace=sys.argv[2])
client.create_job(name="sdk", train_func=train, base_image=sys.argv[3], num_workers=2, num_procs_per_worker=1)
client.wait_for_job_conditions("sdk", wait_timeout=400, polling_interval=1)
assert client.is_job_succeeded("sdk") and not client.is_job_running("sdk")
assert sorted(client.get_job_pod_names("sdk")) == ["sdk-master-0", "sdk-worker-0"]
assert "hello from rank 0 of 2" in client.get_job_logs("sdk")[0]["sdk-master-0"]
worker = client.get_job_logs("sdk", is_master=False, replica_type="worker", replica_index=0)[0]
assert "hello from rank 1 of 2" in worker["sdk-worker-0"]
client.delete_job("sdk")
assert client.list_jobs() == []
"""


class Jobs:
    def __init__(self, kubeconfig, kubectl, namespace):
        self.client, self.namespace = Client.connect(kubeconfig), namespace
        self.kubectl = lambda *words, **options: kubectl(*words, "-n", namespace, **options).stdout

    def get(self, api, name):
        return self.client.get(Ref(api, self.namespace, name))

    def until(self, name, condition):
        eventually(condition, 400, 1, lambda: self.get(apis.PYTORCHJOB, name).get("status"))

    def end_of(self, name):
        self.until(name, lambda: ledger.is_settled(self.get(apis.PYTORCHJOB, name)))
        return self.get(apis.PYTORCHJOB, name)

    def await_line(self, pod, line):
        def has_it():
            with suppress(EbbError):  # until the pod has started
                path = path_of(Ref(apis.POD, self.namespace, pod), "log")
                return line.encode() in b"".join(self.client.stream(path))

        self.until(pod.rsplit("-", 2)[0], has_it)


@pytest.fixture(scope="module")
def jobs(kubeconfig, kubectl, module_namespace):
    """The examples, and a job whose worker always fails. They start together, since they mostly wait."""
    script = 'echo attempt $EBB_ATTEMPT; [ "$RANK" = 0 ] && exec sleep 3600; exit 3'
    main = {"image": HOST_IMAGE, "command": ["sh", "-c", script], "resources": {}}
    pod = template("pytorch", container=main, terminationGracePeriodSeconds=0)
    kubectl.apply(pytorchjob(workers=1, pod=pod, run={"backoffLimit": 1}), namespace=module_namespace)
    kubectl("apply", "-n", module_namespace, "-f", ROOT / "examples/pytorchjob")
    return Jobs(kubeconfig, kubectl, module_namespace)


def test_torchrun_adds_up_over_two_pods(jobs):
    job = jobs.end_of("add-ranks")
    assert objects.is_true(job, "Succeeded") and not ledger.Ledger.of(job).restarts, job["status"]
    jobs.await_line("add-ranks-master-0", "rank 0 of 2: the sum is 3")
    jobs.await_line("add-ranks-worker-0", "rank 1 of 2: the sum is 3")


def test_an_elastic_job_takes_in_a_worker_as_it_runs(jobs):
    jobs.await_line("elastic-worker-0", "rank 0 of 1")
    jobs.kubectl("scale", "pytorchjob", "elastic", "--replicas", "2")
    assert objects.is_true(jobs.end_of("elastic"), "Succeeded")
    jobs.await_line("elastic-worker-1", "of 2")
    assert "rank 0 of 1" in jobs.kubectl("logs", "elastic-worker-0"), "the first pod ran on"


def test_all_ranks_restart_together_and_a_failed_job_keeps_its_logs(jobs):
    assert "pod fit-worker-0 ended with exit code 3" in message(jobs.end_of("fit"), "Failed")
    jobs.until("fit", lambda: jobs.get(apis.POD, "fit-master-0")["status"]["phase"] == "Failed")
    assert jobs.kubectl("logs", "fit-master-0") == "attempt 2\n"


def test_a_deleted_pod_that_exits_well_has_not_finished(jobs, kubectl):
    main = {"image": HOST_IMAGE, "command": ["sh", "-c", "trap 'exit 0' TERM; echo up; sleep 3600 & wait"]}
    pod = template("pytorch", container=main | {"resources": {}})
    kubectl.apply(pytorchjob("cut", 0, restart="Never", pod=pod), namespace=jobs.namespace)
    jobs.await_line("cut-master-0", "up")
    jobs.client.delete(Ref(apis.POD, jobs.namespace, "cut-master-0"))
    assert "was deleted before it had finished" in message(jobs.end_of("cut"), "Failed")


@pytest.mark.skipif(not TRAINING_CLIENT.is_dir(), reason="No kubeflow-training: `make test` installs it")
def test_upstreams_client_creates_waits_reads_logs_and_deletes(kubeconfig, namespace, tmp_path):
    (script := tmp_path / "use.py").write_text(USE_CLIENT)
    env = {"PYTHONPATH": str(TRAINING_CLIENT)}
    run([sys.executable, script, kubeconfig, namespace, HOST_IMAGE], env=env, timeout=500)
