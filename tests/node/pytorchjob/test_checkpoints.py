"""examples/checkpoints as shipped, evicted twice, beside a copy that is left alone."""

import re

from ebb.client.jobs import Job
from ebb.client.live_progress import LiveProgress
from ebb.core import apis
from ebb.core.apis import Ref
from ebb.kube.client import Client, path_of
from tests.support.cli import Shell, named
from tests.support.trainjob import documents, needs_torch
from tests.support.wait import eventually


@needs_torch
def test_training_ends_with_the_same_weights_whichever_rank_is_evicted(kubeconfig, namespace):
    ebb, client = Shell(kubeconfig, namespace), Client.connect(kubeconfig)
    *support, job = documents("examples/checkpoints/train.yaml")
    ebb.start(*support, job, named(job, "calm"))
    live = LiveProgress(client)

    def current():
        return Job(client.get(Ref(apis.PYTORCHJOB, namespace, "resumable")))

    def has_a_loss_in(attempt):
        live.refresh([now := current()])
        return now.attempt == attempt and live.of(now) and live.of(now).loss

    for attempt, pod in enumerate(("resumable-worker-0", "resumable-master-0"), 1):
        eventually(lambda: has_a_loss_in(attempt), 300, 0.3, lambda: current().state)  # noqa: B023
        eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": pod}}
        client.request("POST", path_of(Ref(apis.POD, namespace, pod), "eviction"), eviction)

    followed = ebb("wait", "resumable", "calm", "--timeout", "6m").stderr
    assert re.search(r"resumable: Running  \d+% \d+/300 .*loss \d", followed), followed
    logs = [ebb("logs", "resumable", "--attempt", attempt).stdout for attempt in (1, 2, 3)]
    saved = [int(re.findall(r"saved step (\d+)", log)[-1]) for log in logs]
    resumed = [int(re.search(r"resuming at step (\d+)", log)[1]) for log in logs[1:]]
    assert 0 < saved[0] < saved[1] < saved[2] == 300 and resumed == saved[:2]
    assert any(step % 100 for step in resumed), "it saved on SIGTERM"
    calm = ebb("logs", "calm").stdout
    assert "resuming" not in calm
    (weights,) = set(re.findall(r"weights: \w+", calm))
    assert set(re.findall(r"weights: \w+", logs[2])) == {weights}
