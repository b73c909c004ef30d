"""No schedule of faults breaks a promise. EBB_SCHEDULES and EBB_SEED give the long mode."""

import os

import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from tests.faults import scenarios, schedules
from tests.faults.simulation import Simulation

COUNT = int(os.environ.get("EBB_SCHEDULES", "200"))


@pytest.mark.timeout(0)
@seed(int(os.environ.get("EBB_SEED", "1")))
@settings(max_examples=COUNT, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(schedules.any_scenario, st.integers(0, 2**32), schedules.moves)
def test_any_schedule(scenario, order, moves):
    schedules.play(Simulation(scenario, order), moves)


@pytest.mark.parametrize("fault", ["crash", "lost answer"])
@pytest.mark.parametrize("scenario", scenarios.ALL, ids=str)
def test_a_fault_at_every_write(scenario, fault):
    assert schedules.at_every_write(scenario, "plain", fault) > 10
