"""`ebb get` beside `kubectl get` over many finished evaluations, and the commands that list large ones."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from benchmarks import alone
from benchmarks.report import Row, Samples, Target
from benchmarks.rig import NAMESPACE, Sizes
from ebb.core import apis
from ebb.images import programs
from ebb.kube.client import Client, path_of
from tests.support import finished, upstream
from tests.support.cluster import ROOT, program

RATIO_LIMIT, MEMORY_LIMIT, GROWTH_LIMIT = 1.5, 150, 12
LARGE = 400 * 1024
_ROUNDS = 7
_EBB = [sys.executable, "-m", "ebb"]
# A child's peak memory starts at its parent's, so the parent must be small.
_METER = """
import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - began, usage.ru_maxrss / 1024)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class _Cost(NamedTuple):
    seconds: float
    memory: float  # MiB


def measure(sizes: Sizes) -> list[Row]:
    count = sizes.finished // 2
    with alone.api_server() as kubeconfig:
        client = Client.connect(kubeconfig)
        real = next((ROOT / "tests/samples/lm-eval/gpt2").rglob("results_*.json")).read_text()
        _fill(client, NAMESPACE, count, real)
        rows = [_beside_kubectl(kubeconfig, count, "Ebb's CRD")]
        for crd in upstream.crds("crds/*_lmevaljobs.yaml"):  # if it is at hand
            stored = client.get(apis.ref_of(crd)) or {}
            client.request("PUT", path_of(apis.ref_of(crd)), stored | {"spec": crd["spec"]})
            rows.append(_beside_kubectl(kubeconfig, count, "upstream's CRD"))
    with alone.api_server() as kubeconfig:
        most = count * 34 // 1000
        for size in (counts := (max(most // 10, 1), max(most, 10))):
            _fill(Client.connect(kubeconfig), f"large-{size}", size, finished.results(LARGE))
        return [*rows, *(_growth(kubeconfig, verb, counts) for verb in ("get", "wait", "results", "why"))]


def _fill(client: Client, namespace: str, count: int, result_file: str) -> None:
    client.apply(apis.NAMESPACE.new(namespace))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: finished.add(client, f"job-{n}", result_file, namespace), range(count)))


def _beside_kubectl(kubeconfig: Path, count: int, crd: str) -> Row:
    commands = [*_EBB, "get"], [str(program("kubectl", *programs.KUBERNETES)), "get", "lmevaljobs"]
    rounds = [[_run(kubeconfig, command, count) for command in commands] for _ in range(_ROUNDS + 1)]
    ours, theirs = zip(*rounds[1:], strict=True)  # the first fills kubectl's cache of the API's kinds
    ebb = Samples("ebb get", [cost.seconds for cost in ours], "s")
    kubectl = Samples("kubectl get lmevaljobs", [cost.seconds for cost in theirs], "s")
    memory = Samples("ebb's peak memory", [cost.memory for cost in ours], "MiB")
    targets = [
        Target("the ratio", ebb.median / kubectl.median, RATIO_LIMIT),
        Target("MiB", max(memory.values), MEMORY_LIMIT),
    ]
    return Row(f"{count} finished jobs with results, {crd}", [ebb, kubectl, memory], targets)


def _growth(kubeconfig: Path, verb: str, counts: Sequence[int]) -> Row:
    command = [*_EBB, verb, "-l", "set=all", "-n"]
    costs = [[_run(kubeconfig, [*command, f"large-{n}"], n) for _ in range(3)] for n in counts]
    few, many = (
        Samples(f"{n} jobs", [cost.seconds for cost in each], "s")
        for n, each in zip(counts, costs, strict=True)
    )
    memory = Samples("peak memory", [cost.memory for cost in costs[-1]], "MiB")
    targets = [
        Target("the ratio", many.median / few.median, GROWTH_LIMIT),
        Target("MiB", max(memory.values), MEMORY_LIMIT),
    ]
    return Row(f"ebb {verb} -l, {LARGE // 1024} KiB of results each", [few, many, memory], targets)


def _run(kubeconfig: Path, command: Sequence[str], count: int) -> _Cost:
    environment = os.environ | {
        "KUBECONFIG": str(kubeconfig),
        "KUBECACHEDIR": str(kubeconfig.with_name("cache")),
    }
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    done = subprocess.run(
        [sys.executable, "-S", "-c", _METER, *command], env=environment, capture_output=True, text=True
    )
    printed, _, figures = done.stdout.rstrip().rpartition("\n")
    if done.returncode or len(set(re.findall(r"job-\d+", printed))) != count:
        raise LookupError(f"{' '.join(command)} did not list every job: {done.stderr[-1000:]}")
    return _Cost(*map(float, figures.split()))
