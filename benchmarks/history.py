"""`ebb history` over ten times as many records."""

import json
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial

from benchmarks import alone
from benchmarks.report import Row, Samples, Target
from benchmarks.rig import Sizes
from ebb import kinds
from ebb.core import apis, objects
from ebb.core.snapshot import Fixed, Snapshot
from ebb.kinds.view import View
from ebb.kube.client import Client
from ebb.lifecycle import recording
from tests.support import lmeval
from tests.support.cli import invoke

GROWTH_LIMIT = 12


def measure(sizes: Sizes) -> list[Row]:
    counts = sizes.finished // 20, sizes.finished // 2
    seconds: dict[int, list[float]] = {count: [] for count in counts}
    with alone.api_server() as kubeconfig:
        client = Client.connect(kubeconfig)
        for count in counts:
            client.create(apis.NAMESPACE.new(f"team-{count}"))
            with ThreadPoolExecutor(4) as pool:
                list(pool.map(partial(_add_record, client, f"team-{count}"), range(count)))
        for count in counts * 5:  # in this process, since the time to start one would flatter the ratio
            began = time.perf_counter()
            printed = invoke("history", "-o", "json", "-n", f"team-{count}", kubeconfig=kubeconfig).stdout
            seconds[count].append(time.perf_counter() - began)
            if len(json.loads(printed)) != count:
                raise LookupError("Some records were not listed")
    few, many = (Samples(f"{count} records", seconds[count], "s") for count in counts)
    target = Target("the ratio", many.median / few.median, GROWTH_LIMIT)
    return [Row("ebb history -o json", [few, many], [target])]


def _add_record(client: Client, namespace: str, number: int) -> None:
    """Made as the functions make it, for a job that is gone."""
    now = datetime.now(UTC)
    job = lmeval.plain_job(f"job-{number}")
    job["metadata"] |= {"namespace": namespace, "uid": str(uuid.uuid4())}
    job["metadata"]["creationTimestamp"] = objects.timestamp(now)
    job["status"] = {"state": "Complete", "reason": "Succeeded", "results": lmeval.RESULTS}
    client.create(recording.made(View(kinds.load(apis.LMEVALJOB), job, Snapshot(Fixed(), now))))
