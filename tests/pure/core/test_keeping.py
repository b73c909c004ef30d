"""Expiry, restores, wiped annotations and corrections lose nothing and run nothing twice."""

from dataclasses import replace
from datetime import timedelta

import pytest
from click.testing import CliRunner

from ebb.cli.scores.results import command as results_command
from ebb.client import actions, causes, lookup, outputs
from ebb.client.cluster import Cluster as UsersCluster
from ebb.client.jobs import Job
from ebb.client.runs import find as find_run
from ebb.core import apis, objects, well_known, work
from ebb.core.errors import EbbError
from ebb.core.ledger import Ledger
from ebb.core.states import Phase
from ebb.kube.client import path_of
from ebb.lifecycle import revisions, runs, specs
from ebb.lifecycle.queueing import workloads
from ebb.records import claim_reader
from ebb.records.only_copy import OnlyCopy
from ebb.records.reading import Run
from ebb.runtime.hint import about
from tests.faults import controllers, velero
from tests.faults.scenarios import NAMESPACE, SHAPES, named
from tests.faults.world import SAMPLES
from tests.pure.core.test_attempts import attempt_in, calm_down, disrupt, running, start, wait
from tests.support.jobs import evaluation, pod_of
from tests.support.one_pod import Cluster, ended, waiting

every_shape = pytest.mark.parametrize("shape", SHAPES)


def finished(shape="lmevaljob", spec=None, succeeds=True, **options):
    cluster = Cluster(shape, **options)
    cluster.exec_handler = cluster.world.exec
    cluster.world.scenario = replace(cluster.world.scenario, succeeds=succeeds)
    cluster.patch(cluster.job, {"spec": spec or {}})
    calm_down(cluster)
    assert phase(cluster) is (Phase.SUCCEEDED if succeeds else Phase.FAILED)
    return cluster


def phase(cluster):
    return Job(cluster.get(cluster.job)).phase


def rerun(cluster):
    cluster.patch(cluster.job, actions.new_run(Job(cluster.get(cluster.job)), False))
    calm_down(cluster)


def samples(cluster, job, number=None):
    run = Run(cluster.client, job, number)
    return b"".join(run.content(run.samples()[0]))


def waiter_of(cluster):
    annotations = {well_known.AFTER: f"{cluster.job.api.kind}/job"}
    return cluster.settle(cluster.create(evaluation("waiter", annotations), NAMESPACE))


def expire(cluster):
    cluster.annotate(cluster.job, well_known.TTL, "1h")
    wait(cluster, hours=1)
    cluster.sweep()
    calm_down(cluster)


@every_shape
def test_the_sweep_expires_a_job_that_has_no_timer_and_a_later_waiter_starts(shape):
    cluster = finished(shape, ttl="1h")
    wait(cluster, minutes=59)
    assert (cluster.sweep(), cluster.timers(cluster.job)) == ([], [])
    wait(cluster, minutes=1)
    assert cluster.sweep() == [cluster.job]
    calm_down(cluster)
    assert cluster.get(cluster.job) is None
    assert [cluster.world.find(api) for api in (*work.APIS, apis.SERVICE)] == [[]] * 5
    assert pod_of(cluster, waiter_of(cluster))


def test_expiry_keeps_the_scores_samples_and_claims_of_every_run():
    cluster = finished()
    cluster.patch(cluster.job, {"spec": {"outputs": {"pvcManaged": {"size": "1Gi"}}}})
    calm_down(cluster)
    job = cluster.get(cluster.job)
    expire(cluster)
    assert cluster.get(cluster.job) is None
    assert list(map(objects.name, cluster.world.find(apis.CLAIM))) == ["job-pvc"]
    assert samples(cluster, job, 1) == SAMPLES
    assert found(cluster, expired=True).obj["status"] == job["status"]
    cluster.client.create(cluster.world.scenario.job() | {"spec": job["spec"]})
    calm_down(cluster)
    assert phase(cluster) is Phase.SUCCEEDED  # on the claim that was left


def as_user(cluster):
    user = UsersCluster(chosen_namespace=NAMESPACE)
    user.client = cluster.client
    return user


def found(cluster, expired=False):
    return find_run(as_user(cluster), "job").job if expired else lookup.find(as_user(cluster), "job")


def results(cluster, word="job"):
    made = outputs.of_run(find_run(as_user(cluster), word))
    return [score.value for score in made.scores] or [artifact.run_id for artifact in made.artifacts]


@pytest.mark.parametrize("is_restored", [False, True])
@pytest.mark.parametrize("shape", ["lmevaljob", "modeltraining-native"])
def test_the_results_of_an_expired_job_open(shape, is_restored):
    cluster = finished(shape)
    expected = results(cluster)
    if is_restored:
        restore(cluster)
        calm_down(cluster)
    expire(cluster)
    with pytest.raises(EbbError, match="has expired"):
        found(cluster)
    job = found(cluster, expired=True)
    assert results(cluster) == expected
    assert shape != "lmevaljob" or samples(cluster, job.obj) == SAMPLES


def test_the_command_prints_and_saves_what_an_expired_job_left(monkeypatch, tmp_path):
    cluster = finished()
    rerun(cluster)
    expire(cluster)
    monkeypatch.setattr(UsersCluster, "client", cluster.client)
    for options in ([], ["--run", "1"], ["--samples", str(tmp_path), "--raw"]):
        done = CliRunner().invoke(results_command, ["job", "-n", NAMESPACE, *options], catch_exceptions=False)
        assert "0.5" in done.stdout
    assert (tmp_path / "samples.jsonl").read_bytes() == SAMPLES


def test_the_pod_that_reads_an_expired_jobs_claim_has_no_owner_to_be_collected_with(monkeypatch):
    cluster = finished()
    expire(cluster)
    monkeypatch.setattr(claim_reader, "await_start", lambda *_: None)
    with claim_reader.opened(cluster.client, found(cluster, expired=True).obj, "job-pvc", {}):
        assert objects.owners(cluster.pod) == []


@pytest.mark.parametrize("shape", ["lmevaljob", "trainjob-native", "mpijob"])
def test_a_job_that_a_release_finished_expires_by_the_time_in_its_status(shape):
    cluster = finished(shape)
    job = cluster.get(cluster.job)
    cluster.patch(job, replace(cluster.ledger(job), ended="").store(job).patch)
    wait(cluster, hours=1)
    cluster.annotate(job, well_known.TTL, "2h")
    cluster.sweep()
    assert cluster.get(job) and cluster.sweep() == []
    wait(cluster, hours=1)
    cluster.sweep()
    assert cluster.get(job) is None


def test_a_waiter_learns_that_an_expired_job_failed():
    cluster = finished(succeeds=False)
    expire(cluster)
    assert "LMEvalJob/job, which failed: exit status 1" in waiter_of(cluster)["status"]["message"]


def test_an_expired_success_does_not_stand_for_a_later_job_of_that_name():
    cluster = finished()
    expire(cluster)
    cluster.world.scenario = replace(cluster.world.scenario, succeeds=False)
    cluster.client.create(cluster.world.scenario.job())
    calm_down(cluster)
    cluster.client.delete(cluster.job)
    assert "does not exist yet" in waiter_of(cluster)["status"]["message"]


def holding_the_only_copy():
    cluster = Cluster("lmevaljob")
    cluster.exec_handler = cluster.world.exec
    config = apis.CONFIG_MAP.new("ebb-config", data={"results-configmap-limit": "1"})
    cluster.create(config, "ebb-system")
    while not phase(cluster).is_final:
        cluster.world.steps()[0]()
        cluster.settle(cluster.job)
    assert OnlyCopy.of(cluster.get(cluster.job)).state == "InPod"
    return cluster


@pytest.mark.parametrize("annotations", [{well_known.TTL: "0s"}, None], ids=["expiry", "wipe"])
def test_a_pod_with_an_only_copy_stays(annotations):
    cluster = holding_the_only_copy()
    job = cluster.settle(cluster.patch(cluster.job, {"metadata": {"annotations": annotations}}))
    assert OnlyCopy.of(job).state == "InPod"
    assert cluster.world.drivers[objects.uid(pod_of(cluster, job))] == "ended"


def restore(cluster, late=()):
    """As Velero does it. Objects of the APIs in `late` are not created, but returned."""
    saved = velero.lose(cluster.world)
    cluster.world.started.clear()
    wait(cluster, days=1)
    for obj in saved:
        if apis.api_of(obj) not in late:
            velero.bring_back(cluster.world, obj)
    return [obj for obj in saved if apis.api_of(obj) in late]


@every_shape
def test_a_restored_job_that_had_ended_runs_only_when_asked(shape):
    cluster = finished(shape)
    restore(cluster)
    cluster.cloudevents.clear()
    cluster.settle(cluster.job, only=["shutdown"])
    calm_down(cluster)
    state = cluster.why()
    assert "restored from a backup" in state.message and "ebb rerun" in state.remedy
    assert (cluster.world.started, cluster.announced(), cluster.sweep()) == ([], [], [])
    assert "restored without its outcome" in waiter_of(cluster)["status"]["message"]
    rerun(cluster)
    assert (phase(cluster), cluster.ledger(cluster.job).run) == (Phase.SUCCEEDED, 2)


@pytest.mark.parametrize("is_seen_first", [False, True])
def test_results_open_after_two_restores_and_a_late_status_is_kept(is_seen_first):
    cluster = finished()
    rerun(cluster)
    status = cluster.get(cluster.job)["status"]
    for _ in range(2):
        restore(cluster)
        job = cluster.settle(cluster.job) if is_seen_first else cluster.view(cluster.job).job
        assert outputs.latest(Job(job).view(cluster.client), "job").scores[0].value == 0.5
        assert samples(cluster, job) == SAMPLES
        cluster.set_status(job, status)
        assert cluster.settle(job)["status"] == status
    assert revisions.spec_of(cluster.view(job), 1) == job["spec"]
    cluster.settle(cluster.patch(job, {"metadata": {"annotations": None}}))
    rerun(cluster)
    job = cluster.get(job)
    assert [samples(cluster, job, number) for number in (1, 2, 3)] == [SAMPLES] * 3
    assert len({Run(cluster.client, job, number).scores() for number in (1, 2, 3)}) == 3


@every_shape
def test_a_restored_job_that_was_running_starts_once_the_restored_work_is_gone(shape):
    cluster = running(shape)
    restore(cluster)
    old = {objects.uid(obj) for api in work.APIS for obj in cluster.world.find(api)}
    job = cluster.settle(cluster.job, only=["admit", "reconcile"])
    assert causes.explain(cluster.client, Job(job), cluster.clock()).state.phase is Phase.WAITING
    assert cluster.explain(job).reason == "RestoredWorkStopping" and cluster.timers(job)
    assert {objects.uid(obj) for api in work.APIS for obj in cluster.world.find(api)} == old
    cluster.world.programs_end, cluster.exec_handler = True, cluster.world.exec
    calm_down(cluster)
    assert phase(cluster) is Phase.SUCCEEDED
    assert {attempt_in(pod) for pod in cluster.world.started if shape != "modeltraining-tekton"} <= {"2"}
    assert "Copied" in [event["reason"] for event in cluster.events(job)]


@pytest.mark.parametrize("by_sweep", [False, True])
def test_work_that_comes_back_after_its_job_has_settled_is_removed(by_sweep):
    cluster = finished("modeltraining-tekton")
    (task_run,) = restore(cluster, late=[apis.TASKRUN])
    calm_down(cluster)
    task_run = velero.bring_back(cluster.world, task_run)
    if by_sweep:
        cluster.sweep()
    else:
        cluster.instance("shutdown").handle(about(task_run))
    calm_down(cluster)
    assert (cluster.get(task_run), cluster.world.started) == (None, [])


def test_a_restored_job_of_a_jobset_is_removed_before_its_trainjob_is_back():
    cluster = running("trainjob-jobset")
    restore(cluster)
    cluster.client.delete(cluster.job)
    (job,) = cluster.world.find(apis.JOB)
    cluster.instance("shutdown").handle(about(controllers.job(cluster.world, job)()))
    assert objects.is_terminating(cluster.get(job))


def test_a_restored_pod_stays_while_velero_fills_its_volumes():
    cluster = running("lmevaljob")
    restore(cluster)
    pod = cluster.patch(cluster.pod, {"spec": {"initContainers": [{"name": "restore-wait"}]}})
    cluster.instance("shutdown").handle(about(pod))
    assert "volumes" in cluster.why().message and cluster.get(pod)
    cluster.set_status(pod, {"initContainerStatuses": [{"name": "restore-wait", "state": ended(0)}]})
    cluster.settle(cluster.job)
    assert objects.uid(cluster.pod) != objects.uid(pod)


@pytest.mark.parametrize("by_sweep", [False, True])
def test_the_restored_workload_of_a_finished_job_takes_no_quota(by_sweep):
    cluster = finished(queued=True)
    restore(cluster)
    calm_down(cluster)
    (workload,) = cluster.world.find(apis.WORKLOAD)
    cluster.sweep() if by_sweep else cluster.instance("admit").handle(about(workload))
    assert cluster.world.find(apis.WORKLOAD) == []


@pytest.mark.parametrize("is_seen_first", [False, True])
def test_a_restored_training_keeps_its_artifact_through_a_new_run(is_seen_first):
    cluster = finished("modeltraining-native")
    expected = results(cluster)
    restore(cluster)
    if is_seen_first:
        calm_down(cluster)
        assert results(cluster) == expected
    cluster.patch(cluster.job, {"metadata": {"annotations": {well_known.RERUN: "1"}}})
    calm_down(cluster)
    assert results(cluster, "job@1") == expected


def test_results_open_after_two_restores_of_a_job_that_is_held():
    cluster = finished()
    cluster.patch(
        cluster.job, {"metadata": {"annotations": {well_known.RERUN: "1", well_known.PAUSE: "true"}}}
    )
    calm_down(cluster)
    for _ in range(2):
        restore(cluster)
        calm_down(cluster)
    assert (phase(cluster), samples(cluster, found(cluster).obj, 1)) == (Phase.SUSPENDED, SAMPLES)


@pytest.mark.parametrize("shape", ["lmevaljob", "mpijob", "modeltraining-native"])
def test_a_restored_job_does_not_wait_for_the_children_of_a_deleted_namesake(shape):
    cluster = finished(shape)
    cluster.client.delete(cluster.job)
    cluster.client.create(cluster.world.scenario.job())
    restore(cluster)
    calm_down(cluster)
    assert phase(cluster) is Phase.SUCCEEDED, cluster.why()


@pytest.mark.parametrize("is_wiped", [False, True])
def test_an_edit_after_a_restore_runs(is_wiped):
    cluster = finished()
    status = cluster.get(cluster.job)["status"]
    restore(cluster)
    cluster.set_status(cluster.job, status)
    if is_wiped:
        calm_down(cluster)
        wipe(cluster)
    cluster.patch(cluster.job, {"spec": {"limit": "30"}})
    assert cluster.ledger(cluster.settle(cluster.job)).run == 2


def test_a_spec_that_came_back_changed_neither_runs_nor_passes_for_the_one_that_ran():
    cluster = finished()
    status = cluster.get(cluster.job)["status"]
    cluster.patch(cluster.job, {"spec": {"limit": "30"}})
    restore(cluster)
    view = cluster.view(cluster.settle(cluster.set_status(cluster.job, status)))
    assert (view.ledger.run, runs.is_outdated(view)) == (1, True)


def test_a_status_that_came_back_shows_an_end_that_was_not_yet_announced():
    cluster = finished()
    job = cluster.get(cluster.job)
    cluster.patch(job, replace(cluster.ledger(job), announced=False, settled=0).store(job).patch)
    restore(cluster)
    assert samples(cluster, cluster.settle(cluster.set_status(job, job["status"]))) == SAMPLES


def test_a_status_that_came_back_from_the_middle_of_a_reset_is_not_the_new_runs():
    cluster = finished()
    job, ledger = cluster.get(cluster.job), cluster.ledger(cluster.job)
    cluster.patch(job, Ledger(run=2, spec=ledger.spec, resetting=True).store(job).patch)
    restore(cluster)
    cluster.set_status(job, job["status"])
    calm_down(cluster)
    assert (cluster.ledger(job).run, len(cluster.world.started)) == (2, 1)


def test_a_restored_job_that_started_at_once_still_adopts_its_earlier_runs():
    cluster = finished("modeltraining-native")
    cluster.world.programs_end = False
    rerun(cluster)
    revisions_of_runs = restore(cluster, late=[apis.REVISION])
    calm_down(cluster)
    for revision in revisions_of_runs:
        velero.bring_back(cluster.world, revision)
    cluster.world.programs_end = True
    calm_down(cluster)
    assert revisions.spec_of(cluster.view(cluster.job), 1)


@pytest.mark.parametrize("retention", ["Retain", "Delete"])
def test_a_restored_claim_gets_an_owner_only_if_it_had_one(retention):
    cluster = finished("trainjob-native")
    (runtime,) = cluster.world.find(apis.CLUSTER_TRAINING_RUNTIME)
    spec = objects.without_nulls(runtime["spec"]["template"]["spec"])
    (container,) = spec["replicatedJobs"][1]["template"]["spec"]["template"]["spec"]["containers"]
    container["volumeMounts"] = [{"name": "data", "mountPath": "/data"}]
    size = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    policy = {
        "templates": [{"metadata": {"name": "data"}, "spec": size}],
        "retentionPolicy": {"whenDeleted": retention},
    }
    cluster.patch(runtime, {"spec": {"template": {"spec": spec | {"volumeClaimPolicies": [policy]}}}})
    rerun(cluster)
    restore(cluster)
    calm_down(cluster)
    rerun(cluster)
    (claim,) = cluster.world.find(apis.CLAIM)
    assert (phase(cluster), bool(objects.controller(claim))) == (Phase.SUCCEEDED, retention == "Delete")
    expire(cluster)
    assert (cluster.get(cluster.job), bool(cluster.get(claim))) == (None, True)


@pytest.mark.parametrize(("label", "is_new"), [("example.com/restored", False), ("team", True)])
def test_a_copy_is_a_new_job_unless_a_setting_lists_its_label(label, is_new):
    cluster = finished()
    cluster.create(
        apis.CONFIG_MAP.new("ebb-config", data={"restore-labels": "example.com/restored"}), "ebb-system"
    )
    job = cluster.get(cluster.job)
    copy = named(apis.LMEVALJOB, "copy", spec=job["spec"])
    copy["metadata"] |= {"annotations": objects.annotations(job), "labels": {label: "x"}}
    copy = cluster.settle(cluster.client.create(copy))
    assert bool(pod_of(cluster, copy)) == is_new
    assert ("Copied" in [event["reason"] for event in cluster.events(copy)]) == is_new


def wipe(cluster):
    cluster.patch(cluster.job, {"metadata": {"annotations": None}})


@pytest.mark.parametrize("queued", [False, True])
@every_shape
def test_a_wipe_keeps_the_attempt_and_the_count_of_retries(shape, queued):
    cluster = running(shape, queued=queued)
    disrupt(cluster)
    calm_down(cluster)
    wipe(cluster)
    assert cluster.why().reason == "Retrying"
    cluster.server.now += timedelta(minutes=1)
    cluster.make_pod()
    start(cluster)
    pod, before = cluster.pod, cluster.ledger(cluster.job)
    wipe(cluster)
    calm_down(cluster)
    ledger = cluster.view(cluster.job).ledger
    assert (objects.uid(cluster.pod), ledger.starts, ledger.retries) == (objects.uid(pod), 2, 1)
    assert (ledger.inputs, ledger.work) == (before.inputs, before.work)
    assert cluster.ledger(cluster.job) == ledger


def test_work_that_went_while_the_annotations_were_wiped_is_not_run_again():
    cluster = running("lmevaljob")
    wipe(cluster)
    cluster.server.store(apis.ref_of(cluster.pod), None)
    assert cluster.why().cause == "WorkLost"


@pytest.mark.parametrize("is_edit", [False, True])
def test_an_old_export_that_replaces_the_job_does_not_put_its_run_back(is_edit):
    cluster = finished()
    old = cluster.get(cluster.job)
    cluster.patch(old, {"spec": {"limit": "20"}} if is_edit else actions.rerun_request())
    calm_down(cluster)
    scores = [Run(cluster.client, cluster.get(old), number).scores() for number in (1, 2)]
    cluster.client.request(
        "PUT", path_of(cluster.job), old | {"metadata": old["metadata"] | {"resourceVersion": ""}}
    )
    calm_down(cluster)
    if not is_edit:
        assert found(cluster).alone.ledger.run == 2
        rerun(cluster)
    assert cluster.ledger(old).run == 3
    assert [Run(cluster.client, cluster.get(old), number).scores() for number in (1, 2)] == scores


@every_shape
def test_a_job_that_was_refused_takes_a_correction_that_wipes_its_annotations(shape):
    cluster = finished(shape)
    cluster.client.delete(cluster.job)
    job = cluster.world.scenario.job()
    cluster.client.create(job | {"metadata": job["metadata"] | {"annotations": {well_known.TTL: "soon"}}})
    calm_down(cluster)
    assert phase(cluster) is Phase.FAILED
    edit = cluster.world.scenario.edit(1) or {"trainer": {"image": "example.com/right:1"}}
    cluster.patch(cluster.job, {"metadata": {"annotations": None}, "spec": edit})
    calm_down(cluster)
    assert phase(cluster) is Phase.SUCCEEDED


def test_a_wipe_between_two_runs_keeps_the_number():
    cluster = finished("trainjob-native")
    wait(cluster, minutes=5)
    cluster.settle(cluster.patch(cluster.job, actions.rerun_request()), only=["shutdown"])
    wipe(cluster)
    calm_down(cluster)
    assert cluster.ledger(cluster.job).run == 2


@pytest.mark.parametrize("key", well_known.EDITS)
def test_some_annotations_are_edits(key):
    cluster = finished()
    hashes = {workloads.spec_hash(cluster.view(cluster.job))}
    for run, value in enumerate(["2", "3", None], 2):
        cluster.annotate(cluster.job, key, value)
        assert cluster.sweep() == [cluster.job]
        calm_down(cluster)
        assert (cluster.ledger(cluster.job).run, cluster.sweep()) == (run, [])
        hashes.add(workloads.spec_hash(cluster.view(cluster.job)))
    assert len(hashes) == 3


def test_a_change_to_false_is_an_edit_of_a_job_that_a_release_finished():
    cluster = finished(spec={"pod": {"securityContext": {"runAsUser": 1}}})
    view = cluster.view(cluster.job)
    cluster.patch(
        view.job, replace(view.ledger, spec=specs.without_false(view), seen="").store(view.job).patch
    )
    cluster.patch(view.job, {"spec": {"pod": {"securityContext": {"runAsNonRoot": False}}}})
    assert cluster.ledger(cluster.settle(cluster.job)).run == 2


@every_shape
def test_a_job_whose_image_cannot_be_pulled_takes_the_correction_in_the_same_run(shape):
    cluster = Cluster(shape)
    cluster.exec_handler = cluster.world.exec
    cluster.play("Pending", waiting("ImagePullBackOff"))
    cluster.let_controllers_follow()
    assert cluster.why().trouble
    stuck = cluster.pod
    edit = cluster.world.scenario.edit(1) or {"trainer": {"image": "example.com/right:1"}}
    cluster.patch(cluster.job, {"spec": edit})
    calm_down(cluster)
    assert objects.uid(stuck) not in map(objects.uid, cluster.world.started)
    view = cluster.view(cluster.job)
    assert (phase(cluster), view.ledger.run, view.ledger.spec) == (Phase.SUCCEEDED, 1, specs.whole(view))
