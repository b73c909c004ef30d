"""The four functions, in this process, against a real API server or the one in memory."""

import json
from collections import namedtuple
from contextlib import nullcontext
from datetime import UTC, datetime
from functools import partial
from importlib import import_module
from urllib.parse import parse_qs, parse_qsl, urlsplit

from ebb.core import apis, objects, work
from ebb.core.apis import Ref
from ebb.core.errors import Conflict, Refused, Unreachable
from ebb.core.ledger import Ledger
from ebb.core.snapshot import Snapshot
from ebb.kube.client import Client
from ebb.kube.executor import TURN, Executor
from ebb.lifecycle import runs, situation
from ebb.runtime.function import Instance
from ebb.runtime.hint import Hint, Sweep
from tests.support.rereading import Rereading

NAMES = ("admit", "reconcile", "poll", "shutdown")
Call = namedtuple("Call", "method path body")
Posted = namedtuple("Posted", "attributes data")


def function(name):
    return import_module(f"functions.{name}.main").FUNCTION


def ref_of(subject):
    return subject if isinstance(subject, Ref) else apis.ref_of(subject)


class Plane:
    """`server` is a kubeconfig or a MemoryServer. A job may be given as an object or as a Ref.

    calls, writes   what the functions asked of the API server, as (method, path, body). Clear them freely
    events          the CloudEvents posted to the Broker, as (attributes, data)
    turns           those with which one function wakes another
    invocations     what the functions logged
    now             set it to move the functions' clock
    exec_handler    (namespace, pod, container, argv) -> bytes; may raise Unreachable. Its input is `stdin`
    log_handler     (namespace, pod, query) -> (status, chunks). By default every container has printed a line
    before_call     (Call) -> None, run before each call: raise to inject a fault, or act to interleave
    client          for the test's own reads and writes, which are not recorded
    """

    def __init__(self, server):
        self._server = self._connection = server if hasattr(server, "send") else Rereading(server)
        self.client = Client(self._server)
        self.calls, self.writes, self.cloudevents, self.invocations = [], [], [], []
        self.turns = []
        self.now = None
        self.exec_handler = None
        self.log_handler = lambda *_: (200, [b"2030-01-01T00:00:00.000000000Z output\n"])
        self.before_call = None

    def clock(self):
        return self.now or getattr(self._server, "now", None) or datetime.now(UTC)

    # The functions' transport and outbox.

    def send(self, method, url, body, headers):
        call = Call(method, urlsplit(url).path, json.loads(body) if body else None)
        if self.before_call:
            hook, self.before_call = self.before_call, None  # the hook may run functions itself
            try:
                hook(call)
            finally:
                self.before_call = self.before_call or hook
        self.calls.append(call)
        if method != "GET":
            self.writes.append(call)
        return self._server.send(method, url, body, headers)

    def exec(self, url, limit, stdin=b""):
        parts = urlsplit(url)
        query, path = parse_qs(parts.query), parts.path.split("/")
        if self.exec_handler is None:
            raise Unreachable("no kubelet")
        self.stdin = stdin
        answer = self.exec_handler(path[4], path[6], query["container"][0], query["command"])
        if len(answer) > limit:
            raise Unreachable(f"the answer is over its limit of {limit} bytes")
        return answer

    def chunks(self, url, silence):
        parts = urlsplit(url)
        path = parts.path.split("/")
        self.calls.append(Call("GET", parts.path, None))
        status, chunks = self.log_handler(path[4], path[6], dict(parse_qsl(parts.query)))
        return status, iter(chunks)

    def post(self, attributes, data):
        (self.turns if attributes["type"] == TURN else self.cloudevents).append(
            Posted(dict(attributes), data)
        )

    # Running them.

    def instance(self, name):
        return Instance(function(name), Executor(Client(self), self), self.clock, self.invocations.append)

    def run(self, name, job, timer=""):
        """One invocation. Gives its writes by name, such as `Create Pod/x`. A passing fault is raised."""
        before = len(self.invocations)
        self.instance(name).handle(Hint(ref_of(job), timer=timer))
        return [write for each in self.invocations[before:] for write in each.writes]

    def settle(self, *jobs, only=NAMES, collect_garbage=True):
        """Run the functions in turn until none changes anything. Gives the first job as it is then."""
        turns = [partial(self.run, name, job) for job in jobs for name in only]
        if collect_garbage:
            turns.append(lambda: ["Collect"] * self.collect_garbage(ref_of(jobs[0]).namespace))
        idle, done = 0, []
        is_alone = isinstance(self._connection, Rereading) and not self.before_call
        with self._connection.as_only_writer() if is_alone else nullcontext():
            for turn in turns * 20:
                changes = [write for write in turn() if not write.startswith(("Exec", "Wake", "Event"))]
                idle, done = 0 if changes else idle + 1, changes or done
                if idle == len(turns):
                    break
            else:
                raise AssertionError(f"the functions keep writing: {done}")
        return self.get(jobs[0])

    def sweep(self):
        """Run the sweep, and then every function for each object that it woke. Gives those objects."""
        before = len(self.cloudevents)
        self.instance("reconcile").handle(Sweep())
        woken = [
            Ref(apis.KNOWN[data["apiVersion"], data["kind"]], data["namespace"], data["name"])
            for _, data in self.cloudevents[before:]
        ]
        for ref in woken:
            for name in NAMES:
                self.run(name, ref)
        return woken

    def collect_garbage(self, namespace):
        """Play the garbage collector for work that is being deleted in the foreground."""
        found = [obj for api in work.APIS for obj in self.client.list(api, namespace)]
        changed = False
        for owner in found:
            finalizers = objects.dig(owner, "metadata", "finalizers", default=[])
            if not objects.is_terminating(owner) or "foregroundDeletion" not in finalizers:
                continue
            owned = [obj for obj in found if objects.is_controlled_by(obj, owner)]
            for obj in owned:
                if not objects.is_terminating(obj):
                    self.client.delete(apis.ref_of(obj), propagation="Foreground")
                    changed = True
            if not owned:
                rest = [name for name in finalizers if name != "foregroundDeletion"]
                try:
                    self.patch(owner, {"metadata": {"finalizers": rest}})
                except (Conflict, Refused):
                    continue
                changed = True
        return changed

    # For the test's own part.

    def create(self, obj, namespace=None):
        placed = {"namespace": namespace} if namespace else {}
        return self.client.create(obj | {"metadata": obj["metadata"] | placed})

    def get(self, subject):
        return self.client.get(ref_of(subject))

    def patch(self, subject, patch):
        return self.client.patch(ref_of(subject), patch)

    def set_status(self, subject, status):
        """Merge into the status, as a kubelet or another controller would."""
        return self.client.patch(ref_of(subject), {"status": status}, "status")

    def annotate(self, subject, key, value):
        return self.patch(subject, {"metadata": {"annotations": {key: value}}})

    def view(self, job):
        return runs.view_of(Snapshot(self.client, self.clock()), ref_of(job))

    def explain(self, job):
        return situation.explain(self.view(job))

    def ledger(self, job):
        return Ledger.of(self.get(job))

    def timers(self, job):
        ref = ref_of(job)
        found = self.client.list(apis.PING_SOURCE, ref.namespace)
        return [timer for timer in found if objects.annotations(timer).get("ebb.dev/job") == ref.name]

    def events(self, job):
        """The job's Kubernetes Events, oldest first."""
        ref = ref_of(job)
        events = self.client.list(apis.EVENT, ref.namespace)
        mine = [event for event in events if event["involvedObject"]["name"] == ref.name]
        return sorted(mine, key=lambda event: int(objects.version(event)))

    def announced(self):
        return [
            attributes["type"] for attributes, _ in self.cloudevents if attributes["type"] != "dev.ebb.wake"
        ]
