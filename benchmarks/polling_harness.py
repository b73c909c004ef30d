"""More running evaluations than one machine holds. The real `poll`, on their timers' real schedules, with the
threads of one replica; the API server is in memory, and an exec is a pause."""

import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import pairwise, takewhile

from benchmarks.polling import ON_TIME
from benchmarks.report import Row, Samples, Target
from benchmarks.rig import NAMESPACE, Sizes
from ebb.core import apis, objects
from ebb.core.errors import Unreachable
from ebb.kube import exec
from ebb.lifecycle import timers
from ebb.local.relay.sources import ticks
from ebb.runtime.hint import Hint
from tests.support import jobs, lmeval
from tests.support.memory import MemoryServer
from tests.support.plane import Plane

THREADS = 32
EXEC_SECONDS = 0.25
HUNG = "job-0"


class SharedServer(MemoryServer):
    _lock = threading.Lock()

    def send(self, *call):
        with self._lock:
            return super().send(*call)


def measure(sizes: Sizes) -> list[Row]:
    plane, interval = Plane(SharedServer()), timers.POLLING[0]
    for number in range(sizes.simulated):
        job = plane.create(jobs.evaluation(f"job-{number}"), NAMESPACE)
        plane.run("reconcile", job)
        jobs.start_pod(plane, job)
        plane.run("reconcile", job)
    answered = defaultdict(list)

    def answer(_namespace, pod, *_):
        time.sleep(exec.DEADLINE if pod == HUNG else EXEC_SECONDS)
        if pod == HUNG:
            raise Unreachable("exec gave no answer")
        answered[pod].append(time.time())
        return lmeval.answer(percent=len(answered[pod]))

    plane.exec_handler = answer
    began = time.time()
    ended = began + sizes.ticks * interval
    poll = plane.instance("poll")
    with ThreadPoolExecutor(THREADS) as threads:
        handled = []
        for moment, hint in _ticks(plane, began, ended):
            time.sleep(max(0, moment - time.time()))
            handled.append(threads.submit(poll.handle, hint))
    for future in handled:
        future.result()
    gaps = [
        max(later - earlier for earlier, later in pairwise([began, *answered[f"job-{number}"], ended]))
        for number in range(1, sizes.simulated)
    ]
    target = Target("the longest gap / polling interval", max(gaps) / interval, ON_TIME)
    samples = Samples("Ebb (harness), each job's longest gap", gaps, "s")
    return [Row(f"{sizes.simulated} simulated evaluations, one of them hung", [samples], [target])]


def _ticks(plane: Plane, began: float, ended: float) -> list[tuple[float, Hint]]:
    found = []
    for timer in plane.client.list(apis.PING_SOURCE):
        job = apis.Ref(apis.LMEVALJOB, NAMESPACE, objects.controller(timer)["name"])
        moments = (tick.timestamp() for tick in ticks(timer["spec"], datetime.fromtimestamp(began, UTC)))
        hint = Hint(job, timer=objects.name(timer))
        found += [(moment, hint) for moment in takewhile(lambda moment: moment < ended, moments)]
    return sorted(found, key=lambda tick: tick[0])
