"""Evaluations that are stopped on a real node carry on, with the real driver and a stand-in for lm-eval."""

import re

import pytest

from ebb.core import apis, objects, well_known
from ebb.kube.client import path_of
from ebb.local.installing import function_processes
from tests.support.lmeval import GATE, job
from tests.support.wait import eventually

CHUNK = 16


def asked(jobs, name):
    return [int(number) for number in re.findall(r"asked (\d+)", jobs.log(name))]


def asks(jobs, name, attempt, last):
    """What that attempt's model has been asked, once it has got to request `last`."""

    def got_there():
        pod = jobs.pod(name) or {}
        is_up = objects.dig(pod, "status", "phase") == "Running"
        is_it = is_up and objects.annotations(pod)[well_known.ATTEMPT] == str(attempt)
        return is_it and last in (numbers := asked(jobs, name)) and numbers

    return eventually(got_there, 60, 0.3, lambda: jobs.status(name))


def journal(jobs, name):
    found = (obj for api in (apis.SECRET, apis.CONFIG_MAP) for obj in jobs.client.list(api, jobs.namespace))
    return [objects.name(obj) for obj in found if re.match(f"{name}-.*journal", objects.name(obj))]


def test_a_suspended_and_then_killed_run_carries_on_to_the_same_answers(evaluations):
    jobs, wishes = evaluations, {"requests": 320, "gate": GATE, "gate_at": 100}
    jobs.apply(job("whole", {"batchSize": "2"}, requests=320))
    jobs.apply(job("torn", {"batchSize": "2"}, delay=0.01, killed_at=200, **wishes))
    asks(jobs, "torn", 1, last=99)
    jobs.ebb("suspend", "torn")
    jobs.pod_goes("torn")
    jobs.ebb("resume", "torn")
    assert asks(jobs, "torn", 2, last=99) == list(range(100 // CHUNK * CHUNK, 100))
    jobs.open_gate("torn")
    jobs.outcome("torn", "Failed")
    failed = objects.uid(jobs.pod("torn"))

    said = jobs.ebb("rerun", "torn", "--resume", "--batch-size", "1", "--memory", "256Mi").output
    assert "will carry on" in said
    jobs.wait("torn", lambda s: s.get("state") == "Running" and objects.uid(jobs.pod("torn") or {}) != failed)
    jobs.open_gate("torn")
    assert jobs.results("torn")["answers"] == jobs.results("whole")["answers"]
    assert asked(jobs, "torn") == list(range(200 // CHUNK * CHUNK, 320))
    eventually(lambda: not journal(jobs, "torn"), 60, 0.5, lambda: journal(jobs, "torn"))


@pytest.mark.exclusive
def test_an_eviction_with_the_functions_at_zero_loses_only_the_chunk_in_hand(evaluations, local_home):
    jobs = evaluations
    with jobs.settings({"lmes-pod-checking-interval": "30m"}):
        jobs.apply(job("evicted", requests=320, delay=0.03, gate=GATE, gate_at=200))
        asks(jobs, "evicted", 1, last=199)
        running = lambda: function_processes(local_home.kubeconfig)  # noqa: E731
        eventually(lambda: not any(running().values()), 120, 0.5, running)
        eventually(lambda: not jobs.client.list(apis.POD, "ebb-system", "serving.knative.dev/service"), 180)
        eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": "evicted"}}
        jobs.client.request("POST", f"{path_of(jobs.ref('evicted', apis.POD))}/eviction", eviction)
        assert asks(jobs, "evicted", 2, last=199) == list(range(200 // CHUNK * CHUNK, 200))
    assert journal(jobs, "evicted")
    jobs.client.delete(jobs.ref("evicted"))
    eventually(lambda: not journal(jobs, "evicted") and not jobs.pod("evicted"), 20, 0.5)
