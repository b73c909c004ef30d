import itertools

import pytest

from ebb.core import apis, objects, well_known, work
from ebb.core.errors import TransientError
from ebb.core.ledger import Ledger, is_settled
from ebb.core.states import Phase
from ebb.runtime import hint, sweep
from tests.support import lmeval
from tests.support.jobs import driver_says, evaluation, finish, pod_of, start_pod
from tests.support.memory import Answer
from tests.support.plane import NAMES


@pytest.fixture
def job(plane):
    return plane.create(evaluation(), "team")


def broker_away(attributes, data):
    if attributes["type"] != hint.TURN:
        raise TransientError("the Broker is away")


def refuse(server, monkeypatch, api, code, message):
    create = server._create

    def guarded(ref, body):
        if ref.api == api:
            raise Answer(code, message)
        return create(ref, body)

    monkeypatch.setattr(server, "_create", guarded)


def test_work_is_created_inert_then_recorded_then_released(plane, server, job):
    seen = []
    server.watchers.append(lambda _, obj: seen.append(obj))
    plane.run("reconcile", job)
    made, recorded, released = (obj for obj in seen[:5] if obj["kind"] in ("Pod", "LMEvalJob"))
    assert work.is_inert(made)
    assert Ledger.of(recorded).work == {"Pod/job": objects.uid(made)}
    assert work.is_released(released)


@pytest.mark.parametrize("name", ["admit", "poll", "shutdown"])
def test_only_reconcile_starts_work(plane, job, name):
    assert plane.run(name, job) == []


def test_a_whole_run_keeps_to_its_budget_of_writes(plane, job):
    plane.settle(job)
    start_pod(plane, job)
    driver_says(plane)
    plane.settle(job)
    finish(plane, job)
    paths = [call.path.rpartition("/lmevaljobs/")[2] for call in plane.writes if "/lmevaljobs/" in call.path]
    assert (paths.count("job/status"), paths.count("job")) == (3, 2)


def test_the_functions_in_any_order_write_nothing_to_a_settled_job(plane, job):
    assert is_settled(finish(plane, job))
    plane.writes.clear()
    for order in itertools.permutations(NAMES):
        for name in order:
            plane.run(name, job)
    assert plane.writes == []
    assert plane.sweep() == []


def test_recorded_work_that_is_gone_is_not_made_again(plane, job):
    plane.settle(job)
    plane.client.delete(apis.ref_of(pod_of(plane, job)))
    status = plane.settle(job)["status"]
    assert (status["state"], status["reason"]) == ("Complete", "Failed")
    assert "pod job was deleted" in status["message"]
    assert pod_of(plane, job) is None


def test_a_wiped_ledger_does_not_restart_the_work(plane, job):
    plane.settle(job)
    first = pod_of(plane, job)
    plane.patch(job, {"metadata": {"annotations": None}})
    plane.settle(job)
    assert plane.ledger(job).work == {"Pod/job": objects.uid(first)}


def test_a_copy_of_a_finished_job_runs_afresh(plane, job):
    copy = plane.create(evaluation("copy", objects.annotations(finish(plane, job))), "team")
    assert plane.settle(copy)["status"]["state"] == "Scheduled"


def test_a_new_default_in_the_crd_is_no_edit(plane, server, job):
    done = finish(plane, job)
    server.store(apis.ref_of(job), done | {"spec": done["spec"] | {"batchSize": "1"}})
    assert plane.settle(job)["status"] == done["status"]


def test_suspending_a_finished_job_is_no_edit(plane, job):
    done = finish(plane, job)
    plane.patch(job, {"spec": {"suspend": True, "allowOnline": False}})
    after = plane.settle(job)
    assert after["status"] == done["status"]
    assert is_settled(after)


def test_a_rerun_that_is_asked_of_a_running_job_does_not_strike_later(plane, job):
    plane.settle(job)
    plane.annotate(job, well_known.RERUN, "early")
    assert Ledger.of(finish(plane, job)).run == 1


def test_a_namesake_of_another_owner_is_named_and_left_alone(plane):
    foreign = plane.create(apis.POD.new("job", spec={"containers": []}), "team")
    job = plane.create(evaluation(), "team")
    assert "Pod/job exists already" in plane.settle(job)["status"]["message"]
    assert plane.get(foreign) == foreign
    assert len(plane.timers(job)) == 1
    plane.client.delete(apis.ref_of(foreign))
    assert plane.settle(job)["status"]["state"] == "Scheduled"
    assert plane.timers(job) == []


@pytest.mark.parametrize(
    ("code", "message", "phase"),
    [
        (422, "spec.containers[0].resources: Invalid value", Phase.FAILED),
        (403, "exceeded quota: small", Phase.WAITING),
        (403, "violates PodSecurity", Phase.WAITING),
        (500, 'failed calling webhook "mutate.example.com"', Phase.WAITING),
    ],
)
def test_a_refused_child_is_told_in_the_servers_words(plane, server, job, monkeypatch, code, message, phase):
    refuse(server, monkeypatch, apis.POD, code, message)
    stored = plane.view(job).kind.stored(plane.settle(job))
    assert (stored.phase, message in stored.message) == (phase, True)
    assert any(message in event["message"] for event in plane.events(job))
    assert bool(plane.timers(job)) is (phase is Phase.WAITING)


def test_a_fault_in_a_kind_is_told_on_the_job_without_its_text(plane, job, monkeypatch):
    def broken(*_):
        raise KeyError("hunter2")

    monkeypatch.setitem(vars(plane.view(job).kind), "children", broken)
    with pytest.raises(KeyError):
        plane.run("reconcile", job)
    (event,) = plane.events(job)
    assert event["reason"] == "InternalError"
    assert "hunter2" not in f"{event} {plane.invocations}"


@pytest.mark.parametrize("data", [{"kinds": "mpijob,TrainJob"}, {"namespaces": "other"}])
def test_a_job_that_ebb_does_not_serve_is_left_alone(plane, job, data):
    plane.create(apis.CONFIG_MAP.new("ebb-config", data=data), "ebb-system")
    plane.settle(job)
    assert plane.writes == []
    assert plane.sweep() == []


def test_each_change_of_state_is_announced_once(plane):
    job = plane.create(evaluation(suspend=True), "team")
    plane.settle(job)
    plane.patch(job, {"spec": {"suspend": False}})
    finish(plane, job)
    assert plane.announced() == ["dev.ebb.job.suspended", "dev.ebb.job.started", "dev.ebb.job.succeeded"]
    attributes, data = plane.cloudevents[-1]
    assert attributes["id"] == f"{objects.uid(job)}-1-succeeded"
    assert data == apis.ref_of(job).as_data() | {
        "uid": objects.uid(job),
        "run": 1,
        "attempt": 1,
        "outdated": False,
        "state": "Succeeded",
        "reason": "Succeeded",
        "message": "job completed",
    }


def test_the_sweep_repeats_a_final_event_that_the_broker_did_not_take(plane, job, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(plane, "post", broker_away)
        with pytest.raises(TransientError):
            finish(plane, job)
    assert plane.get(job)["status"]["reason"] == "Succeeded"
    assert plane.sweep() == [apis.ref_of(job)]
    assert plane.announced() == ["dev.ebb.job.succeeded"]
    assert plane.sweep() == []


def test_a_slow_broker_does_not_make_the_sweep_start_again(plane, job, monkeypatch):
    post, tries = plane.post, itertools.count(1)

    def slow(attributes, data):
        if next(tries) % 3:
            raise TransientError("timed out")
        post(attributes, data)

    with monkeypatch.context() as patch:
        patch.setattr(plane, "post", slow)
        plane.instance("reconcile").handle(hint.Sweep())
    assert [data for _, data in plane.cloudevents] == [apis.ref_of(job).as_data()]
    assert plane.get(sweep.LEASE)


def test_a_sweep_whose_wakes_are_not_taken_leaves_its_lease_to_age(plane, job, monkeypatch):
    monkeypatch.setattr(plane, "post", broker_away)
    with pytest.raises(TransientError):
        plane.sweep()
    assert plane.get(sweep.LEASE) is None


def test_a_job_that_ended_under_another_operator_is_settled_quietly(plane, job):
    plane.set_status(job, {"state": "Complete", "reason": "Failed", "completeTime": "2029-01-01T00:00:00Z"})
    assert is_settled(plane.settle(job))
    assert (plane.announced(), pod_of(plane, job)) == ([], None)


def test_work_that_another_operator_started_and_lost_is_not_made_again(plane, job):
    plane.set_status(job, {"state": "Running", "podName": "job"})
    assert plane.settle(job)["status"]["reason"] == "Failed"
    assert pod_of(plane, job) is None


def test_the_sweep_finds_inert_work_that_came_after_the_end(plane, job):
    plane.settle(job)
    late = work.inert(pod_of(plane, job))
    plane.annotate(job, well_known.CANCEL, "true")
    assert is_settled(plane.settle(job))
    plane.create(late)
    plane.sweep()
    assert pod_of(plane, job) is None


@pytest.mark.parametrize("cause", ["resource name may not be empty", 'invalid resource name "a/b"'])
def test_a_name_that_trips_an_admission_plugin_fails_the_job(plane, server, job, monkeypatch, cause):
    refuse(server, monkeypatch, apis.POD, 500, cause)
    status = plane.settle(job)["status"]
    assert status["reason"] == "Failed" and cause in status["message"]


def test_a_write_that_keeps_getting_a_500_is_tried_again_and_told_once(plane, server, job, monkeypatch):
    refuse(server, monkeypatch, apis.POD, 500, "something unforeseen")
    for _ in range(2):
        with pytest.raises(TransientError):
            plane.run("reconcile", job)
    (event,) = plane.events(job)
    assert event["reason"] == "WriteFailed" and "something unforeseen" in event["message"]


def test_the_log_counts_the_calls_that_the_api_server_got(plane, job):
    plane.settle(job)
    start_pod(plane, job)
    asked = []
    plane.exec_handler = lambda *call: asked.append(call) or lmeval.answer()
    plane.settle(job)
    assert asked and plane.announced()
    assert sum(each.calls for each in plane.invocations) == len(plane.calls) + len(asked)


def test_shutdown_reads_only_the_job_and_its_pod_while_that_runs_freely(plane, job):
    plane.settle(job)
    plane.calls.clear()
    plane.run("shutdown", job)
    assert [call.path.rsplit("/", 2)[1] for call in plane.calls] == ["lmevaljobs", "pods"]
