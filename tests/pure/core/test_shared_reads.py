"""Passes that overlap share reads, and none gets an answer that is older than its job."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from ebb.core.errors import TransientError
from ebb.runtime.hint import about
from ebb.runtime.shared_reads import SharedReads
from tests.support import mpi
from tests.support.jobs import evaluation, pod_of


def test_a_pass_takes_only_a_read_that_began_after_it_did():
    reads = SharedReads()
    first, second = reads.from_now(), reads.from_now()
    assert first("settings", lambda _: "old") == second("settings", lambda _: "unused") == "old"
    assert reads.from_now()("settings", lambda _: "new") == "new"
    assert second("queue", lambda _: None) is first("queue", lambda _: "unused") is None


def test_nothing_is_kept_once_the_passes_that_used_it_have_ended():
    reads = SharedReads()
    slow = reads.from_now()
    reads.from_now()("settings", lambda _: "another's")
    assert slow("settings", lambda _: "own") == "own"


def test_a_read_that_fails_fails_only_the_pass_that_made_it():
    reads, began, ends = SharedReads(), Event(), Event()
    first, second = reads.from_now(), reads.from_now()

    def fail(_):
        began.set()
        ends.wait()
        raise TransientError("away")

    with ThreadPoolExecutor() as pool:
        failed = pool.submit(first, "settings", fail)
        began.wait()
        waiting = pool.submit(second, "settings", lambda _: "own")
        ends.set()
    assert isinstance(failed.exception(), TransientError) and waiting.result() == "own"


@pytest.mark.parametrize(("overlap", "image", "reads"), [("/pods/a", "old", 1), ("/lmevaljobs/a", "new", 2)])
def test_a_job_gets_another_jobs_settings_only_if_they_were_read_after_it(
    server, monkeypatch, overlap, image, reads
):
    stage = mpi.Stage(server)
    stage.configure(lmes_pod_image="old")
    reconcile, (a, b) = stage.instance("reconcile"), (stage.add(evaluation(name)) for name in "ab")
    reconcile.handle(about(stage.add(evaluation("first"))))  # it makes the driver, or one would conflict
    send, b_has_read, a_has_ended = server.send, Event(), Event()

    def overlapping(method, url, body, headers):
        if url.endswith(overlap) and not b_has_read.is_set():
            pool.submit(reconcile.handle, about(b))
            b_has_read.wait()
            stage.configure(lmes_pod_image="new")
        elif "/pods?" in url and method == "POST" and not b_has_read.is_set():
            b_has_read.set()
            a_has_ended.wait()
        return send(method, url, body, headers)

    monkeypatch.setattr(server, "send", overlapping)
    stage.calls.clear()
    with ThreadPoolExecutor() as pool:
        try:
            reconcile.handle(about(a))
        finally:
            a_has_ended.set()
    assert pod_of(stage, a)["spec"]["containers"][0]["image"] == image
    assert sum(call.method == "GET" and call.path.endswith("/ebb-config") for call in stage.calls) == reads
