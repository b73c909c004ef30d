"""Results on their way from the real driver to where they are kept, and back."""

import base64
import itertools
import json

import pytest

from ebb import apis, marks, objects, settings
from ebb.driver import layout
from ebb.errors import EbbError
from ebb.results import config, records
from tests.support import lmeval
from tests.support.lmeval_stage import Stage
from tests.support.memory import MemoryServer

MIB = 2**20
WRITER = """
import pathlib, sys
head = '{"results": {"quiz": {"acc,none": 1}}, "padding": "'
folder = pathlib.Path(sys.argv[sys.argv.index("--output_path") + 1])
(folder / "results.json").write_text(head + %r * (%d - len(head) - 2) + '"}')
"""


@pytest.fixture
def stage():
    return Stage(MemoryServer())


def attach(stage, driver, **spec):
    """Have the job's pod run this driver, which has its outcome."""
    driver.outcome()
    stage.submit(logSamples=True, **spec)
    driver.pod_uid = objects.uid(stage.pod)
    stage.connect(lambda *call: b"" if "--shutdown" in call[-1] else driver.exec(*call))
    stage.plane.set_status(stage.pod, stage.running(ready=False))


def collect(stage, driver):
    attach(stage, driver)
    status = stage.settle()
    assert status["reason"] == "Succeeded"
    return status


def assert_whole(run, driver):
    kept = {file.name: b"".join(run.content(file)) for file in run.samples()}
    assert kept == {str(p.relative_to(driver.output)): p.read_bytes() for p in driver.written("samples_*")}
    assert b"".join(run.raw()) == driver.written("results_*")[0].read_bytes()


def parts(stage):
    found = stage.client.list(apis.CONFIG_MAP, stage.namespace)
    return [made for made in found if "-part" in objects.name(made)]


@pytest.mark.parametrize(
    ("letter", "size", "whole"),
    [("x", layout.STATUS_CAP, True), ("x", layout.STATUS_CAP + 1, False), ("<", layout.STATUS_CAP, False)],
    ids=["at-the-cap", "over-the-cap", "sixfold-when-stored"],
)
def test_a_real_api_server_takes_what_status_is_given(kubeconfig, namespace, driver, letter, size, whole):
    stage = Stage(kubeconfig, namespace)
    status = collect(stage, driver.start(program=WRITER % (letter, size)))
    written = driver.written("results.json")[0].read_bytes()
    assert len(written) == size and (status["results"].encode() == written) == whole
    assert json.loads(status["results"])["results"] == {"quiz": {"acc,none": 1}}
    assert b"".join(stage.run().raw()) == written


def test_twenty_mebibytes_and_the_samples_fit_into_owned_config_maps(stage, driver):
    status = collect(stage, driver.start(size=20 * MIB, samples=MIB))
    assert json.loads(status["results"])["ebb_summary"]["size"] > 19.9 * MIB
    assert "ebb results --raw" in status["message"] and stage.was_shut_down
    assert all(objects.is_controlled_by(part, stage.job) for part in parts(stage))
    stage.kubelet(lmeval.ended())
    stage.edit(limit="1")
    assert_whole(stage.run(1), driver)


def test_a_damaged_or_missing_part_is_an_error_and_never_a_result(stage, driver):
    collect(stage, driver.start(size=2 * MIB, noisy=1))
    first, second = parts(stage)
    stage.plane.patch(second, {"binaryData": first["binaryData"]})
    with pytest.raises(EbbError, match=r"damaged|checksum"):
        b"".join(stage.run().raw())
    stage.client.delete(apis.ref_of(second))
    with pytest.raises(EbbError, match=r"part1.* is gone"):
        b"".join(stage.run().raw())


def test_results_outlast_an_hour_without_functions_and_a_crash_before_any_write(driver):
    """From the program's end, through a new run's start."""
    driver.start(size=MIB * 3 // 2, samples=999, noisy=1)
    answers = {}

    class Crash(BaseException):
        pass

    class Remembering:
        outcome = staticmethod(lambda: None)

        def exec(self, *call):
            if (question := tuple(call[-1])) not in answers:
                driver.pod_uid = self.pod_uid
                answers[question] = driver.exec(*call)
            return answers[question]

    def play(fatal):
        stage, writes = Stage(MemoryServer()), itertools.count()
        attach(stage, Remembering())

        def crash(call):
            if call.method != "GET" and next(writes) == fatal:
                raise Crash

        def survive(step):
            try:
                step()
            except Crash:
                assert not stage.was_shut_down or b"".join(stage.run(1).raw())
                stage.later(hours=1)

        stage.plane.before_call = crash
        survive(lambda: stage.later(hours=1))
        survive(lambda: stage.kubelet(lmeval.ended()))
        survive(lambda: stage.annotate(marks.RERUN, "again"))
        assert_whole(stage.run(1), driver)
        assert stage.job["status"]["state"] == "Scheduled" and stage.pods_made == 2
        return next(writes)

    driver.outcome()
    count = play(None)
    assert count > 12
    for fatal in range(count):
        play(fatal)


# What does not fit.


@pytest.fixture
def held(stage, driver):
    stage.configure({"results-configmap-limit": "64Ki", "results-hold-time": "2h"})
    collect(stage, driver.start("--bundle-limit", 64 * 1024, samples=200_000, noisy=1))
    return stage


def test_the_pod_keeps_what_does_not_fit_for_the_stated_time(held, driver):
    message = held.job["status"]["message"]
    assert "samples_quiz" in message and "did not fit" in message and "until 2030-01-01T02:00:00Z" in message
    assert held.events("Warning") == ["ResultsNotStored"] and held.plane.timers(held.ref)
    held.later(minutes=119)
    assert not held.was_shut_down
    assert_whole(held.run(), driver)
    held.later(minutes=2)
    assert held.was_shut_down
    held.kubelet(lmeval.ended())
    assert not held.plane.timers(held.ref)
    with pytest.raises(EbbError, match="holds no copy"):
        assert_whole(held.run(), driver)


@pytest.mark.parametrize("release", ["time", "deletion"])
def test_a_new_run_does_not_destroy_the_only_copy(held, driver, release):
    assert held.edit(limit="1")["state"] == "Complete"
    assert "ResultsHeld" in held.events("Warning")
    assert_whole(held.run(), driver)
    if release == "deletion":
        held.client.delete(held.pod_ref)
    assert held.later(hours=3 if release == "time" else 0)["state"] == "Scheduled"
    assert b"".join(held.run(1).raw()) == driver.written("results_*")[0].read_bytes()


def test_a_quota_on_config_maps_loses_nothing(stage, driver, monkeypatch):
    attach(stage, driver.start(samples=999))
    send = stage.plane.send

    def full(method, url, *rest):
        refused = method != "GET" and "/configmaps" in url
        return (403, b'{"message": "exceeded quota"}') if refused else send(method, url, *rest)

    monkeypatch.setattr(stage.plane, "send", full)
    status = stage.settle()
    assert status["reason"] == "Succeeded" and "exceeded quota" in status["message"]
    assert not stage.was_shut_down
    assert_whole(stage.run(), driver)


def test_no_pod_is_held_for_files_that_a_claim_has(stage, driver):
    attach(stage, driver.start("--bundle-limit", 1, samples=999), outputs={"pvcManaged": {"size": "1Gi"}})
    assert "claim eval-pvc has a copy" in stage.settle()["message"]
    assert stage.was_shut_down and not records.held_until(stage.job)


# The object store.


def use_store(stage, s3, secret_key):
    bucket = s3.new_bucket()
    stage.configure({"results-store": f"s3://{bucket}/results/"})
    options = {"endpoint": s3.endpoint, "access_key_id": s3.access_key, "secret_access_key": secret_key}
    data = {key: base64.b64encode(value.encode()).decode() for key, value in options.items()}
    stage.plane.create(apis.SECRET.new(config.STORE_SECRET.name, data=data), settings.NAMESPACE)
    return s3.store(bucket)


def test_with_an_object_store_the_files_go_there(stage, driver, s3):
    store = use_store(stage, s3, s3.secret_key)
    collect(stage, driver.start("--bundle-limit", 1, size=20 * MIB, samples=999))
    keys = [entry["path"] for entry in store.list().collect()]
    assert len(keys) == 3 and all(key.startswith("results/team/eval/") for key in keys)
    assert stage.was_shut_down and not parts(stage)
    assert_whole(stage.run(), driver)


def test_a_store_that_refuses_is_named_and_config_maps_take_its_place(stage, driver, s3):
    use_store(stage, s3, "not-the-s3cr3t")
    message = collect(stage, driver.start(samples=999))["message"]
    assert "SignatureDoesNotMatch" in message and "s3cr3t" not in message
    assert stage.was_shut_down
    assert_whole(stage.run(), driver)
