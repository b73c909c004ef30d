import gc
import os

import pytest

# Spend memory to save processor time: in this process, and in the servers, most of which are Go's.
gc.set_threshold(100_000, 10, 10)
os.environ.setdefault("GOGC", "400")
os.environ.setdefault("GOMAXPROCS", "1")  # with more, idle threads spin in search of work

pytest.register_assert_rewrite("tests.support")
pytest_plugins = [f"tests.support.{name}" for name in ("fixtures", "schedule", "servers", "servers_git")]

# No test may find its way to the user's own cluster, or to a cloud's metadata service.
os.environ["KUBECONFIG"] = os.devnull
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
os.environ["NO_GCE_CHECK"] = "true"


def pytest_addoption(parser):
    parser.addoption("--chaos-jobs", type=int, default=8, help="How many jobs the chaos test runs")
    parser.addoption("--chaos-seed", type=int, default=0, help="Picks the chaos test's victims and pauses")


def pytest_collection_finish():
    gc.freeze()


def pytest_sessionfinish(session):
    """Remove the cluster that the whole-node tier started, once the last worker is done with it."""
    from tests.support.cluster import remove_session_cluster

    if "PYTEST_XDIST_WORKER" not in os.environ:
        remove_session_cluster()
