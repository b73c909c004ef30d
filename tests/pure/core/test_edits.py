"""A run keeps the spec and the inputs that it started with, and an edit runs next."""

from dataclasses import replace

import pytest

from ebb.core import apis, objects, well_known
from ebb.lifecycle import inputs, revisions, runs, specs
from ebb.records.reading import Run
from tests.support import kueue, mpi
from tests.support.jobs import RESULTS, driver_says, evaluation, finish, pod_of, start_pod


@pytest.fixture
def stage():
    return mpi.in_memory(without=(apis.JOBSET, apis.TASKRUN))


@pytest.fixture
def job(stage):
    """Under way with limit 1, and edited to limit 2."""
    job = stage.submit(evaluation(limit="1"))
    start_pod(stage, job)
    driver_says(stage)
    stage.settle(job)
    return edit(stage, job, limit="2")


def edit(stage, job, **spec):
    return stage.settle(stage.patch(job, {"spec": spec}))


def end(stage, job):
    driver_says(stage, "Complete", "Succeeded", "job completed", results=RESULTS)
    return stage.settle(job)


def limits(stage, job):
    """Of each run so far."""
    view = stage.view(job)
    return [revisions.spec_of(view, run)["limit"] for run in range(1, view.ledger.run + 1)]


def test_the_result_keeps_its_spec_and_the_edit_runs_next(stage, job):
    after = end(stage, job)
    assert limits(stage, job) == ["1", "2"]
    assert Run(stage.client, after, 1).status["results"] == RESULTS
    args = pod_of(stage, job)["spec"]["containers"][0]["args"]
    assert args[args.index("--limit") + 1] == "2"
    finish(stage, job)
    ends = [(d["run"], d["outdated"]) for a, d in stage.cloudevents if a["type"] == "dev.ebb.job.succeeded"]
    assert ends == [(1, True), (2, False)]


def test_a_waiter_does_not_take_the_outcome_of_the_earlier_spec(stage, job):
    waiter = stage.submit(evaluation("waiter", {well_known.AFTER: "lmevaljob/job"}))
    driver_says(stage, "Complete", "Succeeded", "job completed", results=RESULTS)
    assert stage.settle(job, only=["poll"])["status"]["reason"] == "Succeeded"
    assert stage.settle(waiter)["status"]["state"] == "New"


def test_an_edit_that_is_undone_does_not_run(stage, job):
    edit(stage, job, limit="1")
    assert end(stage, job)["status"]["reason"] == "Succeeded"
    assert limits(stage, job) == ["1"]


def test_a_resume_starts_with_the_edit_and_nothing_follows(stage, job):
    edit(stage, job, suspend=True)
    edit(stage, job, suspend=False)
    assert finish(stage, job)["status"]["reason"] == "Succeeded"
    assert limits(stage, job) == ["2"]


@pytest.mark.parametrize("outcome", ["Cancelled", "Succeeded"])
def test_a_cancel_does_not_start_the_edit_but_a_later_edit_runs(stage, job, outcome):
    stage.annotate(job, well_known.CANCEL, "true")
    after = end(stage, job) if outcome == "Succeeded" else stage.settle(job)
    assert (after["status"]["reason"], limits(stage, job)) == (outcome, ["1"])
    assert runs.is_outdated(stage.view(job))
    edit(stage, job, limit="3")
    assert limits(stage, job) == ["1", "3"]


@pytest.mark.parametrize(
    ("change", "run"),
    [
        (mpi.scaled(3)["spec"], 1),
        ({"runPolicy": {"ttlSecondsAfterFinished": 600}}, 1),
        ({"mpiReplicaSpecs": {"Launcher": {"template": mpi.template("launcher", cpu="2")}}}, 2),
    ],
)
def test_only_an_edit_that_running_work_cannot_follow_is_a_new_run(stage, change, run):
    job = stage.start(stage.submit(mpi.mpijob()))
    stage.complete(edit(stage, job, **change))
    assert stage.ledger(stage.settle(job)).run == run


def test_an_edit_that_replaced_all_the_work_is_no_new_run(stage):
    job = stage.submit(mpi.mpijob(workers=1))
    unschedulable = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": "0/3"}
    stage.set_status(stage.pods()["pi-worker-0"], {"conditions": [unschedulable]})
    edit(stage, job, mpiReplicaSpecs={"Worker": {"template": mpi.template("worker", cpu="100m")}})
    stage.complete(stage.start(job))
    assert stage.ledger(stage.settle(job)).run == 1


def test_a_waiter_says_that_a_finished_job_was_edited(stage):
    first = stage.start(stage.submit(mpi.mpijob()))
    stage.complete(first)
    edit(stage, stage.settle(first), slotsPerWorker=4)
    waiter = stage.submit(evaluation("waiter", {well_known.AFTER: "mpijob/pi"}))
    assert "MPIJob/pi (which was edited after it ran" in waiter["status"]["message"]


def test_a_change_to_false_is_an_edit(stage):
    job = finish(stage, stage.add(evaluation(pod={"securityContext": {"runAsUser": 1}})))
    assert stage.ledger(edit(stage, job, pod={"securityContext": {"runAsNonRoot": False}})).run == 2


def test_the_hash_of_an_earlier_release_is_no_edit(stage):
    job = finish(stage, stage.add(evaluation(logSamples=False)))
    view = stage.view(job)
    old = replace(view.ledger, spec=specs.without_false(view), seen="", fixed="")
    assert old.spec != view.ledger.spec
    stage.patch(job, old.store(job).patch)
    assert edit(stage, job, suspend=True)["status"] == job["status"]


@pytest.mark.parametrize("at_once", [False, True])
def test_wiped_annotations_keep_the_runs_and_their_results(stage, at_once):
    job = finish(stage, stage.add(evaluation(limit="1")))
    finish(stage, edit(stage, job, limit="2"))
    stage.patch(job, {"metadata": {"annotations": None}})
    if not at_once:
        assert stage.ledger(stage.settle(job)).run == 2
    done = finish(stage, edit(stage, job, limit="3"))
    assert limits(stage, job) == ["1", "2", "3"]
    assert [Run(stage.client, done, run).status["results"] for run in (1, 2, 3)] == [RESULTS] * 3


def test_a_job_without_revisions_keeps_its_run_number_too(stage):
    job = finish(stage, stage.add(evaluation(limit="1")))
    finish(stage, edit(stage, job, limit="2"))
    owned = list(filter(objects.controller, stage.all(apis.REVISION).values()))
    assert len(owned) == 3
    for revision in owned:
        stage.delete(revision)
    assert stage.ledger(stage.settle(stage.patch(job, {"metadata": {"annotations": None}}))).run == 2


def changed(stage, job):
    view = stage.view(job)
    return [ref.name for ref in inputs.recorded(view) if inputs.has_changed(view, ref)]


def test_every_way_to_use_a_config_map_is_recorded_but_not_ebbs_own(stage):
    names = ["all", "key", "projected", "volume"]
    maps = [stage.add(apis.CONFIG_MAP.new(name, data={"k": "1"})) for name in names]
    container = {
        "envFrom": [{"configMapRef": {"name": "all"}}],
        "env": [{"name": "K", "valueFrom": {"configMapKeyRef": {"name": "key", "key": "k"}}}],
    }
    volumes = [
        {"name": "a", "configMap": {"name": "volume"}},
        {"name": "b", "projected": {"sources": [{"configMap": {"name": "projected"}}]}},
    ]
    job = stage.submit(mpi.mpijob(worker=mpi.template("worker", container=container, volumes=volumes)))
    assert [ref.name for ref in inputs.recorded(stage.view(job))] == names
    stage.annotate(maps[0], "note", "no content")
    assert changed(stage, job) == []
    for config_map in maps:
        stage.patch(config_map, {"data": {"k": "2"}})
    assert changed(stage, job) == names


def test_a_config_map_that_changed_during_the_run_matches_no_content(stage):
    task = stage.add(apis.CONFIG_MAP.new("task", data={"k": "1"}))
    job = stage.submit(evaluation(pod={"volumes": [{"name": "task", "configMap": {"name": "task"}}]}))
    stage.patch(task, {"data": {"k": "2"}})
    finish(stage, job)
    stage.patch(task, {"data": {"k": "1"}})
    assert changed(stage, job) == ["task"]


@pytest.mark.parametrize(
    ("api", "definition", "change"),
    [
        (apis.TRAINJOB, apis.TRAINING_RUNTIME, {"mlPolicy": {"numNodes": 7}}),
        (apis.MODELTRAINING, apis.TOOLCHAIN, {"defaultImage": "example.com/other:2"}),
        (apis.MODELTRAINING, apis.CONNECTION, {"reference": "other"}),
    ],
)
def test_a_definition_is_an_input(stage, api, definition, change):
    job = stage.submit(kueue.job_of_kind(stage, api))
    assert changed(stage, job) == []
    used = next(iter(stage.all(definition).values()))
    stage.patch(used, {"spec": change})
    assert changed(stage, job) == [objects.name(used)]
