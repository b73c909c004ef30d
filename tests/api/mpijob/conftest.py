import pytest

from tests.support import mpi


@pytest.fixture
def stage(upstream_kubeconfig):
    """Under upstream's CRD. Ebb's own is in test_crd.py and on the whole node."""
    with mpi.on_server(upstream_kubeconfig) as stage:
        yield stage
