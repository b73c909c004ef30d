import pytest

from tests.support import memory, mpi
from tests.support.kueue import Kueue


@pytest.fixture
def stage():
    return mpi.in_memory(without=memory.OPTIONAL)


@pytest.fixture
def kueue(stage):
    return Kueue(stage)
