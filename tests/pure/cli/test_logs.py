"""`ebb logs` against a kubelet whose container restarts, or that fails, between any two requests."""

from types import SimpleNamespace

import pytest

from ebb.client import logs
from ebb.client.jobs import Job
from ebb.client.runs import Run
from ebb.core import apis
from ebb.core.errors import Denied, EbbError, Refused, Unreachable
from ebb.core.ledger import Ledger
from ebb.core.states import Phase
from ebb.kinds.shared import masking

TRIES = [["first try", "exit 1"], ["second try", "done"]]
REQUESTS = 16  # after which the job has ended


class Kubelet:
    def __init__(self, restart_at, fail_at=None, error=None):
        self.restart_at, self.fail_at, self.error, self.requests = restart_at, fail_at, error, 0

    def pod(self):
        """Its status lags the kubelet."""
        count = int(self.requests >= self.restart_at + 3)
        state = "terminated" if self.has_ended() else "running"
        pod = apis.POD.new(
            "pod",
            status={"containerStatuses": [{"name": "main", "restartCount": count, "state": {state: {}}}]},
        )
        pod["metadata"] |= {"uid": "1", "namespace": "default", "creationTimestamp": ""}
        return pod

    def has_ended(self):
        return self.requests >= REQUESTS

    def get(self, ref):
        return JOB

    def stream(self, path, query):
        self.requests += 1
        if self.requests == self.fail_at:
            raise self.error
        number = (self.requests > self.restart_at) - ("previous" in query)
        if number < 0:
            raise Refused(400, "previous terminated container not found")
        lines = [f"2026-01-01T00:00:00.{number}{i}Z {line}".encode() for i, line in enumerate(TRIES[number])]
        return iter(lines[-query.get("tailLines", 0) :])


JOB = {"apiVersion": "kubeflow.org/v2beta1", "kind": "MPIJob", "metadata": {"name": "job", "uid": "0"}}


@pytest.fixture
def read(monkeypatch):
    def read(kubelet, secrets=(), **options):
        monkeypatch.setattr(masking, "masker", lambda *_: masking.Masker(list(secrets)))
        monkeypatch.setattr(logs, "_POLL_INTERVAL", 0)
        monkeypatch.setattr(Job, "view", lambda *_: SimpleNamespace(pods=[kubelet.pod()], ledger=Ledger()))
        phase = property(lambda _: Phase.SUCCEEDED if kubelet.has_ended() else Phase.RUNNING)
        monkeypatch.setattr(Job, "phase", phase)
        lines = []
        cluster = SimpleNamespace(client=kubelet)
        monkeypatch.setattr(Run, "stored", lambda _: SimpleNamespace(logs=list))
        logs.Reader(Run(cluster, Job(JOB), 1), lambda _, line: lines.append(line)).read(**options)
        return lines

    return read


@pytest.mark.parametrize("restart_at", range(8))
def test_following_prints_each_line_once_and_in_order(read, restart_at):
    for fail_at in (None, *range(1, 9)):
        kubelet = Kubelet(restart_at, fail_at, Unreachable("no answer"))
        assert read(kubelet, follow=True) == TRIES[0] + TRIES[1]


@pytest.mark.parametrize(("tail", "first"), [(0, []), (1, ["exit 1"])])
def test_a_tail_cuts_only_what_was_there_at_the_start(read, tail, first):
    assert read(Kubelet(restart_at=4), follow=True, tail=tail) == first + TRIES[1]


def test_live_lines_are_masked(read):
    assert read(Kubelet(0), secrets=["second"]) == [*TRIES[0], "*** try", "done"]


def test_a_run_that_never_was_is_told_from_one_without_output(monkeypatch):
    monkeypatch.setattr(Job, "view", lambda *_: SimpleNamespace(pods=[]))
    monkeypatch.setattr(Run, "stored", lambda _: SimpleNamespace(logs=list))
    cluster = SimpleNamespace(client=None, command=lambda *_: "ebb history")
    with pytest.raises(EbbError, match="run 3 of mpijob/job left no logs; the latest run is 1"):
        logs.Reader(Run(cluster, Job(JOB), 3), print).read()


def test_a_refusal_ends_following_at_once_and_is_named(read):
    kubelet = Kubelet(4, 1, Denied("may not get pods/log"))
    with pytest.raises(EbbError, match=r"pod/main is incomplete: .*pods/log"):
        read(kubelet, follow=True)
    assert kubelet.requests == 1
