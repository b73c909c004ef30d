"""Logs are saved before their pods go, and `ebb logs` gives them back."""

import base64
import random
import threading
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest

from ebb.client import runs
from ebb.client.logs import Reader
from ebb.core import apis, objects, well_known, work
from ebb.core.errors import TransientError
from ebb.kube.client import Client
from ebb.records import bundles, history, logs
from ebb.records.logs import CUT, Log
from ebb.transfers import storage
from functions.shutdown import capture, saving
from tests.faults.scenarios import SHAPES
from tests.support import mpi, trainjob, trainjob_stage
from tests.support.memory import MemoryServer
from tests.support.one_pod import Cluster, disrupted, ended
from tests.support.plane import Plane

RUNNING = {"running": {}}
TOKEN = "not-a-real-token-4242"


def stamped(lines):
    return "".join(f"2030-01-01T00:00:00.{n:09}Z {line}\n" for n, line in enumerate(lines))


class Kubelet:
    """It serves `lines`. Unless it is `slow`, it has removed a container as soon as the pod is deleted."""

    def __init__(self, plane, *lines, slow=False):
        self.plane, self.lines, self.slow, self.queries = plane, list(lines), slow, []
        plane.log_handler = self

    def __call__(self, namespace, name, query):
        self.queries.append(query)
        pod = self.plane.client.get(apis.Ref(apis.POD, namespace, name))
        if "previous" in query or (objects.is_terminating(pod) and not self.slow):
            return 200, [b"unable to retrieve container logs for containerd://0"]
        lines = stamped([*self.lines, *["last words"] * (query.get("follow") == "true")]).splitlines(
            keepends=True
        )
        data = "".join(lines[-int(query.get("tailLines", 0)) :]).encode()
        data = data[: int(query.get("limitBytes", len(data)))]
        return 200, (data[at : at + 2**15] for at in range(0, len(data), 2**15))


def printed(plane, word, namespace="team", **choice):
    """By container: what `ebb logs` prints."""
    plane.warned, found = [], {}
    user = SimpleNamespace(client=Client(plane), namespace=namespace, warn=plane.warned.append)
    Reader(runs.find(user, word), lambda log, line: found.setdefault(log, []).append(line), **choice).read()
    return found


def said(plane, job, reason):
    return [event["message"] for event in plane.events(job) if event["reason"] == reason]


def finish_deleting(cluster):
    while cluster.settle(cluster.job) and cluster.pod:
        cluster.world.steps()[0]()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("request_", [well_known.PAUSE, well_known.CANCEL])
def test_every_kind_is_read_before_its_stop(shape, request_):
    cluster = Cluster(shape)
    Kubelet(cluster, "up")
    cluster.play("Running", RUNNING)
    cluster.let_controllers_follow()
    name = objects.name(cluster.pod)
    cluster.annotate(cluster.job, request_, "true")
    finish_deleting(cluster)
    assert {tuple(lines) for log, lines in printed(cluster, "job").items() if log.pod == name} == {("up",)}
    assert not said(cluster, cluster.job, "LogsNotSaved") and not cluster.warned


def test_attempts_and_runs_are_kept_apart_with_what_was_printed_on_sigterm():
    cluster = Cluster("trainjob-native")
    kubelet = Kubelet(cluster, slow=True)
    for line in ("one", "two"):
        kubelet.lines = [line]
        cluster.play("Running", RUNNING)
        cluster.annotate(cluster.job, well_known.PAUSE, "true")
        cluster.settle(cluster.job)
        kubelet.slow = False
        finish_deleting(cluster)
        cluster.annotate(cluster.job, well_known.PAUSE, None)
        cluster.make_pod()

    def of_node(word, **choice):
        found = printed(cluster, word, container="node", **choice)
        return [(log.attempt, lines) for log, lines in found.items()]

    assert of_node("job") == [(1, ["one", "last words"]), (2, ["two"])]
    cluster.settle(cluster.annotate(cluster.job, well_known.CANCEL, "true"))
    finish_deleting(cluster)
    cluster.annotate(cluster.job, well_known.RERUN, "1")
    cluster.make_pod()
    kubelet.lines = ["three"]
    cluster.play("Running", RUNNING)
    assert (of_node("job"), of_node("job@1", attempt=2)) == ([(1, ["three"])], [(2, ["two"])])
    assert (
        len(bundles.saved(cluster.get(cluster.job), 1, history.LOGS, cluster.view(cluster.job).snapshot)) == 1
    )


def test_a_crash_saves_the_pod_before_its_job_deletes_it_and_only_once():
    cluster = Cluster("trainjob-jobset")
    kubelet = Kubelet(cluster, "no such dataset")
    cluster.play("Running", RUNNING)
    cluster.settle(cluster.job)
    assert not kubelet.queries
    cluster.play("Running", ended(2))
    cluster.settle(cluster.job)
    assert [query["container"] for query in kubelet.queries].count("node") == 1
    cluster.client.delete(apis.ref_of(cluster.pod))
    assert list(printed(cluster, "job", container="node").values()) == [["no such dataset"]]


def gang(without=(apis.JOBSET,), job=(), **jobset):
    """Two ranks of which the first to fail ends the job."""
    stage = trainjob_stage.Stage(Plane(MemoryServer(without=without)))
    node = trainjob.step(pod={"restartPolicy": "Never"}, job={"backoffLimit": 0, **dict(job)})
    stage.start(trainjob.runtime(node, **jobset), trainer={"numNodes": 2})
    return stage


def start_ranks(stage):
    (job,) = stage.work
    for rank, (phase, state) in enumerate([("Running", RUNNING), ("Failed", ended(1))]):
        pod = apis.POD.new("") | objects.without_nulls(job["spec"]["template"])
        pod["metadata"] |= {"name": f"rank-{rank}", "ownerReferences": [objects.owner_reference(job)]}
        status = {"phase": phase, "containerStatuses": [{"name": "node", "state": state}]}
        stage.plane.set_status(stage.create(pod), status)
    stage.play(settle=False, node="active")
    stage.plane.set_status(job, {"failedIndexes": "1"})


def test_a_job_deletes_the_other_ranks_only_once_they_were_read():
    stage = gang()
    start_ranks(stage)
    limits = []

    def log(*_):
        limits.append(stage.work[0]["spec"].get("backoffLimit"))
        return 200, [stamped(["up"]).encode()]

    stage.plane.log_handler = log
    stage.settle()
    assert limits == [None, None] and stage.work[0]["spec"]["backoffLimit"] == 0

    Kubelet(stage.plane)
    stage.delete(stage.get(apis.POD, "rank-0"))
    stage.plane.set_status(stage.get(apis.POD, "rank-0"), {"phase": "Failed"})
    stage.play(node="failed")
    found = printed(stage.plane, "train", stage.namespace)
    assert {log.pod: lines for log, lines in found.items()}["rank-0"] == ["up"]
    assert not stage.get(apis.POD, "rank-0") and not stage.plane.warned


def test_a_job_whose_ranks_all_failed_first_has_the_usual_reason():
    rules = [{"name": "own", "action": "FailJobSet", "onJobFailureReasons": ["BackoffLimitExceeded"]}]
    stage = gang(failurePolicy={"maxRestarts": 1, "rules": rules})
    start_ranks(stage)
    stage.play_job("train-node-0", "failed", "FailedIndexes")
    assert "failed (BackoffLimitExceeded)" in trainjob_stage.message(job := stage.settle())
    assert trainjob_stage.conditions(job) == [("Failed", "True", "FailJobSetFailurePolicyAction")]


@pytest.mark.parametrize(
    ("job", "jobset", "is_deferred"),
    [
        ({}, {}, True),
        ({"backoffLimit": 1}, {}, False),
        ({"successPolicy": {"rules": [{"succeededCount": 1}]}}, {}, False),
        ({}, {"failurePolicy": {"rules": [{"name": "own", "action": "FailJobSet"}]}}, False),
    ],
)
def test_a_jobset_waits_for_the_logs_only_if_that_changes_no_outcome(job, jobset, is_deferred):
    (made,) = gang((), job, **jobset).list(apis.JOBSET)
    template = made["spec"]["replicatedJobs"][0]["template"]
    limits = [key for key in template["spec"] if key.startswith("backoffLimit")]
    assert (work.is_deferred(template), limits) == (is_deferred, ["backoffLimit" + "PerIndex" * is_deferred])


@pytest.mark.parametrize(("seconds", "has_gap"), [(5, False), (3600, True)])
def test_a_container_that_is_gone_long_after_its_last_reading_is_named(seconds, has_gap):
    cluster = Cluster("trainjob-native")
    Kubelet(cluster, "early")
    cluster.play("Running", RUNNING, last=ended(0, "Completed"))
    cluster.settle(cluster.job)
    cluster.now = cluster.clock() + timedelta(seconds=seconds)
    cluster.client.delete(apis.ref_of(cluster.pod))
    cluster.play("Succeeded", ended(0, "Completed"))
    cluster.settle(cluster.job)
    assert list(printed(cluster, "job", container="node").values()) == [["early"]]
    assert bool(cluster.warned) == has_gap


@pytest.mark.parametrize(("saved", "expected"), [([], ["b", "c"]), (["a", "b"], ["a", "b", "c"])])
def test_the_last_lines_of_a_container_that_is_gone_come_from_its_status(saved, expected):
    cluster = Cluster("trainjob-native")
    kubelet = Kubelet(cluster, *saved, slow=True)
    cluster.play("Running", RUNNING, **disrupted("EvictionByEvictionAPI"))
    cluster.client.delete(apis.ref_of(cluster.pod))
    kubelet.slow = bool(saved)
    cluster.log_handler = lambda *call: kubelet(*call[:2], {})
    cluster.settle(cluster.job)
    Kubelet(cluster)
    cluster.play("Failed", ended(143, message="b\nc\n"))
    finish_deleting(cluster)
    assert list(printed(cluster, "job", container="node").values()) == [expected]
    assert not cluster.warned


@pytest.fixture
def stage():
    stage = mpi.in_memory()
    stage.add(apis.SECRET.new("hub", data={"token": base64.b64encode(TOKEN.encode()).decode()}))
    worker = mpi.template("worker")
    worker["spec"]["containers"].append(
        {"name": "side", "image": "i", "envFrom": [{"secretRef": {"name": "hub"}}]}
    )
    stage.job = stage.start_workers(stage.submit(mpi.mpijob(workers=1, worker=worker)))
    return stage


def suspend(stage):
    stage.settle(stage.annotate(stage.job, well_known.PAUSE, "true"))
    assert not stage.pods()
    return [line for lines in printed(stage, "pi").values() for line in lines]


@pytest.mark.parametrize("shift", [0, 7, 14])
def test_a_long_line_is_cut_in_two_requests_and_no_part_of_a_secret_is_left(stage, monkeypatch, shift):
    monkeypatch.setattr(saving, "_READ_SIZE", 2**14 + shift)
    monkeypatch.setattr(logs, "_EDGE", 1)  # a value may be longer than any margin
    kubelet = Kubelet(stage, f"first {TOKEN}", TOKEN * 50_000, "last")
    first, head, cut, tail, last = suspend(stage)
    assert (first, cut, last, len(kubelet.queries)) == ("first ***", CUT, "last", 2)
    assert set(head + tail) == {"*"}


def test_nothing_is_saved_that_cannot_be_masked(stage):
    Kubelet(stage, TOKEN)
    stage.patch(stage.find(apis.SECRET, "hub"), {"data": {"token": "bmV3IQ=="}})
    assert suspend(stage) == []
    assert "cannot be masked" in stage.warned[0] and said(stage, stage.job, "LogsNotSaved")


@pytest.mark.parametrize("is_worker_gone", [False, True])
def test_a_launcher_prints_what_its_workers_know(stage, is_worker_gone):
    stage.start(stage.job)
    Kubelet(stage, f"401 for {TOKEN}")
    stage.pod_status("pi-launcher-pod", "Failed", ended(1, message=f"401 for {TOKEN}"))
    stage.end_job("pi-launcher", "BackoffLimitExceeded", failed=1)
    if is_worker_gone:
        stage.stop("pi-worker-0")
        stage.delete(stage.find(apis.POD, "pi-worker-0"))
    assert "401 for ***" in mpi.message(stage.settle(stage.job), "Failed")
    stage.delete(stage.find(apis.POD, "pi-launcher-pod"))
    assert list(printed(stage, "pi", container="launcher").values()) == [["401 for ***"]]


def test_a_key_that_is_written_in_the_workers_template_is_masked_too():
    stage = mpi.in_memory()
    worker = mpi.template("worker", container={"env": [{"name": "WANDB_API_KEY", "value": TOKEN}]})
    stage.job = stage.start(stage.submit(mpi.mpijob(workers=1, worker=worker)))
    Kubelet(stage, TOKEN)
    assert suspend(stage) == ["***", "***"]


def test_a_secret_that_goes_after_the_run_costs_no_warning(stage):
    stage.start(stage.job)
    stage.complete(stage.job)
    stage.settle(stage.job)
    stage.end_pod("pi-worker-0")
    stage.delete(stage.find(apis.SECRET, "hub"))
    stage.wait(3600)
    stage.settle(stage.annotate(stage.job, well_known.RERUN, "1"))
    assert list(printed(stage, "pi@1", container="worker").values()) == [["output"]]
    assert not stage.warned and not said(stage, stage.job, "LogsNotSaved")


def test_less_is_read_where_masking_is_costly_and_nothing_is_saved_once_its_time_is_up(stage, monkeypatch):
    monkeypatch.setattr(capture, "_SEARCHED", 2**14)
    monkeypatch.setattr(capture, "MASKING_SECONDS", -60)
    kubelet = Kubelet(stage, TOKEN)
    assert suspend(stage) == [] and "no time left" in stage.warned[0]
    assert int(kubelet.queries[0]["limitBytes"]) <= 2**13


def test_a_stop_that_is_tried_again_does_not_wait_for_the_logs_again(stage):
    kubelet, allow = Kubelet(stage, "up"), stage.refuse("DELETE", "pods", 503, "busy")
    stage.wait(9 - int(stage.clock().timestamp()) % 10)
    with pytest.raises(TransientError):
        suspend(stage)
    allow()
    stage.wait(4)
    assert suspend(stage) == ["up"] and len(kubelet.queries) == 1


def test_a_silent_node_does_not_hold_up_a_stop(stage, monkeypatch):
    monkeypatch.setattr(capture, "SECONDS", 0.01)
    answer = threading.Event()
    stage.log_handler = lambda *_: (answer.wait(), (200, []))[1]
    try:
        assert suspend(stage) == []
    finally:
        answer.set()
    assert "pi-worker-0/worker" in said(stage, stage.job, "LogsNotSaved")[0]


def test_a_log_that_could_not_be_read_at_the_end_is_tried_again_before_a_rerun(stage):
    stage.start(stage.job)
    stage.complete(stage.job)
    stage.log_handler = lambda *_: (500, [b"no route to host"])
    stage.settle(stage.job)
    assert "no route to host" in said(stage, stage.job, "LogsNotSaved")[0]
    Kubelet(stage, "done")
    stage.wait(60)
    stage.settle(stage.annotate(stage.job, well_known.RERUN, "1"))
    assert "pi-launcher-pod" not in stage.pods()
    assert list(printed(stage, "pi@1", container="launcher").values()) == [["done"]]


@pytest.mark.parametrize("code", [403, 500])
def test_a_refusal_to_store_them_does_not_either(stage, code):
    stage.refuse("POST", "controllerrevisions", code, "no room")
    stage.settle(stage.annotate(stage.job, well_known.PAUSE, "true"))
    assert not stage.pods() and "no room" in said(stage, stage.job, "HistoryNotStored")[0]


@pytest.mark.parametrize("is_up", [True, False])
def test_an_object_store_keeps_what_the_namespace_could_not(stage, monkeypatch, is_up):
    bucket = {}

    def upload(url, _, chunks):
        if not is_up:
            raise storage.StorageError("it is away")
        bucket[url] = b"".join(chunks)

    monkeypatch.setattr(storage, "upload", upload)
    monkeypatch.setattr(storage, "download", lambda url, _: iter([bucket[url]]))
    stage.configure(results_store="s3://bucket", history_log_limit="2Ki")
    kubelet = Kubelet(stage, *map(objects.digest, range(1000)))
    lines = suspend(stage)
    assert (lines[0], lines[-1], len(kubelet.queries)) == (kubelet.lines[0], kubelet.lines[-1], 1)
    assert lines == kubelet.lines if is_up else CUT in lines


def test_readings_without_a_line_are_the_first_to_leave_the_store(monkeypatch):
    bucket, stage = {}, mpi.in_memory()
    monkeypatch.setattr(storage, "upload", lambda url, _, chunks: bucket.update({url: b"".join(chunks)}))
    monkeypatch.setattr(storage, "download", lambda url, _: iter([bucket[url]]))
    monkeypatch.setattr(saving, "_MOST_BUNDLES", 2)
    stage.configure(results_store="s3://bucket")
    stage.job, workers = stage.start_workers(stage.submit(mpi.mpijob())), ("pi-worker-0", "pi-worker-1")
    Kubelet(stage, "up")
    for pod in stage.pods().values():
        stage.patch(pod, {"spec": {"nodeName": "node"}})
    stage.settle(stage.annotate(stage.job, well_known.PAUSE, "true"))
    for name in workers:
        stage.end_pod(name, 143)
        stage.settle(stage.job)
    assert len(bucket) > 2 and list(printed(stage, "pi").values()) == [["up"], ["up"]]


def test_many_logs_fit_the_limit_with_both_ends_and_the_failed_one_gets_most():
    noise = random.Random(0)
    texts = (stamped(noise.randbytes(16).hex() for _ in range(300)) for _ in range(99))
    many = [Log(1, pod=f"{n:03}", uid=str(n), text=text) for n, text in enumerate(texts)]
    many[50] = replace(many[50], failed=True)
    data = logs.packed([*many, Log(2, uid="short", text=stamped("abc"))], 2**16)
    *cut, short = sorted(logs.unpacked(data))
    assert 2**15 < len(data) <= 2**16 and short.text == stamped("abc")
    for log, whole in zip(cut, many, strict=True):
        kept = log.lines()
        assert (kept[0], kept[-1]) == (whole.lines()[0], whole.lines()[-1])
        assert log.failed or (CUT in log.text and 4 * len(log.text) < len(cut[50].text))
    notice, *left = sorted(logs.unpacked(logs.packed(many, 1000)))
    assert "dropped" in notice.problem and many[50] in left and len(left) < 99


def test_a_later_reading_keeps_what_the_kubelet_has_forgotten():
    lines = stamped("abcd").splitlines(keepends=True)
    assert logs.spliced("".join(lines[:3]), "".join(lines[2:])) == "".join(lines)
    assert logs.spliced("".join(lines), lines[1]) == "".join(lines)
