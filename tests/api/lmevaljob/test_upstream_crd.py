"""The life of an LMEvalJob on a real API server with upstream's CRD. Ebb's own is on the whole node."""

import uuid

import pytest

from tests.pure.lmevaljob.test_life import *  # noqa: F403
from tests.support import upstream
from tests.support.lmeval_stage import Stage


@pytest.fixture
def stage(upstream_kubeconfig):
    """The namespace is made without kubectl, which would cost more than the test."""
    stage = Stage(upstream_kubeconfig, f"test-{uuid.uuid4().hex[:8]}")
    namespaces = "/api/v1/namespaces"
    stage.client.request("POST", namespaces, {"metadata": {"name": stage.namespace}})
    stage.client.request(
        "POST", f"{namespaces}/{stage.namespace}/serviceaccounts", {"metadata": {"name": "default"}}
    )
    return stage


def test_upstreams_sample_runs_unchanged(stage):
    (sample,) = upstream.documents("lmevaljob/suspended.yaml")
    stage.create(sample | {"metadata": sample["metadata"] | {"name": "eval"}})
    assert stage.settle()["state"] == "Suspended"
    stage.edit(suspend=False)
    assert stage.finish()["reason"] == "Succeeded"
