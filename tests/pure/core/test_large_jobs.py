"""What a job of many pods costs, in calls, objects and bytes."""

import json
from datetime import timedelta

import pytest

from ebb.core import apis, compact, objects, well_known, work
from ebb.core.errors import TransientError
from ebb.kinds.shared import masking, pods, volumes
from ebb.lifecycle import batches, children
from ebb.records import credentials
from tests.support import lmeval, mpi, pytorch, trainjob
from tests.support.memory import Answer

BATCH, PASS = 3, 6
SHAPES = ("mpijob", "pytorchjob", "lmevaljob", "trainjob")
every_shape = pytest.mark.parametrize("shape", SHAPES)


@pytest.fixture
def stage(monkeypatch):
    monkeypatch.setattr(batches, "BATCH", BATCH)
    monkeypatch.setattr(batches, "PASS", PASS)
    return mpi.in_memory(without=[apis.JOBSET])


def submit(stage, shape, size, variables=0):
    """A job with `size` pieces of work."""
    env = [{"name": f"V{number}", "value": "x" * 50} for number in range(variables)]
    template = mpi.template("pytorch", container={"env": env})
    if shape == "trainjob":
        stage.add(trainjob.runtime(trainjob.step(role="", container={"env": env}, replicas=size)))
        return stage.add(trainjob.trainjob())
    if shape == "lmevaljob":
        job = lmeval.plain_job(pod={"container": {"env": env}})
        job["metadata"]["annotations"] = {well_known.SHARDS: str(size)}
        return stage.add(job)
    if shape == "mpijob":
        return stage.add(mpi.mpijob(workers=size - 1, worker=template))
    return stage.add(pytorch.pytorchjob(workers=size - 1, pod=template))


def made(stage):
    return [*stage.all(apis.POD).values(), *stage.all(apis.JOB).values()]


def follow(stage, job):
    """Runs reconcile once, and again whenever it asks for that. Gives the calls of each pass."""
    passes = []
    while not passes or any(attributes["type"] == "dev.ebb.wake" for attributes, _ in stage.cloudevents):
        stage.cloudevents.clear()
        stage.calls.clear()
        stage.run("reconcile", job)
        passes.append(list(stage.calls))
    return passes


def is_about_work(call):
    return "/pods" in call.path or "/jobs" in call.path


def values(value, seen):
    """How many distinct dicts and lists it is made of."""
    if not isinstance(value, dict | list) or id(value) in seen:
        return 0
    seen.add(id(value))
    return 1 + sum(values(item, seen) for item in (value.values() if isinstance(value, dict) else value))


@every_shape
def test_passes_are_bounded_and_each_leads_to_the_next(stage, shape):
    job = submit(stage, shape, 12)
    passes = follow(stage, job)
    writes = [[c for c in calls if c.method != "GET" and "/events" not in c.path] for calls in passes]
    assert max(map(len, writes)) <= PASS + BATCH + 3  # the ledger, the status and the timer
    assert sum(is_about_work(call) for each in writes for call in each) == 2 * 12
    assert [work.is_released(obj) for obj in made(stage)] == [True] * 12
    assert stage.reasons(job).count("StartingInBatches") == 1 and stage.ledger(job).starts == 1


def test_a_wake_that_cannot_be_posted_has_the_event_sent_again(stage):
    def post(attributes, data):
        raise TransientError("the Broker is away")

    stage.post = post
    with pytest.raises(TransientError, match="away"):
        stage.run("reconcile", submit(stage, "mpijob", 12))


@every_shape
@pytest.mark.parametrize(("written", "act"), [(1, "delete"), (9, "cancel")], ids=["creating", "releasing"])
def test_a_pass_stops_within_a_batch_of_the_jobs_end(stage, monkeypatch, shape, written, act):
    monkeypatch.setattr(batches, "PASS", 1000)
    job = submit(stage, shape, 8)

    def interfere(call):
        if len(list(filter(is_about_work, stage.writes))) == written and not acted:
            acted.append(
                stage.delete(job) if act == "delete" else stage.annotate(job, well_known.CANCEL, "true")
            )

    acted, stage.before_call = [], interfere
    assert len(follow(stage, job)) == 1
    assert written <= len(list(filter(is_about_work, stage.writes))) <= written + BATCH


@every_shape
def test_a_pass_stops_at_the_first_refusal_by_a_quota(stage, monkeypatch, shape):
    job, server = submit(stage, shape, 12), stage.overlay.server
    create = server._create

    def within_quota(ref, body):
        if work.is_work(body) and len(made(stage)) >= 4:
            raise Answer(403, f'"{ref.name}" is forbidden: exceeded quota: team, requested: pods=1')
        return create(ref, body)

    monkeypatch.setattr(server, "_create", within_quota)
    follow(stage, job)
    (again,) = follow(stage, job)
    methods = [call.method for call in again if is_about_work(call)]
    assert len(methods) - methods.count("GET") == 1 and methods.count("GET") <= BATCH + 4
    assert shape == "lmevaljob" or "exceeded quota" in json.dumps(stage.get(job)["status"])


@every_shape
def test_memory_holds_a_template_once_for_all_pods(stage, monkeypatch, shape):
    """In what is rendered, in the answers to writes, and in what is listed."""
    monkeypatch.setattr(batches, "BATCH", 25)
    size, variables = 12, 300
    job = submit(stage, shape, size, variables)
    view = stage.view(job)
    rendered = list(filter(work.is_work, children.wanted(view)))
    for child in rendered:
        stored = stage.client.create(children.stamp(view, child))
        view.snapshot.absorb(apis.ref_of(stored), stored)
    answers = [view.get(apis.api_of(obj), objects.name(obj)) for obj in rendered]
    listed = made(stage)
    for held in (rendered, answers, listed):
        assert len(held) == size and variables < values(held, set()) < 2 * variables + 30 * size


def test_pods_that_differ_keep_what_is_their_own():
    specs = [
        {"env": [{"a": 1}, {"b": 2}], "x": "y"},
        {"env": [{"a": 1}]},
        {"env": [{"a": 2}, {"b": 2}, {}], "x": []},
    ]
    given = [apis.POD.new(str(index), spec=spec) for index, spec in enumerate(specs)]
    managed = [pod | {"metadata": pod["metadata"] | {"managedFields": [{"manager": "ebb"}]}} for pod in given]
    assert list(compact.each(managed)) == given


def test_each_pod_is_hashed_once_in_a_pass_and_not_at_all_while_it_runs(stage, monkeypatch):
    monkeypatch.setattr(batches, "PASS", 1000)
    job, stamped, stamp = submit(stage, "mpijob", 12), [], children.stamp
    monkeypatch.setattr(children, "stamp", lambda view, obj: stamped.append(obj) or stamp(view, obj))
    for expected in (2 * 12, 0):  # once to make it, and once to see that it is up to date
        stamped.clear()
        stage.run("reconcile", job)
        assert sum(map(work.is_work, stamped)) == expected


def test_the_settings_of_like_workers_are_searched_for_credentials_once(stage, monkeypatch):
    worker = mpi.template("worker", container={"env": [{"name": "HF_TOKEN", "value": "hf_not-a-real-one"}]})
    job = stage.add(mpi.mpijob(workers=12, worker=worker))
    follow(stage, job)
    launcher, searched, found_in = stage.find(apis.POD, stage.spawn("pi-launcher")), [], credentials.found_in
    monkeypatch.setattr(credentials, "found_in", lambda value: searched.append(value) or found_in(value))
    assert masking.masked(stage.view(job), launcher, "got hf_not-a-real-one") == "got ***"
    assert len(searched) == 2


def test_only_the_events_of_a_few_waiting_objects_are_read(stage, monkeypatch):
    job = submit(stage, "mpijob", 12)
    follow(stage, job)
    for name, pod in stage.pods().items():
        stage.patch(pod, {"spec": {"nodeName": "node"}})
        about = {"kind": "Pod", "name": name, "uid": objects.uid(pod)}
        stage.add(apis.EVENT.new(name, involvedObject=about, reason="FailedMount", message="no such claim"))
    stage.now = stage.clock() + timedelta(minutes=6)
    view, read, send = stage.view(job), [], stage.overlay.send

    def counted(method, url, body, headers):
        code, answer = send(method, url, body, headers)
        read.extend([len(json.loads(answer)["items"])] if "/events?" in url else [])
        return code, answer

    monkeypatch.setattr(stage.overlay, "send", counted)
    trouble, _ = volumes.watch(view)
    assert trouble.message == "pod pi-worker-0 cannot mount a volume: no such claim" and read == [1] * 8
    assert pods.not_created(view, [stage.find(apis.JOB, "pi-launcher")]) is None and read[8:] == [0]
