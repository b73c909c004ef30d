"""Schedules of faults: those that hypothesis draws, and scripts with one fault at each write in turn."""

from hypothesis import strategies as st

from tests.faults import scenarios
from tests.faults.invariants import Broken
from tests.faults.simulation import ACTIONS, FAULTS, Simulation

_MOVES = st.one_of(
    st.tuples(st.just("act"), st.sampled_from((*ACTIONS, "suspend", "resume", "resume", "evict"))),
    st.tuples(st.just("trap"), st.sampled_from(FAULTS + ("stall",) * 4), st.integers(1, 6)),
    st.tuples(st.sampled_from(("drop", "replay")), st.integers(1, 6)),
    st.tuples(st.just("fail_read"), st.sampled_from(FAULTS[1:])),
    st.tuples(st.sampled_from(("thaw", "tick", "start_sweep", "rest", "hold_programs", "let_programs_end"))),
)
# Each move is followed by so many steps of overlapping invocations.
moves = st.lists(st.tuples(_MOVES, st.sampled_from((0, 1, 3, 8, 15, 30, 60))), min_size=3, max_size=12)
any_scenario = st.sampled_from(scenarios.ALL * 3 + scenarios.FAILING)

SCRIPTS = {
    "plain": [],
    "suspend": ["hold_programs", "rest", "suspend", "rest", "resume", "rest"],
    "evict": ["hold_programs", "rest", "evict", "rest"],
    "cancel": ["hold_programs", "rest", "cancel", "rest"],
    "rerun": ["rest", "hold_programs", "rerun", "rest"],
    "recreate": ["hold_programs", "rest", "recreate", "rest"],
}


def play(simulation, schedule):
    """Raises AssertionError with the broken promise and the last calls before it."""
    try:
        for (name, *arguments), steps in schedule:
            getattr(simulation, name)(*arguments)
            simulation.advance(steps)
        simulation.conclude()
    except Broken as broken:
        raise AssertionError(f"{simulation.scenario}: {broken}\n{simulation.story()}") from None
    finally:
        simulation.close()
    return simulation


def scripted(script):
    # The sweep stands in for an invocation that is stalled, as it would in a cluster.
    steps = [("act", name) if name in ACTIONS else (name,) for name in SCRIPTS[script]]
    return [
        (move, 0)
        for step in steps
        for move in ([step, ("start_sweep",), step] if step == ("rest",) else [step])
    ]


def at_every_write(scenario, script, fault):
    """Play the script once for each write that it takes, with the fault at that write. Gives their number."""
    total = play(Simulation(scenario), scripted(script)).write_count
    for number in range(1, total + 1):
        play(Simulation(scenario), [(("trap", fault, number), 0), *scripted(script)])
    return total
