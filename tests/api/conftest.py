"""The API-server tier: real etcd and kube-apiserver with RBAC. The test plays kubelet and controllers."""

import os
from pathlib import Path

import pytest

from ebb import kinds
from ebb.install import standins
from tests.support import upstream
from tests.support.cluster import Kubectl, fresh_namespace, private_api_server


def api_server(variable, directory, crds):
    if given := os.environ.get(variable):
        Kubectl(given).install_crds(*crds)
        yield Path(given)
    else:
        with private_api_server(directory, crds) as path:
            yield path


@pytest.fixture(scope="session")
def kubeconfig(tmp_path_factory):
    """An administrator's kubeconfig for a server with Ebb's own CRDs, and stand-ins for Knative's."""
    crds = [*kinds.crds(), *standins.crds()]
    yield from api_server("EBB_TEST_API_KUBECONFIG", tmp_path_factory.mktemp("api"), crds)


@pytest.fixture(scope="session")
def upstream_kubeconfig(tmp_path_factory):
    """A second server, with upstream's CRDs in place of Ebb's."""
    crds = [*upstream.crds("crds/*.yaml"), *upstream.crds("training-operator/*pytorchjobs.yaml")]
    if not crds:
        pytest.skip("upstream's manifests are not here; set EBB_UPSTREAM")
    yield from api_server("EBB_TEST_UPSTREAM_KUBECONFIG", tmp_path_factory.mktemp("upstream"), crds)


@pytest.fixture(scope="session")
def drop_in_kubeconfig(request):
    """For a kind's life cycle: under upstream's CRDs where they are at hand, else under Ebb's own."""
    return request.getfixturevalue("upstream_kubeconfig" if upstream.ROOT.is_dir() else "kubeconfig")


@pytest.fixture
def upstream_namespace(upstream_kubeconfig):
    with fresh_namespace(upstream_kubeconfig) as name:
        yield name
