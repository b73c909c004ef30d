"""Results on their way from the real driver to where they are kept, and back."""

import base64
import functools
import gzip
import itertools
import json
import runpy
import shutil
import subprocess
import sys

import kubernetes
import pytest

from ebb.client import outputs
from ebb.core import apis, objects, paths, settings, well_known
from ebb.core.errors import EbbError, Unreachable
from ebb.driver import items, layout
from ebb.kinds.lmevaljob import moving, validate
from ebb.records import claims, config, logs
from ebb.records.only_copy import OnlyCopy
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

    def run(namespace, pod, container, argv):
        if container == claims.CONTAINER:
            return on_claim(stage, driver, pod, argv)
        return b"" if "--shutdown" in argv else driver.exec(namespace, pod, container, argv)

    stage.connect(run)
    stage.plane.set_status(stage.pod, stage.running(ready=False))


def on_claim(stage, driver, pod, argv):
    """Run the real command, with a folder for the pod's claim."""
    (volume,) = stage.client.get(stage.pod_ref._replace(name=pod))["spec"]["volumes"]
    name = volume["persistentVolumeClaim"]["claimName"]
    folder = driver.output if name == "eval-pvc" else driver.directory / name
    command = [sys.executable, "-S", *(folder if word == layout.OUTPUT else word for word in argv[1:])]
    done = subprocess.run(command, input=stage.plane.stdin, capture_output=True, cwd=paths.PACKAGE.parent)
    if done.returncode:
        raise Unreachable(done.stderr.decode())
    return done.stdout


def provide(stage):
    """From now on, claims are bound and the pods that only mount one run."""

    def start(_, obj):
        if obj and apis.CLAIM.describes(obj):
            obj["status"] = {"phase": "Bound"}
        elif obj and apis.POD.describes(obj) and obj["spec"]["containers"][0]["name"] == claims.CONTAINER:
            obj["status"] = {"phase": "Running"}

    stage.server.watchers.append(start)
    for obj in stage.server.objects.values():
        start(None, obj)


def refuse(stage, monkeypatch, plural):
    send = stage.plane.send

    def full(method, url, *rest):
        refused = method != "GET" and f"/{plural}" in url
        return (403, b'{"message": "exceeded quota"}') if refused else send(method, url, *rest)

    monkeypatch.setattr(stage.plane, "send", full)


def names(stage, api):
    return [objects.name(obj) for obj in stage.client.list(api, stage.namespace)]


def visible(stage):
    """What the role `view` reads, as text."""
    maps = stage.client.list(apis.CONFIG_MAP, stage.namespace)
    packed = (base64.b64decode(v) for m in maps for v in m.get("binaryData", {}).values())
    unpacked = [gzip.decompress(data).decode() for data in packed if data[:2] == b"\x1f\x8b"]
    return json.dumps([stage.job, [m.get("data") for m in maps], unpacked])


def collect(stage, driver):
    attach(stage, driver)
    status = stage.settle()
    assert status["reason"] == "Succeeded"
    return status


def assert_whole(run, driver):
    with run:
        kept, raw = {file.name: b"".join(run.content(file)) for file in run.samples()}, b"".join(run.raw())
    assert kept == {str(p.relative_to(driver.output)): p.read_bytes() for p in driver.written("samples_*")}
    assert raw == driver.written("results_*")[0].read_bytes()


def parts(stage):
    found = stage.client.list(apis.SECRET, stage.namespace)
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


def test_twenty_mebibytes_and_the_samples_fit_into_secrets_without_an_owner(stage, driver):
    status = collect(stage, driver.start(size=20 * MIB, samples=MIB))
    assert json.loads(status["results"])["ebb_summary"]["size"] > 19.9 * MIB
    assert "ebb results --raw" in status["message"] and stage.was_shut_down
    assert {len(objects.owners(part)) for part in parts(stage)} == {0}
    assert parts(stage) and not names(stage, apis.CLAIM) and "resps" not in visible(stage)
    stage.kubelet(lmeval.ended())
    stage.edit(limit="1")
    assert_whole(stage.run(1), driver)


def test_a_damaged_or_missing_part_is_an_error_and_never_a_result(stage, driver):
    collect(stage, driver.start(size=2 * MIB, noisy=1))
    first, second = parts(stage)
    stage.plane.patch(second, {"data": first["data"]})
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
        survive(lambda: stage.annotate(well_known.RERUN, "again"))
        assert_whole(stage.run(1), driver)
        assert stage.job["status"]["state"] == "Scheduled" and stage.pods_made == 2
        return next(writes)

    driver.outcome()
    count = play(None)
    assert count > 12
    for fatal in range(count):
        play(fatal)


# Every score, or none.

TASKS = """
import json, pathlib, sys
tasks = [f"a_task_with_a_long_name_{n}" for n in range(%d)]
document = {
    "results": {t: {"alias": t, "acc,none": 0.123456789, "acc_stderr,none": 0.0123456789} for t in tasks},
    "n-samples": {t: {"original": 40, "effective": 5} for t in tasks},
    "configs": {t: {"description": "x" * 400, "fewshot_config": {"samples": %r}} for t in tasks},
}
folder = pathlib.Path(sys.argv[sys.argv.index("--output_path") + 1])
(folder / "results_1.json").write_text(json.dumps(document))
"""


def scores(stage):
    return outputs.latest(stage.plane.view(stage.ref), "eval")


def end_unasked(stage, driver, **spec):
    driver.outcome()
    stage.submit(**spec)
    stage.connect(lambda _, pod, __, argv: on_claim(stage, driver, pod, argv))
    return stage.kubelet(lmeval.ended(0, driver.last_words().decode()))


def test_all_scores_of_1500_tasks_are_read_without_a_secret_or_a_pod(
    kubeconfig, namespace, driver, monkeypatch
):
    stage = Stage(kubeconfig, namespace)
    summary = json.loads(collect(stage, driver.start(program=TASKS % (1500, None)))["results"])
    assert len(summary["results"]) < 1500 and parts(stage)
    for part in parts(stage):
        stage.client.delete(apis.ref_of(part))
    assert [score.part for score in scores(stage).scores] == [(5, 40)] * 1500

    monkeypatch.setattr(kubernetes.client.Configuration, "_default", None)
    connect = functools.partial(kubernetes.config.load_kube_config, str(kubeconfig))
    monkeypatch.setattr(kubernetes.config, "load_incluster_config", connect)
    subscriber = runpy.run_path(str(paths.PACKAGE.parent / "examples/subscriber/main.py"))
    finished = stage.ref.as_data() | {"uid": objects.uid(stage.job), "run": 1}
    assert len(subscriber["read_scores"](finished)) == 1500


@pytest.mark.parametrize(("tasks", "reason"), [(10, "Succeeded"), (25, "Failed"), (63, "Failed")])
def test_a_pod_that_ends_unasked_leaves_every_score_with_its_count_or_fails(stage, driver, tasks, reason):
    status = end_unasked(stage, driver.start(program=TASKS % (tasks, None)))
    assert status["reason"] == reason and "lost" in status["message"]
    made = scores(stage)
    assert [score.part for score in made.scores] == [(5, 40)] * tasks * (reason == "Succeeded")
    assert ("only a part of the scores" in made.fault) == (reason == "Failed")


def test_lost_samples_fail_the_job_which_keeps_its_scores(stage, driver):
    status = end_unasked(stage, driver.start(samples=999), logSamples=True)
    assert status["reason"] == "Failed" and "the samples are lost" in status["message"]
    assert [score.value for score in scores(stage).scores] == [0.75, 0.75]


@pytest.mark.parametrize(
    "wishes", [{"program": TASKS % (63, None)}, {"samples": 999}], ids=["scores", "samples"]
)
def test_what_an_ended_pod_left_on_its_claim_is_found_there(stage, driver, wishes):
    provide(stage)
    status = end_unasked(stage, driver.start(**wishes), outputs={"pvcManaged": {"size": "1Gi"}})
    assert status["reason"] == "Succeeded"
    stage.client.exec = stage.plane.instance("poll").executor.client.exec
    if "samples" in wishes:
        assert_whole(stage.run(), driver)
    else:
        assert len(scores(stage).scores) == 63
    assert names(stage, apis.POD) == ["eval"]


def test_examples_in_the_result_file_are_kept_from_viewers(stage, driver):
    status = collect(stage, driver.start(program=TASKS % (2, [{"question": "private"}])))
    assert "private" not in visible(stage) and len(scores(stage).scores) == 2
    assert [task["description"] for task in json.loads(status["results"])["configs"].values()] == [
        "x" * 400
    ] * 2
    assert b"".join(stage.run().raw()) == driver.written("results_*")[0].read_bytes()


def test_samples_stay_on_the_claim_that_the_job_names(stage, driver):
    provide(stage)
    attach(stage, driver.start(samples=999), outputs={"pvcManaged": {"size": "1Gi"}})
    assert "claim eval-pvc has samples_" in stage.settle()["message"]
    assert stage.was_shut_down and not parts(stage) and names(stage, apis.CLAIM) == ["eval-pvc"]
    assert_whole(stage.run(), driver)


# What does not fit.


@pytest.fixture
def too_large(stage, driver):
    stage.configure({"results-configmap-limit": "64Ki"})
    attach(stage, driver.start("--bundle-limit", 64 * 1024, samples=200_000, noisy=1))
    return stage


def warning(stage):
    return OnlyCopy.of(stage.job).warning(stage.job)


def assert_moved(stage, driver, run=1):
    assert stage.was_shut_down and names(stage, apis.POD) == ["eval"]
    (claim,) = stage.client.list(apis.CLAIM, stage.namespace)
    assert objects.is_controlled_by(claim, stage.job)
    stage.commands.clear()
    assert_whole(stage.run(run), driver)
    assert stage.commands and not any(layout.DRIVER in argv for argv in stage.commands)
    assert names(stage, apis.POD) == ["eval"]


def test_what_does_not_fit_is_moved_to_a_claim_and_then_the_pod_ends(too_large, driver):
    provide(too_large)
    assert too_large.settle()["reason"] == "Succeeded"
    assert_moved(too_large, driver)
    too_large.kubelet(lmeval.ended())
    assert not warning(too_large) and not too_large.plane.timers(too_large.ref)
    assert "ResultsNotStored" not in too_large.events()


def test_the_claim_of_a_job_with_the_longest_name_is_found_again(stage, driver):
    name = "a" * claims.longest_pod_name(stage.namespace)
    stage.ref, stage.pod_ref = stage.ref._replace(name=name), stage.pod_ref._replace(name=name)
    stage.configure({"results-configmap-limit": "1Ki"})
    attach(stage, driver.start("--bundle-limit", 1024, samples=999, noisy=1), metadata={"name": name})
    provide(stage)
    stage.settle()
    assert stage.was_shut_down
    assert_whole(stage.run(), driver)


def test_the_pod_for_a_claim_is_restricted_and_takes_no_gpu_even_if_the_jobs_is_roots(kubeconfig, namespace):
    stage = Stage(kubeconfig, namespace)
    root = {"securityContext": {"runAsUser": 0}, "resources": {"limits": {"nvidia.com/gpu": "1"}}}
    stage.submit(pod={"container": root})
    restricted = {"metadata": {"labels": {"pod-security.kubernetes.io/enforce": "restricted"}}}
    stage.client.patch(apis.Ref(apis.NAMESPACE, "", namespace), restricted)
    spec = stage.create(claims.pod("files", "files", claims.access(stage.pod, {"image": "tools"})))["spec"]
    assert "gpu" not in str(spec["containers"]) and [volume["name"] for volume in spec["volumes"]] == [
        "files"
    ]


def test_a_move_goes_on_after_a_crash_at_any_write(driver, monkeypatch):
    monkeypatch.setattr(moving, "_BATCH", 1)
    driver.start("--bundle-limit", 1, samples=999).outcome()
    ask = functools.cache(driver.client)
    monkeypatch.setattr(driver, "client", lambda *words: ask(*words[2 * (words[0] == "--pod-uid") :]))

    class Crash(BaseException):
        pass

    def play(fatal):
        stage, writes = Stage(MemoryServer()), itertools.count()
        provide(stage)
        attach(stage, driver)

        def crash(call):
            if call.method != "GET" and next(writes) == fatal:
                raise Crash

        stage.plane.before_call = crash
        try:
            stage.settle()
        except Crash:
            assert not stage.was_shut_down or not warning(stage)
            stage.settle()
        stage.plane.before_call = None
        assert stage.was_shut_down and not warning(stage) and names(stage, apis.POD) == ["eval"]
        (claim,) = names(stage, apis.CLAIM)
        copies = sorted((driver.directory / claim).rglob("samples_*"))
        assert [p.read_bytes() for p in copies] == [p.read_bytes() for p in driver.written("samples_*")]
        shutil.rmtree(driver.directory / claim)
        return next(writes)

    count = play(None)
    assert count > 8
    for fatal in range(count):
        play(fatal)


@pytest.mark.parametrize(
    ("lack", "words"),
    [("class", "no default StorageClass"), ("volume", "is not bound"), ("quota", "exceeded quota")],
)
def test_without_a_claim_the_pod_stays_and_no_timer_or_new_run_ends_it(
    too_large, driver, monkeypatch, lack, words
):
    stage = too_large
    if lack == "quota":
        refuse(stage, monkeypatch, "persistentvolumeclaims")
    if lack == "volume":
        stage.server.watchers.append(
            lambda _, obj: obj and apis.CLAIM.describes(obj) and obj["spec"].update(storageClassName="slow")
        )
    stage.settle()
    assert OnlyCopy.of(stage.job).is_moving == (lack == "volume")
    stage.later(days=400)
    assert words in warning(stage) and "ResultsNotStored" in stage.events("Warning")
    assert stage.edit(limit="1")["state"] == "Complete" and "ResultsHeld" in stage.events("Warning")
    assert not stage.was_shut_down and stage.plane.timers(stage.ref)
    assert_whole(stage.run(), driver)

    monkeypatch.undo()
    provide(stage)
    assert stage.later(minutes=5)["state"] == "Scheduled"
    assert "--limit" in stage.pod["spec"]["containers"][0]["args"] and names(stage, apis.POD) == ["eval"]
    assert_whole(stage.run(1), driver)


def test_a_copy_that_fails_its_checksum_is_made_again_later(too_large, driver):
    path = driver.written("samples_*")[0]
    good = path.read_bytes()
    path.write_bytes(good[::-1])
    provide(too_large)
    too_large.settle()
    assert "does not match its checksum" in warning(too_large) and not too_large.was_shut_down
    path.write_bytes(good)
    too_large.later(minutes=2)
    assert_moved(too_large, driver)


def test_an_only_copy_whose_pod_was_deleted_is_called_lost_and_frees_the_next_run(too_large, driver):
    too_large.settle()
    too_large.client.delete(too_large.pod_ref)
    too_large.settle()
    assert "is gone" in warning(too_large) and not names(too_large, apis.POD)
    with pytest.raises(EbbError, match="holds no copy"):
        assert_whole(too_large.run(), driver)
    assert too_large.edit(limit="1")["state"] == "Scheduled"


@pytest.mark.parametrize("plural", ["configmaps", "secrets"])
def test_a_quota_on_records_loses_nothing(stage, driver, monkeypatch, plural):
    attach(stage, driver.start(samples=999))
    provide(stage)
    refuse(stage, monkeypatch, plural)
    status = stage.settle()
    assert status["reason"] == "Succeeded" and "exceeded quota" in status["message"]
    assert stage.was_shut_down == (plural == "secrets")
    assert_whole(stage.run(), driver)


@pytest.mark.parametrize(
    ("default", "used", "words"),
    [
        ("false", "0", "no default StorageClass"),
        ("true", "2", "no persistentvolumeclaims left"),
        ("true", "1", ""),
    ],
)
def test_that_samples_could_get_no_claim_is_said_before_the_run(stage, default, used, words):
    standard = apis.STORAGE_CLASS.new("standard")
    standard["metadata"]["annotations"] = {"storageclass.kubernetes.io/is-default-class": default}
    stage.plane.create(standard)
    counts = {"hard": {"persistentvolumeclaims": "2"}, "used": {"persistentvolumeclaims": used}}
    stage.plane.set_status(stage.create(apis.RESOURCE_QUOTA.new("storage")), counts)
    assert stage.submit(logSamples=True)["state"] == "Scheduled"
    said = validate.warnings(stage.plane.view(stage.ref))
    assert [words in each for each in said] == [True] * bool(words)
    assert stage.events("Warning") == ["NoClaimForSamples"] * bool(words)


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
    hashes = dict.fromkeys(("doc_hash", "target_hash", "prompt_hash"), "0" * 64)
    row = {"doc_id": 7, "filter": "none", "metrics": ["acc"], "acc": 1, **hashes}
    (work := driver.directory / "work").mkdir(exist_ok=True)  # as the hook in lm-eval leaves it
    (work / items.NAME).write_bytes(items.pack({"quiz": [row]}))
    (work / f"{items.NAME}.model").write_text("{}")
    collect(stage, driver.start("--bundle-limit", 1, size=20 * MIB, samples=999))
    keys = [entry["path"] for entry in store.list().collect()]
    assert [(item.doc_id, item.scores) for item in stage.run().items()["quiz", "none"]] == [(7, {"acc": 1})]
    assert len(keys) == 5 and all(key.startswith("results/team/eval/") for key in keys)
    (bundle,) = stage.run().logs()
    (log,) = logs.unpacked(stage.run().unbundled(bundle))
    assert not bundle.size and log.text.endswith(" output\n")
    assert stage.was_shut_down and not parts(stage)
    assert_whole(stage.run(), driver)


def test_a_store_that_refuses_is_named_and_secrets_take_its_place(stage, driver, s3):
    use_store(stage, s3, "not-the-s3cr3t")
    message = collect(stage, driver.start(samples=999))["message"]
    assert "SignatureDoesNotMatch" in message and "s3cr3t" not in message
    assert stage.was_shut_down
    assert_whole(stage.run(), driver)
