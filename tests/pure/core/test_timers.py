import operator
from datetime import timedelta
from itertools import islice, pairwise

import pytest
from cronsim import CronSim
from hypothesis import given, settings
from hypothesis import strategies as st

from ebb.core import apis, objects, well_known
from ebb.core import settings as config
from ebb.install import manifests
from ebb.install.choices import Choices
from ebb.lifecycle import timers
from ebb.runtime.hint import Hint
from tests.support.broker import Broker
from tests.support.jobs import driver_says, evaluation, finish, pod_of, start_pod
from tests.support.memory import MemoryServer
from tests.support.plane import Plane


def ticks(schedule, since, count=30):
    return list(islice(CronSim(schedule, since), count))


def longest_gap(schedule, since):
    return max((later - earlier).total_seconds() for earlier, later in pairwise(ticks(schedule, since, 70)))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(1, 7200), st.text(max_size=8))
def test_no_gap_is_longer_than_the_period(seconds, seed):
    assert longest_gap(timers.every(seconds, seed), MemoryServer().now) <= seconds


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(1, 300 * 86400))
def test_a_due_time_is_met_within_seconds_by_few_ticks(seconds):
    server = MemoryServer()
    plane, due = Plane(server), server.now + timedelta(seconds=seconds)
    job, count = plane.create(evaluation(), "team"), 0
    while server.now < due:
        (create,) = timers.keep(plane.view(job), due=due)
        server.now = ticks(create.obj["spec"]["schedule"], server.now, 1)[0]
        count += 1
    assert (server.now - due).total_seconds() < 5
    assert count <= 26


def test_only_a_running_driver_has_the_polling_timer(plane, server):
    job = plane.create(evaluation(), "team")
    plane.settle(job)
    assert plane.timers(job) == []
    start_pod(plane, job)
    driver_says(plane)
    plane.settle(job)
    (timer,) = plane.timers(job)
    assert timer["spec"]["ceOverrides"]["extensions"] == {"ebbtimer": "poll"}
    assert longest_gap(timer["spec"]["schedule"], server.now) == 10
    finish(plane, job)
    assert plane.timers(job) == []


def test_the_wait_for_an_unwatched_object_backs_off(plane, server):
    job = plane.create(evaluation(offline={"storage": {"pvcName": "late"}}), "team")
    gaps = []
    for minutes in (0, 2, 4, 4):
        server.now += timedelta(minutes=minutes)
        plane.settle(job)
        gaps.append(longest_gap(plane.timers(job)[0]["spec"]["schedule"], server.now))
    assert gaps == [5, 30, 120, 600]
    (sweep,) = (obj for obj in manifests.render(Choices()) if apis.PING_SOURCE.describes(obj))
    in_step = (ticks(obj["spec"]["schedule"], server.now) for obj in (sweep, *plane.timers(job)))
    assert operator.eq(*in_step), "so that reconcile sleeps in between"


@pytest.fixture
def polled(plane):
    job = plane.create(evaluation(), "team")
    plane.settle(job)
    start_pod(plane, job)
    driver_says(plane)
    plane.settle(job)
    return job


def gaps_with_age(plane, server, job, *minutes):
    """Only ticks reach a running evaluation, so `poll` has to ask for the change."""
    began, broker, gaps = server.now, Broker(plane, server), []
    for age in minutes:
        server.now = began + timedelta(minutes=age)
        broker.deliver(("poll", Hint(apis.ref_of(job), timer=objects.name(plane.timers(job)[0]))))
        gaps.append(longest_gap(plane.timers(job)[0]["spec"]["schedule"], server.now))
    return gaps


def test_the_polling_interval_grows_with_the_attempt(plane, server, polled):
    assert gaps_with_age(plane, server, polled, 4, 5, 10, 20, 50, 5000) == [10, 30, 60, 120, 300, 300]


def test_the_polling_interval_shrinks_before_a_time_limit(plane, server, polled):
    plane.set_status(pod_of(plane, polled), {"startTime": objects.timestamp(server.now)})
    plane.annotate(polled, well_known.TIMEOUT, "2h")
    plane.settle(polled)
    assert gaps_with_age(plane, server, polled, 100, 115, 119, 119.5) == [300, 120, 30, 10]


def test_a_pod_that_is_stopping_is_polled_often_again(plane, server, polled):
    server.now += timedelta(hours=2)
    plane.patch(pod_of(plane, polled), {"spec": {"nodeName": "node"}})
    plane.client.delete(apis.ref_of(pod_of(plane, polled)))
    assert timers.polling_interval(plane.view(polled), None) == 10


def test_retries_start_fast_on_a_timer_that_is_old(plane, server, polled):
    server.now += timedelta(hours=2)
    (change,) = timers.keep(plane.view(polled), retry=True)
    assert longest_gap(change.patch["spec"]["schedule"], server.now) == 5


def test_a_polling_interval_that_an_operator_chose_stays(plane, server, polled):
    data = {"lmes-pod-checking-interval": "10s"}
    plane.create(apis.CONFIG_MAP.new(config.CONFIG_NAME, data=data), config.NAMESPACE)
    assert gaps_with_age(plane, server, polled, 1, 500) == [10, 10]


def test_a_tick_deletes_the_timer_of_a_job_that_is_gone(plane, polled):
    (timer,) = plane.timers(polled)
    plane.client.delete(apis.ref_of(polled))
    plane.run("poll", polled, timer=objects.name(timer))
    assert plane.timers(polled) == []


def test_a_tick_cannot_have_another_timer_deleted(plane, polled):
    (timer,) = plane.timers(polled)
    foreign = plane.create(apis.PING_SOURCE.new("backup", spec={}), "team")
    nobody = apis.Ref(apis.LMEVALJOB, "team", "nobody")
    for name in (objects.name(timer), "backup"):
        assert plane.run("poll", nobody, timer=name) == []
    assert (plane.get(timer), plane.get(foreign)) == (timer, foreign)


def test_a_tick_that_finds_the_job_moved_on_wakes_reconcile(plane, polled):
    plane.annotate(polled, well_known.CANCEL, "true")
    timer = objects.name(plane.timers(polled)[0])
    assert plane.run("poll", polled, timer=timer) == ["Wake LMEvalJob/team/job"]
