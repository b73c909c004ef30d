"""Runs the real functions, executor and client under a schedule of faults.

Each invocation is a coroutine that stops before every call to the API server, so the schedule decides
what happens between any two of its reads and writes.
"""

import json
import random
from collections import Counter, namedtuple
from contextlib import nullcontext
from datetime import timedelta
from unittest import mock

from greenlet import getcurrent, greenlet

from ebb import kinds
from ebb.core import apis, concurrently, objects, well_known
from ebb.core.errors import TransientError, Unreachable
from ebb.kube.executor import TURN, WAKE
from ebb.records import storing
from ebb.runtime import hint as hints
from ebb.runtime import shared_reads
from ebb.runtime.coalescer import Coalescer
from ebb.runtime.hint import Hint, Sweep
from ebb.transfers import storage
from functions.reconcile import turns
from tests.faults.invariants import Invariants
from tests.faults.promises import require
from tests.faults.users import Users
from tests.faults.world import SILENT, World
from tests.support.memory import MemoryServer
from tests.support.plane import NAMES, Plane

FAULTS = ("crash", "lost answer", "time-out", "409", "429", "500")
REPLICAS = 2
_STEP_LIMIT = 5000
Delivery = namedtuple("Delivery", "function subject shortcut")  # a payload is looked at before any folding


class Crash(BaseException):
    pass


class Task:
    def __init__(self, delivery, action):
        self.delivery = delivery
        self.coroutine = greenlet(action)
        self.is_at_write = False
        self.replica = None


class Simulation(Plane):
    def __init__(self, scenario, seed=0):
        self.server = MemoryServer(without=scenario.missing_apis)
        super().__init__(self.server)
        self.scenario, self.random = scenario, random.Random(seed)
        self.world = World(self.server, scenario)
        self.exec_handler = self.world.exec
        self.invariants = Invariants(self.world)
        self.log_handler = self.invariants.read_log
        self.user = Users(self.world, self.invariants, self.random, any_pod=bool(seed))
        self.pending, self.history, self.tasks, self.stalled = [], [], [], []
        self.delayed = []
        self.write_count = self.faults_met = 0
        self.writes_before_action = 0
        self.traps = {}  # by the number of a write: its fault, or "stall"
        self.read_faults = []
        self.lost_events = False
        self.trace = []
        self._world_steps = None
        self._scheduler = getcurrent()
        self._replicas = {name: [self.instance(name) for _ in range(REPLICAS)] for name in NAMES}
        for obj in scenario.references():
            self.client.create(obj)
        self.server.watchers.append(self._on_change)
        self.client.create(scenario.job())
        self.bucket, self.uploads = {}, Counter()  # by URL: the content, and the uploads under way
        self._store = mock.patch.multiple(
            storage, upload=self._upload, download=lambda url, _: iter([self.bucket[url]])
        )
        self._store.start()
        self._threads = mock.patch.object(concurrently, "THREADS", 1)  # the schedule orders every call
        self._threads.start()
        self._locks = mock.patch.object(Coalescer, "_lock_of", lambda *_: nullcontext())  # one thread has all
        self._locks.start()
        self._waits = mock.patch.object(shared_reads._Read, "wait", lambda read: self._await(read))
        self._waits.start()

    # The event source and the Broker, with the routes of the Triggers.

    def _on_change(self, before, after):
        self._world_steps = None
        obj = after or before
        api = apis.api_of(obj)
        is_child = api in (apis.POD, apis.JOB, apis.JOBSET, apis.TASKRUN, apis.WORKLOAD)
        if api in kinds.JOB_APIS or (is_child and well_known.KIND in objects.labels(obj)):
            self._send(hints.about(obj, deleted=after is None), ["reconcile"])

    def _send(self, subject, functions):
        for name in functions:
            is_routed = name == "reconcile" and isinstance(subject, Hint)
            delivery = Delivery(name, subject, turns.by_payload(subject) if is_routed else None)
            if delivery.shortcut == []:
                continue  # so would a replay of it be
            self.history.append(delivery)
            if delivery not in self.pending:  # as the functions themselves fold a burst
                self.pending.append(delivery)

    # What the functions call. Each call waits for its turn, and may meet a fault.

    def _turn(self, what, is_write):
        task = next(task for task in self.tasks if task.coroutine is getcurrent())
        task.is_at_write = is_write
        fault = self._scheduler.switch()
        self.trace.append((task.delivery.function, id(task) % 9973, what, fault))
        return fault

    def _await(self, read):
        while not read.is_set():
            self._turn("wait for another's read", False)

    def send(self, method, url, body, headers):
        fault = self._turn(f"{method} {url}", method != "GET")
        if fault in ("409", "429", "500"):
            return int(fault), b'{"message": "injected"}'
        if fault == "time-out":
            raise TransientError("injected time-out")
        answer = self.server.send(method, url, body, headers)
        self.writes += [(method, url)] if method != "GET" else []
        return self._after(fault, TransientError, answer)

    def exec(self, url, limit, stdin=b""):
        fault = self._turn(f"exec {url}", "--shutdown" in url or "--stored" in url)
        if fault in ("time-out", "409", "429", "500"):
            raise Unreachable("injected: it hung until its deadline")
        self._world_steps = None
        return self._after(fault, Unreachable, super().exec(url, limit))

    def post(self, attributes, data):
        fault = self._turn(f"post {attributes['type']}", attributes["type"] not in (WAKE, TURN))
        if fault in ("time-out", "409", "429", "500"):
            raise TransientError("injected: the Broker is away")
        super().post(attributes, data)
        if attributes["type"] in (WAKE, TURN):
            self._send(hints.read(attributes, data), [attributes.get("ebbfunction", "reconcile")])
        self._after(fault, TransientError, None)

    def _upload(self, url, options, chunks):
        started = self.server.now
        self.uploads[url, started] += 1
        try:
            is_named_by_content = url.endswith(".gz")
            require(
                self.uploads[url, started] == 1 or is_named_by_content, "two uploads of one file run at once"
            )
            content = b"".join(chunks)
            fault = self._turn(f"upload {url}", True)
        finally:
            self.uploads[url, started] -= 1
        if fault in ("time-out", "409", "429", "500"):
            raise storage.StorageError("injected: the store is away")
        self.bucket[url] = content
        self._after(fault, storage.StorageError, None)

    @staticmethod
    def _after(fault, error, answer):
        if fault == "crash":
            raise Crash
        if fault == "lost answer":
            raise error("injected: the answer was cut off")
        return answer

    # The scheduler.

    def _invoke(self, task):
        task.replica = self.random.choice(self._replicas[task.delivery.function])
        try:
            task.replica.handle(task.delivery.subject)
        except Unreachable:
            self.delayed.append(task.delivery)  # only time helps
        except (Crash, TransientError) as error:
            # The Broker tries again. A command for a pod on a silent node fails until time has passed.
            (self.delayed if SILENT in str(error) else self.pending).append(task.delivery)

    def _stall(self, task):
        """Its replica gets no further events, as one that is cut off would not."""
        self.stalled.append(task)
        name = task.delivery.function
        self._replicas[name] = [self.instance(name) if r is task.replica else r for r in self._replicas[name]]

    def _resume(self, task):
        fault = None
        if task.is_at_write:
            self.write_count += 1
            fault = self.traps.pop(self.write_count, None)
            self.faults_met += fault is not None
        elif self.read_faults and task.coroutine:
            fault = self.read_faults.pop()
        if fault == "stall":
            self._stall(task)
            return
        if task.coroutine:
            task.coroutine.switch(fault)
        else:
            task.coroutine.switch(task)
        if task.coroutine.dead:
            self.tasks.remove(task)

    def _begin(self, delivery):
        self.pending.remove(delivery)
        self.tasks.append(task := Task(delivery, self._invoke))
        self._resume(task)

    def _steps_of_world(self):
        if self._world_steps is None:
            self._world_steps = self.world.steps()
        return self._world_steps

    def step(self, overlap=True):
        """One call of one invocation, or one change by the world. False when nothing can happen."""
        awake = [task for task in self.tasks if task not in self.stalled]
        if awake and not (overlap and self.random.random() < 0.3):
            self._resume(self.random.choice(awake))
            return True
        choices = [*self._steps_of_world(), *(self.pending if len(awake) < 4 else [])]
        if not choices:
            return bool(awake) and self.step(overlap=False)
        choice = self.random.choice(choices)
        if isinstance(choice, Delivery):
            self._begin(choice)
        else:
            subject = choice.args[0]
            self.trace.append(("world", choice.func.__name__, objects.name(subject) or str(subject)))
            self._world_steps = None
            choice()
        return True

    def advance(self, steps):
        for _ in range(steps):
            if not self.step():
                return

    def rest(self):
        """Go on, with invocations one after another, until nothing happens any more."""
        for _ in range(_STEP_LIMIT):
            if not self.step(overlap=False):
                return
        require(False, "the writes never stop")

    # The moves of a schedule.

    def trap(self, fault, ahead=1):
        self.traps[self.write_count + ahead] = fault

    def thaw(self):
        self.stalled.clear()

    def fail_read(self, fault):
        self.read_faults.append(fault)

    def hold_programs(self):
        self.world.programs_end, self._world_steps = False, None

    def let_programs_end(self):
        self.world.programs_end, self._world_steps = True, None

    def drop(self, count):
        for delivery in self.random.sample(self.pending, min(count, len(self.pending))):
            self.pending.remove(delivery)
            self.lost_events = True

    def replay(self, count):
        self.pending += self.random.choices(self.history, k=count)

    def back_off(self):
        self.tick(300)

    def tick(self, seconds=2):
        self.server.now += timedelta(seconds=seconds)
        self._world_steps = None
        self.pending, self.delayed = self.pending + self.delayed, []
        for timer in self.world.find(apis.PING_SOURCE):
            extensions = timer["spec"]["ceOverrides"]["extensions"]
            attributes = {"type": hints.PING, "source": f"/pingsources/{objects.name(timer)}"} | extensions
            subject = hints.read(attributes, json.loads(timer["spec"]["data"]))
            self._send(subject, ["poll" if extensions["ebbtimer"] == "poll" else "reconcile"])

    def start_sweep(self):
        self._send(Sweep(), ["reconcile"])

    def act(self, action):
        self.writes_before_action = self.writes_before_action or self.write_count
        self._act(action)

    def _act(self, action):
        self.trace.append(("user", action))
        self._world_steps = None
        getattr(self.user, action)()

    def conclude(self):
        """Stop the faults, and check that the job ends as an undisturbed one does."""
        self.traps.clear()
        self.read_faults.clear()
        self.thaw()
        self.let_programs_end()
        while self.world.restoring:
            self.step()
        self._act("resume")
        self._act("vacate")
        self._act("recover_node")
        self.rest()
        # Long enough for each back-off, and for the lease of an upload that crashed.
        pauses = [300] * (self.invariants.disruptions.total() + self.scenario.restarts) + [
            storing.LEASE.seconds
        ] * self.scenario.has_store
        for seconds in (2, *pauses, 2):
            self.tick(seconds)
            if self.lost_events:  # otherwise events and timers alone must do
                self.start_sweep()
            self.rest()
            self.world.journals.check_drained()
        self.invariants.check_rest({attributes.get("id") for attributes, _ in self.cloudevents})
        self.writes.clear()
        self._send(Hint(self.scenario.ref), NAMES)
        self.rest()
        require(not self.writes, f"a settled job is still written to: {self.writes}")

    def close(self):
        """End the invocations that a broken promise left waiting."""
        self._store.stop()
        self._threads.stop()
        self._locks.stop()
        self._waits.stop()
        for task in self.tasks:
            if task.coroutine:
                task.coroutine.throw()

    def story(self, last=120):
        return "\n".join(" ".join(str(part) for part in entry if part) for entry in self.trace[-last:])
