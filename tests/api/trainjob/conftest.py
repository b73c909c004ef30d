import pytest

from tests.support.memory import MemoryServer
from tests.support.plane import Plane
from tests.support.trainjob_stage import JOBSET_STAGE, Stage, WithoutJobSet


@pytest.fixture(params=["native", JOBSET_STAGE])
def stage(request):
    backend, _, server = request.param.partition("-")
    if server == "in-memory":
        connection = MemoryServer(without=())
    else:
        connection = request.getfixturevalue("upstream_kubeconfig" if server else "kubeconfig")
    made = Stage((WithoutJobSet if backend == "native" else Plane)(connection), backend)
    yield made
    made.close()
