"""Shards on a real node, with the real driver and a stand-in for lm-eval."""

import re

from ebb.core import apis, objects, well_known
from ebb.kube.client import path_of
from tests.support.lmeval import GATE, job
from tests.support.wait import eventually

SHARDS = [f"spread-shard-{index}" for index in range(3)]
WISHES = {"spec": {"batchSize": "1"}, "requests": 96}  # six chunks of 16, two for each shard


def test_three_shards_outlive_an_eviction_and_a_suspension(evaluations):
    jobs, spread = evaluations, job("spread", gate=GATE, gate_at=56, **WISHES)
    spread["metadata"]["annotations"] = {well_known.SHARDS: "3"}
    jobs.apply(job("single", **WISHES), spread)

    def runs(name, attempt):
        pod = jobs.pod(name) or {}
        is_up = objects.dig(pod, "status", "phase") == "Running" and not objects.is_terminating(pod)
        return is_up and objects.annotations(pod)[well_known.ATTEMPT] == str(attempt)

    def await_pod(name, attempt):
        eventually(lambda: runs(name, attempt), 90, 0.3, lambda: jobs.status("spread"))

    status = jobs.halfway("spread")
    assert [bar["count"] for bar in status["progressBars"]] == ["48/96"] and status["podName"] in SHARDS
    eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": SHARDS[1]}}
    jobs.client.request("POST", f"{path_of(jobs.ref(SHARDS[1], apis.POD))}/eviction", eviction)
    jobs.open_gate(SHARDS[0])
    eventually(lambda: jobs.pod(SHARDS[0])["status"]["phase"] == "Succeeded", 60, 0.3)
    await_pod(SHARDS[1], 2)
    assert runs(SHARDS[2], 1)
    eventually(lambda: "3 shards: 1 done" in jobs.ebb("why", "spread").output, interval=1)  # at the next poll

    jobs.ebb("suspend", "spread")
    for name in SHARDS[1:]:
        jobs.pod_goes(name)
    jobs.ebb("resume", "spread")
    for name in SHARDS[1:]:
        await_pod(name, 3)
        jobs.open_gate(name)
    assert jobs.results("spread")["answers"] == jobs.results("single")["answers"]
    assert jobs.status("spread")["podName"] == "spread"

    def chunks(*options):
        asked = re.findall(r"\[(\S+)/main\] asked (\d+)", jobs.ebb("logs", "spread", *options).output)
        return {(pod, int(number) // 16) for pod, number in asked}

    assert chunks("--attempt", "3") == {(SHARDS[1], 4), (SHARDS[2], 5)}
    evicted = {(SHARDS[1], 1)}  # its log may have gone before it was read
    assert chunks() | evicted == {(SHARDS[number % 3], number) for number in range(6)}
