"""A function is woken only when it has something to do. tests/faults shows that none is left out."""

import threading
from dataclasses import replace
from datetime import timedelta

import pytest

from ebb import kinds
from ebb.core import apis, ledger, objects, well_known
from ebb.core.errors import InternalServerError
from ebb.runtime.coalescer import Coalescer
from ebb.runtime.hint import Hint
from tests.support import lmeval, mpi
from tests.support.broker import Broker
from tests.support.jobs import RESULTS, driver_says, evaluation, pod_of
from tests.support.kueue import Kueue, job_of_kind, queued, released_work


@pytest.fixture
def stage(server):
    return mpi.Stage(server)


@pytest.fixture
def broker(stage, server):
    return Broker(stage, server)


@pytest.fixture
def running(stage, broker):
    job = stage.add(evaluation())
    broker.deliver()
    driver_says(stage)
    stage.set_status(pod_of(stage, job), lmeval.running())
    broker.deliver()
    return job


def test_a_plain_evaluation_wakes_each_function_only_for_its_part(stage, broker):
    job = stage.add(evaluation())
    assert broker.deliver() == ["reconcile"]
    stage.set_status(pod_of(stage, job), {"conditions": [{"type": "PodScheduled", "status": "True"}]})
    assert broker.deliver() == [], "the kubelet speaks next"
    driver_says(stage)
    stage.set_status(pod_of(stage, job), lmeval.running())
    assert broker.deliver() == ["poll", "reconcile"], "the second sets the timer"
    driver_says(stage, "Complete", "Succeeded", "job completed", results=RESULTS)
    stage.set_status(pod_of(stage, job), lmeval.running(ready=False))
    assert broker.deliver() == ["poll", "shutdown"]
    stage.set_status(pod_of(stage, job), lmeval.ended())
    assert broker.deliver() == []
    assert ledger.is_settled(stage.get(job)) and stage.get(job)["status"]["results"] == RESULTS
    assert stage.timers(job) == []


@pytest.mark.parametrize("api", kinds.JOB_APIS, ids=lambda api: api.kind)
def test_an_unqueued_job_starts_with_reconcile_alone(stage, broker, api):
    stage.add(job_of_kind(stage, api))
    assert set(broker.deliver()) == {"reconcile"} and released_work(stage)


def test_a_new_job_does_not_look_for_each_child_before_it_makes_it(stage, broker):
    stage.add(mpi.mpijob(workers=5))
    stage.calls.clear()
    broker.deliver()
    assert len(stage.all(apis.POD)) == 5
    assert [call for call in stage.calls if call.method == "GET" and "/pods/" in call.path] == []


@pytest.mark.parametrize(
    ("wish", "state"),
    [
        ({"spec": {"suspend": True}}, "Suspended"),
        ({"metadata": {"annotations": {well_known.PAUSE: "true"}}}, "Suspended"),
        ({"metadata": {"annotations": {well_known.CANCEL: "true"}}}, "Complete"),
    ],
)
def test_a_wish_for_a_running_job_reaches_shutdown(stage, broker, running, wish, state):
    stage.patch(running, wish)
    assert "shutdown" in broker.deliver()
    assert stage.get(running)["status"]["state"] == state and pod_of(stage, running) is None


def test_a_slow_pass_does_not_take_away_the_timer_that_a_later_one_has_set(stage, broker):
    job = stage.add(evaluation(offline={"storage": {"pvcName": "late"}}))
    broker.deliver()
    stage.add(lmeval.claim("late"))

    def overtake(call):
        if call.method == "DELETE" and "/pingsources/" in call.path:
            driver_says(stage)
            stage.set_status(pod_of(stage, job), lmeval.running())
            broker.deliver()

    stage.before_call = overtake
    broker.deliver(("reconcile", Hint(apis.ref_of(job))))
    assert stage.get(job)["status"]["state"] == "Running" and stage.timers(job)


def test_a_driver_that_always_has_news_is_asked_once_for_each_event(stage, broker, running):
    """With a time limit, the echo of each write of progress takes a pass."""
    answers = (lmeval.answer(percent=percent) for percent in range(100))
    stage.exec_handler = lambda *_: next(answers)
    stage.annotate(running, well_known.TIMEOUT, "100h")
    stage.set_status(pod_of(stage, running), lmeval.running(ready=False))
    assert broker.deliver().count("poll") == 1


@pytest.mark.parametrize("cause", ["something unforeseen", "failed calling webhook"])
def test_a_write_that_keeps_failing_in_reconcile_does_not_keep_the_others_asleep(stage, cause):
    job = stage.add(evaluation(offline={"storage": {"pvcName": "late"}}))
    stage.refuse("PATCH", "pingsources", 500, cause)
    with pytest.raises(InternalServerError):
        stage.run("reconcile", job)
    assert {turn.attributes["ebbfunction"] for turn in stage.turns} == {"admit", "poll", "shutdown"}


def test_a_suspended_job_loses_its_timer_at_once(stage, broker, running):
    stage.patch(running, {"spec": {"suspend": True}})
    broker.deliver()
    assert stage.timers(running) == []


def test_a_node_that_answers_again_is_no_longer_named(stage, server, broker, running):
    stage.patch(running, replace(stage.ledger(running), silent="node").store(running).patch)
    stage.set_status(pod_of(stage, running), lmeval.running(changed=objects.timestamp(server.now)))
    broker.deliver()
    assert stage.ledger(running).silent == ""


def test_an_annotation_on_a_running_training_is_looked_at(stage, broker):
    job = stage.add(job_of_kind(stage, apis.PYTORCHJOB))
    broker.deliver()
    for name in stage.pods():
        stage.start_pod(name)
    broker.deliver()
    stage.annotate(job, well_known.WAIT_FOR, "uploader")
    assert broker.deliver() == ["reconcile"]


@pytest.mark.parametrize("api", kinds.JOB_APIS, ids=lambda api: api.kind)
def test_a_sweep_leaves_a_job_in_line_alone_until_it_or_its_workload_changes(stage, broker, api):
    job, kueue = stage.add(queued(job_of_kind(stage, api))), Kueue(stage)
    broker.deliver()
    kueue.refuse(job, "Pending", "insufficient unused quota")
    broker.deliver()
    stage.writes.clear()
    assert broker.sweep() == [] and [call for call in stage.writes if "leases" not in call.path] == []
    kueue.admit(job)
    broker.lose_events()
    assert broker.sweep() and released_work(stage)


def test_a_sweep_finds_a_cancel_that_shows_only_in_the_status_of_a_job_in_line(stage, broker):
    job = stage.add(queued(evaluation()))
    broker.deliver()
    stage.set_status(job, {"state": "Cancelled"})
    broker.lose_events()
    broker.sweep()
    assert ledger.is_settled(stage.get(job))
    assert "ebb.dev/job-seen" not in objects.labels(Kueue(stage).workload(job))


def test_only_a_routine_sweep_passes_over_a_job_that_has_just_started(stage, server, broker):
    stage.add(evaluation())
    broker.deliver()
    assert (broker.sweep(is_routine=True), broker.sweep()) == ([], ["reconcile"])
    server.now += timedelta(minutes=5)
    assert broker.sweep(is_routine=True) == ["reconcile"]


def test_a_routine_sweep_deletes_an_expired_job_however_short_it_was(stage, server, broker, running):
    stage.client.patch(apis.ref_of(running), {"metadata": {"annotations": {well_known.TTL: "1m"}}})
    stage.client.patch(apis.ref_of(running), {"metadata": {"annotations": {well_known.CANCEL: "true"}}})
    broker.deliver()
    server.now += timedelta(minutes=2)
    broker.sweep(is_routine=True)
    assert stage.all(apis.LMEVALJOB) == {}


def test_passes_for_one_job_do_not_overlap_in_a_process_and_others_go_on():
    coalescer, order = Coalescer(), []
    same = threading.Thread(target=coalescer.run, args=("tick", lambda: order.append("same job"), "job"))

    def first():
        same.start()
        coalescer.run("event of another", lambda: order.append("other job"), "other")
        same.join(0.1)
        order.append("first")

    coalescer.run("event", first, "job")
    same.join()
    assert order == ["other job", "first", "same job"]
