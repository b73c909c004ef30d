"""The whole-node tier: a local cluster with Ebb installed, or the cluster that EBB_TEST_KUBECONFIG names."""

import os
from pathlib import Path

import pytest

from ebb.local.home import Home
from tests.support.cluster import remove_session_cluster, session_cluster, share_ports


@pytest.fixture(scope="module", autouse=True)
def one_cluster_at_a_time(request):
    if request.node.get_closest_marker("own_cluster"):
        remove_session_cluster()


@pytest.fixture(scope="module")
def kubeconfig():
    given = os.environ.get("EBB_TEST_KUBECONFIG")
    if not given:
        return session_cluster().kubeconfig
    if (home := Home(Path(given).parent.parent)).running():
        share_ports(home)
    return Path(given)


@pytest.fixture(scope="module")
def local_home(kubeconfig):
    """The state of the local cluster under test, for tests that look behind its API."""
    home = Home(kubeconfig.parent.parent)
    if not home.running():
        pytest.skip("The cluster under test was not started by `ebb up`")
    return home
