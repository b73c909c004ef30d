import pytest

from tests.support import mpi
from tests.support.cli import Shell


@pytest.fixture
def stage(kubeconfig):
    """No function runs unless the test runs it."""
    with mpi.on_server(kubeconfig) as staged:
        yield staged


@pytest.fixture
def shell(kubeconfig, stage):
    return Shell(kubeconfig, stage.namespace)
