import pytest

from tests.support.memory import MemoryServer
from tests.support.plane import Plane
from tests.support.trainjob_stage import Stage, WithoutJobSet


@pytest.fixture(params=["native", "native-upstream-crds", "jobset-upstream-crds", "jobset-in-memory"])
def stage(request):
    """The server in memory keeps the JobSet back end tested where upstream's CRDs are not at hand."""
    backend, _, server = request.param.partition("-")
    if server == "in-memory":
        connection = MemoryServer(without=())
    else:
        connection = request.getfixturevalue("upstream_kubeconfig" if server else "kubeconfig")
    made = Stage((WithoutJobSet if backend == "native" else Plane)(connection), backend)
    made.has_upstream_crds = server == "upstream-crds"
    yield made
    made.close()
