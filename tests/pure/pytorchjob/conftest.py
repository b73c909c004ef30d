import pytest

from tests.support import mpi


@pytest.fixture
def stage():
    return mpi.in_memory()
