"""What Ebb's own CRD refuses, and a job's life under upstream's CRD where that is at hand."""

import pytest

from ebb.core import apis
from ebb.core.errors import Refused
from ebb.kube.client import path_of
from tests.pure.pytorchjob.test_children import with_roles
from tests.pure.pytorchjob.test_life import (  # noqa: F401
    ELASTIC,
    running,
    test_a_job_that_upstream_started_runs_on_whatever_it_has_survived,
    test_all_ranks_restart_together_once_the_last_is_gone,
    test_an_elastic_job_grows_and_shrinks_as_it_runs,
    test_the_master_decides_and_the_status_is_upstreams,
)
from tests.support import mpi
from tests.support.pytorch import pytorchjob


@pytest.fixture
def stage(drop_in_kubeconfig):
    with mpi.on_server(drop_in_kubeconfig) as stage:
        yield stage


@pytest.fixture
def own(kubeconfig):
    with mpi.on_server(kubeconfig) as stage:
        yield stage


def test_invalid_jobs_are_refused_at_once(own):
    for job, words in (
        (with_roles(), "Master, Worker or both"),
        (with_roles(Master={}, Workers={}), "no other role"),
        (with_roles(Master={"replicas": 2}), "must be 1"),
        (with_roles(Worker={"replicas": 0}), "must be 1 to"),
        (pytorchjob("a" * 55), "too long"),
    ):
        with pytest.raises(Refused, match=words):
            own.add(job)


def test_the_scale_subresource_is_the_workers(own):
    job = running(own, elasticPolicy=ELASTIC)
    scale = own.client.request("GET", path_of(apis.ref_of(job), "scale"))
    assert scale["status"]["replicas"] == 2
    assert len(own.client.list(apis.POD, own.namespace, scale["status"]["selector"])) == 2
    own.client.request("PUT", path_of(apis.ref_of(job), "scale"), scale | {"spec": {"replicas": 3}})
    own.settle(job)
    assert "fit-worker-2" in own.pods()
