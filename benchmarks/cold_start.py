"""From starting a function's process to its first answer, for a job that it has to read and decide on."""

import compileall
import time
import uuid
from pathlib import Path

from benchmarks import alone
from benchmarks.report import Row, Samples, Target
from benchmarks.rig import NAMESPACE, Sizes, place
from ebb import kinds
from ebb.core import apis, paths
from ebb.core.objects import Obj
from ebb.core.well_known import FUNCTIONS
from ebb.kube.client import Client
from tests.support import mixed

BARE, EMPTY = "bare", "empty"
CHANGED = "dev.knative.apiserver.ref.add"  # a reference holds nothing that would let a function skip its work
LIMIT = 1.25


def measure(sizes: Sizes) -> list[Row]:
    sources = {name: Path(__file__).with_name(f"{name}_function.py") for name in (BARE, EMPTY)}
    sources |= {name: paths.FUNCTIONS / name / "main.py" for name in FUNCTIONS}
    times: dict[str, list[float]] = {name: [] for name in sources}
    memory: dict[str, list[float]] = {name: [] for name in sources}
    for directory in (paths.PACKAGE, paths.FUNCTIONS):
        compileall.compile_dir(directory, quiet=1)  # as in an image
    with alone.api_server() as kubeconfig:
        client = Client.connect(kubeconfig)
        for obj in [apis.SERVICE_ACCOUNT.new("default"), *mixed.references()]:
            client.apply(place(obj))
        accounts = {name: alone.as_function(kubeconfig, name) for name in FUNCTIONS}
        for turn in range(sizes.rounds):
            for name, source in sources.items():
                first, *others = _new_jobs(client, turn)
                began = time.perf_counter()
                with alone.started(source, name, kubeconfig, accounts.get(name, {})) as function:
                    function.send(CHANGED, first)
                    times[name].append(1000 * (time.perf_counter() - began))
                    for job in others:
                        function.send(CHANGED, job)
                    memory[name].append(function.memory())
                    if faults := [each for each in function.invocations() if each["outcome"] != "ok"]:
                        raise LookupError(f"{name} did not do its work: {faults[0]}")
    return [
        _row("Start to first answer, the kinds in turn", times, "ms"),
        _row("Memory after a new job of every kind", memory, "MiB"),
    ]


def _new_jobs(client: Client, turn: int) -> list[Obj]:
    first = turn % len(kinds.JOB_APIS)
    references = []
    for api in [*kinds.JOB_APIS[first:], *kinds.JOB_APIS[:first]]:
        name = f"job-{uuid.uuid4().hex[:8]}"
        client.create(place(mixed.job(api, name)))
        references.append(apis.Ref(api, NAMESPACE, name).as_data())
    return references


def _row(measure: str, values: dict[str, list[float]], unit: str) -> Row:
    *functions, bare, empty = (Samples(name, values[name], unit) for name in (*FUNCTIONS, BARE, EMPTY))
    targets = [Target(f"{each.subject} / bare", each.median / bare.median, LIMIT) for each in functions]
    return Row(measure, [*functions, bare, empty], targets)
