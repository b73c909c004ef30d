"""One sweep over a great many finished jobs."""

import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from benchmarks import alone
from benchmarks.report import Row, Samples, Target
from benchmarks.rig import NAMESPACE, Sizes, place
from ebb.core import apis, ledger, objects, paths
from ebb.core.apis import Ref
from ebb.install import resources
from ebb.kube.client import Client
from ebb.lifecycle import timers
from ebb.runtime import hint
from tests.support import lmeval

MEMORY_LIMIT = 150
_COUNTER = re.compile(
    r'apiserver_request_total\{.*,resource="(\w+)".*,verb="(POST|PUT|PATCH|APPLY|DELETE)".* (\S+)'
)


def measure(sizes: Sizes) -> list[Row]:
    with alone.api_server() as kubeconfig:
        client = Client.connect(kubeconfig)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda number: _add_finished_job(client, f"job-{number}"), range(sizes.finished)))
        trigger = client.get(Ref(resources.TRIGGER, resources.NAMESPACE, "sweep"))
        time_out = float(objects.dig(trigger, "spec", "delivery", "timeout").strip("PTS"))
        account = alone.as_function(kubeconfig, "reconcile")
        before = _writes(client)
        with alone.started(
            paths.FUNCTIONS / "reconcile/main.py", "reconcile", kubeconfig, account
        ) as reconcile:
            began = time.perf_counter()
            reconcile.send(hint.PING, {}, {timers.EXTENSION: timers.SWEEP})
            seconds = time.perf_counter() - began
            memory = reconcile.peak_memory()
            woken = sum("job" in entry for entry in reconcile.invocations())
        writes = _writes(client) - before
        if not client.get(resources.LAST_SWEEP):
            raise LookupError("The sweep did not renew its Lease, so it cannot have run")
    others = writes.total() - writes["leases"]
    samples = [Samples("time", [seconds], "s"), Samples("peak memory", [memory], "MiB")]
    targets = [
        Target("seconds", seconds, time_out),
        Target("MiB", memory, MEMORY_LIMIT),
        Target("writes but the Lease", others, 0),
        Target("jobs woken", woken, 0),
    ]
    return [Row(f"A sweep over {sizes.finished} finished jobs", samples, targets)]


def _add_finished_job(client: Client, name: str) -> None:
    """Written as the functions leave it, since running that many would take hours."""
    job = client.create(place(lmeval.plain_job(name)))
    ref = Ref(apis.LMEVALJOB, NAMESPACE, name)
    status = {"state": "Complete", "reason": "Succeeded", "podName": name, "results": lmeval.RESULTS}
    client.patch(ref, {"status": status}, "status")
    settled = ledger.Ledger(spec="0" * 16, generation=1, starts=1, announced=True, settled=1, recorded=1)
    client.patch(ref, {"metadata": {"annotations": settled.annotations(job)}})


def _writes(client: Client) -> Counter[str]:
    """By resource, as the API server counts them."""
    writes: Counter[str] = Counter()
    for line in client.stream("/metrics"):
        if match := _COUNTER.fullmatch(line.decode()):
            writes[match[1]] += int(float(match[3]))
    if not writes[apis.LMEVALJOB.plural]:
        raise LookupError("The API server's metrics do not show the writes that made the jobs")
    return writes
