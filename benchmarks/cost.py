"""What Ebb does for a job of each kind, and for jobs that only wait. These are counts, so no cluster runs."""

from datetime import datetime, timedelta

from benchmarks.report import Row, Samples, Target
from benchmarks.rig import Sizes
from ebb.core import apis, ledger, objects
from ebb.install import manifests, resources
from ebb.install.choices import Choices
from ebb.local.relay.sources import ticks
from ebb.runtime.hint import Hint
from ebb.runtime.log import Invocation
from tests.faults import scenarios
from tests.faults.simulation import Simulation
from tests.support import jobs, kueue, mpi
from tests.support.broker import Broker
from tests.support.memory import MemoryServer

ORDERS = 15
WAITING = 45
AWAKE = 51  # seconds from a function's last event to no pod; `benchmarks.knative latency` finds a little less
SETTLING, HOUR = 600, 3600
_WAITING_JOBS = {
    "a claim": lambda name: jobs.evaluation(name, offline={"storage": {"pvcName": "late"}}),
    "Kueue": lambda name: kueue.queued(jobs.evaluation(name)),
}


def measure(sizes: Sizes) -> list[Row]:
    waiting = (_waiting(count, what) for what in _WAITING_JOBS for count in (WAITING, 10 * WAITING))
    return [*map(_one_job, scenarios.ALL), _sweep(sizes.queued), *waiting]


def _one_job(scenario: scenarios.Scenario) -> Row:
    """The order of events decides how many are folded, and which invocations conflict."""
    runs = [_invocations(scenario, order) for order in range(ORDERS)]
    calls = [sum(each.calls for each in ran) for ran in runs]
    samples = [Samples("invocations", list(map(len, runs)), ""), Samples("API calls", calls, "")]
    return Row(f"In memory: {scenario}", samples)


def _invocations(scenario: scenarios.Scenario, order: int) -> list[Invocation]:
    simulation = Simulation(scenario, order)
    simulation.rest()
    simulation.close()
    if not ledger.is_settled(simulation.get(scenario.ref)):
        raise LookupError(f"{scenario} did not come to its end")
    return list(simulation.invocations)


def _stage() -> tuple[MemoryServer, mpi.Stage, Broker]:
    stage = mpi.Stage(server := MemoryServer())
    return server, stage, Broker(stage, server)


def _sweep(count: int) -> Row:
    _, stage, broker = _stage()
    for number in range(count):
        stage.add(kueue.queued(jobs.evaluation(f"job-{number}")))
    broker.deliver()
    if len(stage.all(apis.WORKLOAD)) != count:
        raise LookupError("The jobs are not in line")
    stage.writes.clear()
    woken = len(broker.sweep())
    writes = sum("/leases/" not in call.path for call in stage.writes)
    targets = [Target("writes but the Lease", writes, 0), Target("invocations for a job", woken, 0)]
    return Row(f"In memory: a sweep over {count} jobs that wait in a queue", [], targets)


def _waiting(count: int, what: str) -> Row:
    """Timers and the sweep tick by their real schedules. A function counts as up for `AWAKE` s after that."""
    server, stage, broker = _stage()
    for number in range(count):
        stage.add(_WAITING_JOBS[what](f"job-{number}"))
    broker.deliver()
    began, up = server.now, set()
    (sweep,) = (obj for obj in manifests.render(Choices()) if resources.ref_of(obj) == resources.SWEEP)

    def next_tick(name: str) -> datetime:
        return next(ticks((stage.find(apis.PING_SOURCE, name) if name else sweep)["spec"], server.now))

    def deliver(name: str) -> list[str]:
        if not name:
            return ["reconcile", *broker.sweep(is_routine=True)]
        job = objects.controller(stage.find(apis.PING_SOURCE, name))["name"]
        return broker.deliver(("reconcile", Hint(apis.Ref(apis.LMEVALJOB, stage.namespace, job), timer=name)))

    due = {name: next_tick(name) for name in ("", *stage.all(apis.PING_SOURCE))}  # the first is the sweep
    while (now := min(due.values())) < began + timedelta(seconds=SETTLING + HOUR):
        server.now, name = now, min(due, key=due.__getitem__)
        if deliver(name):
            up |= {int((now - began).total_seconds()) + later for later in range(AWAKE)}
        due[name] = next_tick(name)
    share = 100 * sum(SETTLING <= second < SETTLING + HOUR for second in up) / HOUR
    title = f"In memory: {count} jobs wait for {what}, in the hour after the first ten minutes"
    return Row(title, [], [Target("% of the time that any function is up", share, 10)])
