import pytest

from tests.support.trainjob_node import TrainJobs


@pytest.fixture(scope="module")
def jobs(kubectl, module_namespace):
    return TrainJobs(kubectl, module_namespace)
