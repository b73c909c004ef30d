"""Schedules of faults: those that hypothesis draws, and scripts with one fault at each write in turn."""

from hypothesis import strategies as st

from ebb.core import apis, objects
from ebb.core.ledger import Ledger
from ebb.records import history, storing
from tests.faults import scenarios
from tests.faults.journaling import is_journal
from tests.faults.promises import Broken
from tests.faults.simulation import FAULTS, Simulation
from tests.faults.users import ACTIONS

_MOVES = st.one_of(
    st.tuples(
        st.just("act"), st.sampled_from((*ACTIONS, "suspend", "resume", "resume", "evict", "drain", "drain"))
    ),
    st.tuples(
        st.just("act"), st.sampled_from(("restore", "restore_status", "rerun", "edit", "drain", "carry_on"))
    ),
    st.tuples(st.just("trap"), st.sampled_from(FAULTS + ("stall",) * 4), st.integers(1, 6)),
    st.tuples(st.sampled_from(("drop", "replay")), st.integers(1, 6)),
    st.tuples(st.just("fail_read"), st.sampled_from(FAULTS[1:])),
    st.tuples(
        st.sampled_from(
            ("thaw", "tick", "back_off", "start_sweep", "rest", "hold_programs", "let_programs_end")
        )
    ),
)
# Each move is followed by so many steps of overlapping invocations.
moves = st.lists(st.tuples(_MOVES, st.sampled_from((0, 1, 3, 8, 15, 30, 60))), min_size=3, max_size=12)
any_scenario = st.sampled_from(
    scenarios.ALL * 3 + scenarios.FAILING + scenarios.SHARDED * 2 + scenarios.ELASTIC
)

SCRIPTS = {
    "plain": [],
    "edit": ["hold_programs", "rest", "edit", "rest"],
    "squat": ["hold_programs", "rest", "suspend", "rest", "squat", "resume", "rest"],
    "suspend": ["hold_programs", "rest", "suspend", "rest", "resume", "rest"],
    "evict": ["hold_programs", "rest", "evict", "rest"],
    "drain": ["hold_programs", "rest", "drain", "rest", "back_off", "rest"],
    "node": ["hold_programs", "rest", "lose_node", "rest", "back_off", "rest", "recover_node", "rest"],
    "cancel": ["hold_programs", "rest", "cancel", "rest"],
    "rerun": ["rest", "hold_programs", "rerun", "rest"],
    "replace": ["rest", "rerun", "rest", "replace", "rest", "rerun", "rest"],
    "restore": ["rest", "restore", "rest", "rerun", "rest", "restore_status", "rest"],
    "restore running": ["hold_programs", "rest", "restore_status", "rest"],
    "recreate": ["hold_programs", "rest", "recreate", "rest"],
}

JOURNAL_SCRIPTS = {
    "carry on": ["hold_programs", "rest", "cancel", "rest", "carry_on", "rest"],
    "start over": ["hold_programs", "rest", "cancel", "rest", "rerun", "rest"],
    "edit while suspended": ["hold_programs", "rest", "suspend", "rest", "edit", "resume", "rest"],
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


def scripted(script, sweeps=False, has_store=False):
    """Each script runs to the job's end, so that a fault can meet every write."""
    steps = [("act", name) if name in ACTIONS else (name,) for name in (SCRIPTS | JOURNAL_SCRIPTS)[script]]
    steps += [("thaw",), ("rest",), ("let_programs_end",), ("rest",)]
    extra = [("start_sweep",), ("rest",)] if sweeps else []
    extra += [("tick", storing.LEASE.seconds), ("rest",)] if has_store else []  # a crashed upload's lease
    return [(move, 0) for step in steps for move in [step, *(extra if step == ("rest",) else [])]]


def at_every_write(scenario, script, fault, stride=1):
    """Play the script once for each write that it takes, with the fault at that write. Gives how many struck.

    The sweep stands in for a stalled invocation, as in a cluster. Other faults must mend without it.
    """
    moves = scripted(script, sweeps=fault == "stall", has_store=scenario.has_store and fault != "stall")
    calm = play(Simulation(scenario), moves)
    struck = 0
    # A sample leaves the writes before the user's first action to the plain script, which has them too.
    skipped = min(calm.writes_before_action, calm.write_count - 1) if stride > 1 else 0
    first = 1 + skipped + len(str(scenario) + script) % min(stride, 10, calm.write_count - skipped)
    for number in range(first, calm.write_count + 1, stride):
        troubled = play(Simulation(scenario), [(("trap", fault, number), 0), *moves])
        struck += troubled.faults_met
        if fault != "stall":  # the script goes on without a stalled write, so its course may differ
            left, expected = _remains(troubled), _remains(calm)
            assert left == expected, f"{fault} at write {number} left {left}, not {expected}"
    return struck


def _is_reading(obj):
    return objects.labels(obj).get(history.PART) == history.LOGS


def _start_of(obj):
    """A start's revision comes before its record. After a crash between them, a changed job gets a second."""
    if annotations := apis.REVISION.describes(obj) and objects.dig(obj, "data", "annotations"):
        ledger = Ledger.parse(annotations, Ledger.owner(annotations))
        return (
            Ledger.owner(annotations),
            ledger.run,
            ledger.spec,
            ledger.starts,
            ledger.restarts,
            ledger.retries,
        )
    return None


def _remains(simulation):
    """What a run leaves behind, but for Events, the journal and what differs with UIDs."""
    job, kind = simulation.invariants.job, simulation.invariants.kind
    # After a failed upload, Secrets rightly hold the samples.
    ignored = (apis.EVENT, apis.SECRET) if simulation.scenario.has_store else (apis.EVENT,)
    # How many readings of the logs there are depends on timing, and a crash may leave one that was merged.
    everything = [(r, obj) for r, obj in simulation.server.objects.items() if not _is_reading(obj)]
    counted = {_start_of(obj) or ref: ref for ref, obj in everything if not is_journal(obj)}
    left = sorted(ref.api.kind for ref in counted.values() if ref.api not in ignored)
    left += ["logs"] * any(map(_is_reading, simulation.server.objects.values()))
    return left, kind.stored(job).phase, kind.stored(job).reason, sorted(objects.dig(job, "status"))
