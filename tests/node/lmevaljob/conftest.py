import pytest

from tests.support.lmeval_node import Evaluations


@pytest.fixture(scope="module")
def evaluations(kubeconfig, module_namespace):
    return Evaluations(kubeconfig, module_namespace)
