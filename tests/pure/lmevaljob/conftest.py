import pytest

from tests.support.lmeval_stage import Stage
from tests.support.memory import MemoryServer


@pytest.fixture
def stage():
    return Stage(MemoryServer())
