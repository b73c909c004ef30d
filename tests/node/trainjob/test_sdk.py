"""The Kubeflow SDK from PyPI, unchanged."""

import importlib
import logging

import pytest

from ebb.core import objects
from tests.support.trainjob import needs_torch
from tests.support.wait import eventually


def greet(text):
    import os
    import time

    print(f"{text} from rank {os.environ['RANK']} of {os.environ['WORLD_SIZE']}", flush=True)
    while not os.path.exists("/tmp/finish"):
        time.sleep(0.5)


@pytest.fixture
def trainer():
    """At the top, every worker would spend seconds on this import."""
    return importlib.import_module("kubeflow.trainer")


@pytest.fixture
def client(jobs, kubeconfig, trainer):
    config = trainer.KubernetesBackendConfig(namespace=jobs.namespace, config_file=str(kubeconfig))
    return trainer.TrainerClient(config)


def test_it_finds_the_control_plane_and_the_runtimes(client, caplog):
    assert not [record for record in caplog.get_records("setup") if record.levelno >= logging.WARNING]
    runtimes = {runtime.name: runtime.trainer for runtime in client.list_runtimes()}
    assert (runtimes["torch-distributed"].framework, runtimes["mpi-distributed"].framework) == (
        "torch",
        "mpi",
    )
    assert runtimes["torch-distributed"].command[-1].count("torchrun") == 1


@needs_torch
def test_it_trains_a_function_and_follows_it_through_a_suspension(client, jobs, trainer):
    name = client.train(trainer=trainer.CustomTrainer(func=greet, func_args={"text": "hello"}, num_nodes=2))
    job = client.wait_for_job_status(name, {"Running"}, timeout=300, polling_interval=1)
    assert sorted((step.name, step.status) for step in job.steps) == [
        ("node-0", "Running"),
        ("node-1", "Running"),
    ]

    jobs.edit(name, suspend=True)
    jobs.until_no_pods(name)
    assert client.get_job(name).status == "Created"
    jobs.edit(name, suspend=False)
    client.wait_for_job_status(name, {"Running"}, timeout=300, polling_interval=1)

    pods = jobs.running(name, 2)
    for pod in pods:
        jobs.shell(pod, "touch /tmp/finish")
    client.wait_for_job_status(name, {"Complete"}, timeout=300, polling_interval=1)
    assert "hello from rank 1 of 2" in list(client.get_job_logs(name, step="node-1"))
    assert {job.name: job.status for job in client.list_jobs()}[name] == "Complete"

    def events():
        seen = {(event.involved_object_name, event.reason) for event in client.get_job_events(name)}
        assert seen >= {(name, "Suspended"), (name, "AllJobsCompleted"), (objects.name(pods[0]), "Started")}
        return True

    eventually(events, interval=1)
    client.delete_job(name)
    jobs.until_no_pods(name)
    assert name not in [job.name for job in client.list_jobs()]
