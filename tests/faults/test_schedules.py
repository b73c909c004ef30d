"""No schedule of faults breaks a promise. EBB_SCHEDULES, EBB_SEED and EBB_STRIDE give the long mode."""

import itertools
import os

import pytest
from hypothesis import HealthCheck, example, given, seed, settings
from hypothesis import strategies as st

from ebb.lifecycle import batches
from tests.faults import scenarios, schedules
from tests.faults.scenarios import Scenario
from tests.faults.simulation import Simulation

COUNT = int(os.environ.get("EBB_SCHEDULES", "50"))
STRIDE = int(os.environ.get("EBB_STRIDE", "40"))  # 1 crashes after every write of every script
EDITED_AS_IT_IS_RESTORED = [(("rest",), 0), (("act", "restore"), 15), (("act", "edit"), 0)]
DELETED_AS_IT_IS_RESTORED = [(("act", "restore"), 60), (("act", "restore"), 60), (("act", "delete"), 0)]
EDITED_AS_IT_STARTS = [
    *((("replay", 2), 15), (("act", "edit"), 15), (("fail_read", "429"), 3), (("trap", "stall", 6), 30)),
    *((("act", "edit"), 0), (("act", "edit"), 15), (("hold_programs",), 3)),
]
JOBSET_RESTORED_ALONE = [
    *((("replay", 4), 30), (("trap", "409", 2), 60), (("back_off",), 30), (("replay", 4), 30)),
    *((("trap", "time-out", 2), 15), (("act", "restore"), 1), (("thaw",), 60), (("replay", 4), 0)),
    *((("back_off",), 3), (("act", "delete"), 1), (("act", "restore"), 15), (("act", "restore_status"), 15)),
]
RESTORED_BETWEEN_EDITS = [(("act", "edit"), 15), (("act", "edit"), 60), (("act", "restore_status"), 60)]
RESTORED_BEFORE_ITS_RERUN = [(("rest",), 0), (("act", "rerun"), 8), (("act", "restore"), 60)]
RESTORED_WITH_A_NAMESAKES_CHILD = [
    *((("replay", 4), 1), (("trap", "time-out", 1), 30), (("replay", 4), 8), (("trap", "time-out", 1), 30)),
    *((("act", "recreate"), 1), (("drop", 2), 1), (("trap", "stall", 4), 60), (("act", "restore"), 3)),
]
CANCELLED_AS_IT_IS_RESTORED = [
    *((("fail_read", "lost answer"), 60), (("rest",), 3), (("act", "restore"), 30), (("act", "cancel"), 30)),
    *((("act", "rerun"), 60), (("act", "cancel"), 1)),
]
RESTORED_THRICE = [(("rest",), 60), *((("act", act), 60) for act in ("restore", "restore_status", "restore"))]
RESTORED_WITH_FEWER_WORKERS = [
    *((("hold_programs",), 0), (("rest",), 0), (("act", "edit"), 60), (("let_programs_end",), 0)),
    *((("rest",), 0), (("act", "edit"), 0), (("act", "restore_status"), 60)),
]
DELETED_WITH_A_RESTORED_JOB = [
    *((("act", "carry_on"), 0), (("trap", "429", 3), 8), (("fail_read", "lost answer"), 8)),
    *((("fail_read", "time-out"), 30), (("trap", "stall", 2), 3), (("act", "carry_on"), 30)),
    *((("act", "evict"), 3), (("act", "restore"), 0), (("fail_read", "429"), 30), (("fail_read", "429"), 8)),
    *((("act", "delete"), 8), (("act", "drain"), 60)),
]
DRAINED_AS_IT_ENDS = [
    *((("fail_read", "409"), 15), (("act", "carry_on"), 8), (("replay", 2), 1), (("act", "drain"), 3)),
    *((("act", "drain"), 8), (("thaw",), 3), (("fail_read", "409"), 0), (("trap", "500", 2), 8)),
    *((("act", "drain"), 3), (("thaw",), 3), (("trap", "crash", 5), 3), (("trap", "time-out", 3), 8)),
]
RESUMED_AT_ONCE = [(("act", action), 15) for action in ("resume", "resume", "suspend")]


@pytest.mark.timeout(0)
@seed(int(os.environ.get("EBB_SEED", "1")))
@settings(max_examples=COUNT, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@example(Scenario("trainjob-jobset", False), 3309534, RESUMED_AT_ONCE)
@example(Scenario("lmevaljob", False), 1, EDITED_AS_IT_IS_RESTORED)
@example(Scenario("lmevaljob", False, shards=2), 0, DELETED_AS_IT_IS_RESTORED)
@example(Scenario("modeltraining-tekton", False, succeeds=False), 3097, EDITED_AS_IT_STARTS)
@example(Scenario("trainjob-jobset", False), 37897, JOBSET_RESTORED_ALONE)
@example(Scenario("lmevaljob", False, has_store=True), 2**32, RESTORED_BETWEEN_EDITS)
@example(Scenario("modeltraining-tekton", False), 131, RESTORED_BEFORE_ITS_RERUN)
@example(Scenario("lmevaljob", False, shards=2), 45523664, RESTORED_WITH_A_NAMESAKES_CHILD)
@example(Scenario("trainjob-native", False), 842, CANCELLED_AS_IT_IS_RESTORED)
@example(Scenario("mpijob", False, succeeds=False), 1, RESTORED_THRICE)
@example(Scenario("pytorchjob", False, restarts=2), 1, RESTORED_WITH_FEWER_WORKERS)
@example(Scenario("trainjob-native", False), 43944742, DELETED_WITH_A_RESTORED_JOB)
@example(Scenario("pytorchjob", False), 362881, DRAINED_AS_IT_ENDS)
@given(schedules.any_scenario, st.integers(0, 2**32), schedules.moves)
def test_any_schedule(scenario, order, moves):
    schedules.play(Simulation(scenario, order), moves)


def every_write():
    """In the short mode, a queued job meets the lost answer and another the crash."""
    pairs = itertools.product(scenarios.ALL, ("crash", "lost answer"))
    return [(one, fault) for one, fault in pairs if STRIDE == 1 or one.queued != (fault == "crash")]


@pytest.mark.parametrize(("scenario", "fault"), every_write(), ids=str)
def test_a_fault_at_every_write(scenario, fault):
    stride = min(STRIDE, 3) if scenario.queued else 1
    assert schedules.at_every_write(scenario, "plain", fault, stride) > 10 / stride


@pytest.mark.parametrize("scenario", scenarios.ALL + scenarios.FAILING, ids=str)
def test_a_fault_at_the_writes_of_every_script(scenario):
    """In the short mode, a kind's four variants (queued or not, failing or not) share the scripts."""
    faults = ["crash"] if STRIDE == 1 else ["stall", "crash", "lost answer"]
    scripts = list(zip(schedules.SCRIPTS, itertools.cycle(faults)))
    variant = (not scenario.queued) + 2 * (not scenario.succeeds)
    for script, fault in scripts if STRIDE == 1 or scenario.has_store else scripts[variant::4]:
        if script != "evict" or scenario.queued:  # it takes a Workload
            assert schedules.at_every_write(scenario, script, fault, STRIDE), (script, fault)


@pytest.mark.parametrize(
    ("script", "fault"),
    [("carry on", "stall"), ("start over", "crash"), ("edit while suspended", "lost answer")],
)
def test_a_fault_at_the_writes_of_a_journal(script, fault):
    scenario = scenarios.Scenario("lmevaljob", queued=False)
    assert schedules.at_every_write(scenario, script, fault, min(STRIDE, 5))


@pytest.mark.parametrize(
    ("variant", "script", "fault"),
    [
        (0, "suspend", "stall"),
        (0, "edit", "crash"),
        (0, "restore", "crash"),
        (1, "drain", "lost answer"),
        (2, "evict", "crash"),
    ],
)
def test_a_fault_at_the_writes_of_shards(variant, script, fault):
    assert schedules.at_every_write(scenarios.SHARDED[variant], script, fault, STRIDE)


@pytest.mark.parametrize(
    ("variant", "script", "fault"), [(0, "plain", "stall"), (1, "drain", "lost answer"), (3, "edit", "crash")]
)
def test_a_fault_at_the_writes_of_an_elastic_job(variant, script, fault):
    assert schedules.at_every_write(scenarios.ELASTIC[variant], script, fault, STRIDE)


@pytest.mark.parametrize(
    ("shape", "script", "fault"), [("mpijob", "evict", "stall"), ("pytorchjob", "suspend", "crash")]
)
def test_a_fault_at_the_writes_of_a_job_that_starts_over_many_passes(monkeypatch, shape, script, fault):
    monkeypatch.setattr(batches, "BATCH", 2)  # the least: a change to support takes two
    monkeypatch.setattr(batches, "PASS", 2)
    assert schedules.at_every_write(Scenario(shape, queued=True), script, fault, STRIDE)
