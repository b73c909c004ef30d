import pytest

from tests.support.memory import MemoryServer
from tests.support.plane import Plane


@pytest.fixture
def server():
    return MemoryServer()


@pytest.fixture
def plane(server):
    return Plane(server)
