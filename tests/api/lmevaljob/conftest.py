import pytest

from tests.support.lmeval_driver import driver_process


@pytest.fixture
def driver():
    with driver_process() as made:
        yield made
