"""A run's files reach the object store once, whoever else is at work and whatever breaks off."""

import base64
import hashlib
import time
from contextlib import contextmanager

import pytest

from ebb.core import apis, settings
from ebb.core.errors import EbbError, TransientError, Unreachable
from ebb.records import config, storing
from tests.support.lmeval_stage import Stage
from tests.support.memory import MemoryServer
from tests.support.scripted_http import STORED, scripted


@contextmanager
def finished(driver, on_put=lambda stage: 200, on_read=lambda: None):
    """A job whose driver has a result file and two of samples. `stage.puts` has the store's requests."""
    stage = Stage(MemoryServer())

    def run(namespace, pod, container, argv):
        if "--read" in argv:
            on_read()
        return b"" if "--shutdown" in argv else driver.exec(namespace, pod, container, argv)

    with scripted(lambda _: (on_put(stage), STORED, b"")) as store:
        stage.configure({"results-store": "s3://b/results"})
        data = {"endpoint": base64.b64encode(store.url.encode()).decode()}
        stage.plane.create(apis.SECRET.new(config.STORE_SECRET.name, data=data), settings.NAMESPACE)
        driver.start(samples=9).outcome()
        stage.submit(logSamples=True)
        driver.pod_uid = stage.pod["metadata"]["uid"]
        stage.connect(run)
        stage.plane.set_status(stage.pod, stage.running(ready=False))
        stage.puts = store.requests
        yield stage


def assert_sent_once(stage, driver):
    assert stage.job["status"]["reason"] == "Succeeded"
    sent = [
        hashlib.sha256(request.body).hexdigest() for request in stage.puts if "/logs-" not in request.path
    ]
    assert sent == [file["sha256"] for file in driver.status()["files"]] and len(sent) == 3


def test_a_second_invocation_waits_and_an_edit_meanwhile_repeats_no_upload(driver):
    waits = []

    def overlap(stage):
        if len(stage.puts) == 2:
            try:
                stage.plane.run("poll", stage.ref)
            except TransientError as error:
                waits.append(str(error))
            stage.plane.annotate(stage.ref, "note", "this makes the status write conflict")
        return 200

    with finished(driver, overlap) as stage:
        stage.settle()
    assert len(waits) == 1 and "another invocation" in waits[0]
    assert_sent_once(stage, driver)


@pytest.mark.parametrize(("fault", "waits"), [(Unreachable("cut"), False), (SystemExit(), True)])
def test_an_upload_that_broke_off_is_tried_again_at_once_and_one_that_died_when_its_lease_ends(
    driver, fault, waits
):
    faults = [fault]

    def fail():
        if faults:
            raise faults.pop()

    with finished(driver, on_read=fail) as stage:
        with pytest.raises(type(fault)):
            stage.plane.run("poll", stage.ref)
        if waits:
            with pytest.raises(TransientError, match="another invocation"):
                stage.plane.run("poll", stage.ref)
            stage.plane.run("reconcile", stage.ref)
            (timer,) = stage.plane.timers(stage.ref)
            stage.plane.run("poll", stage.ref, timer=timer["metadata"]["name"])
            assert "another invocation" in stage.job["status"]["message"]
        stage.later(seconds=storing.LEASE.total_seconds() * waits)
    assert_sent_once(stage, driver)


@pytest.mark.parametrize(("seconds", "words"), [(240, "403"), (-1, "took more than")])
def test_after_a_refusal_or_at_the_deadline_the_samples_are_kept_elsewhere(
    driver, monkeypatch, seconds, words
):
    def refuse(stage):
        stage.plane.annotate(stage.ref, "note", "a conflict")
        return 403

    monkeypatch.setattr(storing, "UPLOAD_SECONDS", seconds)
    with finished(driver, refuse) as stage:
        status = stage.settle()
    assert status["reason"] == "Succeeded" and words in status["message"]
    run = stage.run()
    assert [len(b"".join(run.content(file))) for file in run.files] == [
        file["size"] for file in driver.status()["files"]
    ]


def test_a_reader_does_not_wait_for_a_store_as_a_job_would(driver):
    with finished(driver) as stage:
        stage.settle()
    run, start = stage.run(), time.monotonic()
    with pytest.raises(EbbError, match="cannot read s3://b/results/"):
        b"".join(run.content(run.files[1]))
    assert time.monotonic() - start < 20
