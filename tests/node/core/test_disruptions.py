"""A real node takes the pods of a job of every kind, in three ways, and each job still ends well."""

import json

import pytest

from ebb import kinds
from ebb.core import apis, objects, well_known
from ebb.core.ledger import Ledger
from ebb.kube.client import Client, path_of
from ebb.local.addresses import NODE_NAME
from tests.support import mixed
from tests.support.cluster import host_pod
from tests.support.wait import eventually

pytestmark = pytest.mark.exclusive
DISK = "ephemeral-storage"
A_LITTLE_DISK_FOR_EACH = {
    "apiVersion": "v1",
    "kind": "LimitRange",
    "metadata": {"name": "disk"},
    "spec": {"limits": [{"type": "Container", "defaultRequest": {DISK: "100Mi"}}]},
}


class Jobs:
    def __init__(self, kubeconfig, namespace, witness):
        self.client, self.namespace, self.witness = Client.connect(kubeconfig), namespace, witness

    def all(self):
        return [job for api in kinds.JOB_APIS for job in self.client.list(api, self.namespace)]

    def pods(self):
        return self.client.list(apis.POD, self.namespace, {well_known.KIND: None})

    def await_attempt(self, number):
        """Every program has started exactly that often."""
        expected = {api.kind.lower(): mixed.starts_expected(api) * number for api in kinds.JOB_APIS}
        eventually(lambda: self.witness.starts() == expected, 180, 0.5, self.witness.starts)
        assert {objects.annotations(pod)[well_known.ATTEMPT] for pod in self.pods()} == {str(number)}
        assert [Ledger.of(job).retries for job in self.all()] == [number - 1] * len(kinds.JOB_APIS)

    def evict_one_each(self):
        for pod in {objects.labels(pod)[well_known.KIND]: pod for pod in self.pods()}.values():
            eviction = {
                "apiVersion": "policy/v1",
                "kind": "Eviction",
                "metadata": {"name": objects.name(pod)},
            }
            self.client.request("POST", f"{path_of(apis.ref_of(pod))}/eviction", eviction)


def test_every_kind_outlives_an_eviction_a_preemption_and_a_drain(kubeconfig, kubectl, ebb, namespace, s3):
    bucket = s3.new_bucket()
    s3.store(bucket).put("code/train.txt", b"nothing")
    references = mixed.references(s3.pod_endpoint, bucket, s3.access_key, s3.secret_key)
    kubectl.apply(*references, A_LITTLE_DISK_FOR_EACH, namespace=namespace)
    with mixed.witness() as witness:
        jobs = Jobs(kubeconfig, namespace, witness)
        # Each program runs until it is stopped, but for its fourth attempt.
        made = [
            mixed.job(api, api.kind.lower(), witness.url, seconds="3600 3600 3600 0")
            for api in kinds.JOB_APIS
        ]
        kubectl.apply(*made, namespace=namespace)
        jobs.await_attempt(1)

        jobs.evict_one_each()
        jobs.await_attempt(2)

        preempt(kubectl, namespace, jobs)
        jobs.await_attempt(3)

        options = [f"--pod-selector={well_known.KIND}", "--force", "--delete-emptydir-data"]
        if kubectl.get("namespace", "knative-serving"):
            # There a function needs a node too, so pods keep their finalizer until the uncordon.
            options.append("--skip-wait-for-delete-timeout=1")
        try:
            kubectl("drain", NODE_NAME, *options)
        finally:
            kubectl("uncordon", NODE_NAME)
        ebb(
            "wait",
            "-n",
            namespace,
            "--timeout",
            "4m",
            *(f"{name}/{name}" for name in map(objects.name, made)),
        )
        assert witness.starts() == {
            api.kind.lower(): mixed.starts_expected(api) * 4 for api in kinds.JOB_APIS
        }
    scores = json.loads(kubectl.get("lmevaljob", "lmevaljob", "-n", namespace)["status"]["results"])
    assert scores["results"]["quiz"]["acc,none"] == 0.75


def preempt(kubectl, namespace, jobs):
    """An urgent pod that asks for the node's whole disk.

    Not by anti-affinity: a pod that was kept out by that waits five minutes for the scheduler of
    Kubernetes 1.34 (kubernetes/kubernetes#134393).
    """
    disk = kubectl.get("node", NODE_NAME)["status"]["allocatable"][DISK]
    container = {"resources": {"requests": {DISK: disk}}}
    kubectl.apply(apis.PRIORITY_CLASS.new("urgent", value=1000))
    kubectl.apply(
        host_pod("urgent", "true", container=container, priorityClassName="urgent"), namespace=namespace
    )

    def reasons():
        return [Ledger.of(job).disruption["message"] for job in jobs.all()]

    eventually(lambda: all("preempt" in reason for reason in reasons()), 120, 0.5, reasons)
