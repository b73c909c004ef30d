import pytest

from tests.support import mpi
from tests.support.kueue import Kueue


@pytest.fixture
def stage(upstream_kubeconfig):
    with mpi.on_server(upstream_kubeconfig) as stage:
        yield stage


@pytest.fixture
def kueue(stage):
    return Kueue(stage)
