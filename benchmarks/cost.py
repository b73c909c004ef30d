"""What Ebb does for a job of each kind, and for jobs that only wait. These are counts, so no cluster runs."""

from datetime import timedelta

from benchmarks.report import Row, Samples, Target
from benchmarks.rig import Sizes
from ebb.core import apis, ledger, objects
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
AWAKE = 51  # seconds from a function's last event to no pod, as measured on Knative
HOUR = 3600


def measure(sizes: Sizes) -> list[Row]:
    return [*map(_one_job, scenarios.ALL), _sweep(sizes.queued), _waiting()]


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


def _waiting() -> Row:
    """Each job's timer ticks by its real schedule. A function counts as up for `AWAKE` seconds after that."""
    server, stage, broker = _stage()
    for number in range(WAITING):
        stage.add(jobs.evaluation(f"job-{number}", offline={"storage": {"pvcName": "late"}}))
    broker.deliver()
    began, up = server.now, set()
    due = {name: next(ticks(timer["spec"], began)) for name, timer in stage.all(apis.PING_SOURCE).items()}
    while (now := min(due.values())) < began + timedelta(seconds=600 + HOUR):
        server.now, name = now, min(due, key=due.__getitem__)
        job = apis.Ref(
            apis.LMEVALJOB, stage.namespace, objects.controller(stage.find(apis.PING_SOURCE, name))["name"]
        )
        second = int((now - began).total_seconds())
        for function in broker.deliver(("reconcile", Hint(job, timer=name))):
            up |= {(function, second + later) for later in range(AWAKE)}
        due[name] = next(ticks(stage.find(apis.PING_SOURCE, name)["spec"], now))
    share = 100 * len({second for _, second in up if 600 <= second < 600 + HOUR}) / HOUR
    targets = [Target("% of the time that any function is up", share, 10)]
    return Row(
        f"In memory: {WAITING} jobs wait for a claim, in the hour after the first ten minutes", [], targets
    )
