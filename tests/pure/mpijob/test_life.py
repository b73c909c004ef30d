"""An MPIJob from creation to clean-up. tests/api/mpijob runs some on a real API server too."""

import pytest

from ebb.core import apis, objects, well_known, work
from ebb.core.states import Phase
from ebb.kinds.mpijob.kind import KIND
from tests.support.mpi import conditions, message, mpijob, scaled, template

WORKERS = {"pi-worker-0", "pi-worker-1"}
ELASTIC = template("launcher", container={"args": ["--host-discovery-script", "/etc/mpi/discover_hosts.sh"]})


def suspend(value):
    return {"spec": {"runPolicy": {"suspend": value}}}


def uids(stage):
    return {name: objects.uid(obj) for name, obj in (stage.pods() | stage.all(apis.JOB)).items()}


def discovered(stage):
    script = stage.find(apis.CONFIG_MAP, "pi-config")["data"]["discover_hosts.sh"]
    return [line.removeprefix("echo ").partition(".")[0] for line in script.splitlines()[1:]]


def test_a_job_runs_and_succeeds(stage):
    job = stage.submit(mpijob(run={"cleanPodPolicy": "Running"}))
    assert set(stage.pods()) == WORKERS and all(map(work.is_released, stage.pods().values()))
    assert conditions(job) == {"Created": ("True", "MPIJobCreated")} and job["status"]["startTime"]
    assert discovered(stage) == []

    job = stage.start(job)
    assert conditions(job)["Running"] == ("True", "MPIJobRunning")
    assert job["status"]["replicaStatuses"] == {"Launcher": {"active": 1}, "Worker": {"active": 2}}
    assert discovered(stage) == sorted(WORKERS) and not stage.timers(job)

    stage.complete(job)
    job = stage.settle(job)
    assert list(conditions(job).items())[1:] == [
        ("Running", ("False", "MPIJobRunning")),
        ("Succeeded", ("True", "MPIJobSucceeded")),
    ]
    assert job["status"]["completionTime"] == stage.find(apis.JOB, "pi-launcher")["status"]["completionTime"]
    assert job["status"]["replicaStatuses"] == {"Launcher": {"succeeded": 1}, "Worker": {}}
    assert set(stage.pods()) == {"pi-launcher-pod"}
    assert stage.reasons(job) == ["MPIJobCreated", "MPIJobRunning", "MPIJobSucceeded"]
    stage.writes.clear()
    stage.settle(job)
    assert stage.writes == []


def test_the_key_is_made_once_and_not_before_the_first_start(stage):
    job = stage.submit(mpijob(run={"suspend": True}))
    assert not any(stage.all(api) for api in (apis.SECRET, apis.SERVICE, apis.JOB, apis.POD))
    assert conditions(job) == {
        "Created": ("True", "MPIJobCreated"),
        "Suspended": ("True", "MPIJobSuspended"),
        "Running": ("False", "MPIJobSuspended"),
    }
    assert "startTime" not in job["status"]
    stage.settle(stage.patch(job, suspend(False)))
    secret = stage.find(apis.SECRET, "pi-ssh")
    stage.settle(stage.patch(job, suspend(True)))
    stage.settle(stage.patch(job, suspend(False)))
    assert stage.find(apis.SECRET, "pi-ssh") == secret


def test_the_launcher_waits_for_every_worker_on_each_start(stage):
    job = stage.submit(mpijob(run={"suspend": True}, launcherCreationPolicy="WaitForWorkersReady"))
    for _ in range(2):
        stage.settle(stage.patch(job, suspend(False)))
        stage.start_pod("pi-worker-0")
        stage.start_pod("pi-worker-1", ready=False)
        stage.settle(job)
        assert not stage.all(apis.JOB)
        stage.start_pod("pi-worker-1")
        stage.settle(job)
        assert work.is_released(stage.find(apis.JOB, "pi-launcher"))
        stage.settle(stage.patch(job, suspend(True)))
        assert not uids(stage)


def test_workers_that_are_stopping_are_not_taken_for_ready(stage):
    job = stage.start(stage.submit(mpijob(launcherCreationPolicy="WaitForWorkersReady")))
    stage.slow_to_stop(*WORKERS)
    stage.settle(stage.patch(job, suspend(True)))
    job = stage.settle(stage.patch(job, suspend(False)))
    assert not stage.all(apis.JOB) and not objects.is_true(job, "Running")
    assert job["status"]["replicaStatuses"]["Worker"] == {}
    stage.stop(*WORKERS)
    stage.settle(job)
    assert discovered(stage) == [] and not stage.all(apis.JOB)
    assert objects.is_true(stage.start(job), "Running")


def test_a_resumed_job_gets_the_edited_template_and_a_new_start_time(stage):
    job = stage.start(
        stage.submit(mpijob(launcher=template("launcher", metadata={"labels": {"old": "yes"}})))
    )
    first_start = job["status"]["startTime"]
    job = stage.settle(stage.patch(job, suspend(True)))
    assert not uids(stage) and job["status"]["startTime"] == first_start
    edited = template("launcher", container={"image": "example.com/mpi:2"}) | {"metadata": None}
    stage.patch(job, {"spec": {"mpiReplicaSpecs": {"Launcher": {"template": edited}}}})
    stage.wait(30)
    job = stage.settle(stage.patch(job, suspend(False)))
    pod = stage.find(apis.JOB, "pi-launcher")["spec"]["template"]
    assert pod["spec"]["containers"][0]["image"] == "example.com/mpi:2" and "old" not in objects.labels(pod)
    assert conditions(job)["Suspended"] == ("False", "MPIJobResumed")
    assert job["status"]["startTime"] > first_start
    assert {"MPIJobSuspended", "MPIJobResumed"} <= set(stage.reasons(job))


def test_an_evicted_worker_fails_the_job_once_and_for_all(stage):
    job = stage.start(stage.submit(mpijob()))
    stage.annotate(job, "ebb.dev/retries", "0")
    stage.slow_to_stop("pi-launcher-pod")
    stage.evict_pod("pi-worker-1")
    failed = stage.settle(job)
    assert conditions(failed)["Failed"] == ("True", "MPIJobEvicted") and failed["status"]["completionTime"]
    assert "pi-worker-1" in message(failed, "Failed") and "low on memory" in message(failed, "Failed")
    assert [name for name, pod in stage.pods().items() if not objects.is_terminating(pod)] == ["pi-worker-1"]
    stage.complete(job)
    assert stage.settle(job)["status"] == failed["status"]


@pytest.mark.parametrize("how", [{"launcher": ELASTIC}, {"annotations": {"ebb.dev/elastic": "true"}}])
def test_an_elastic_job_replaces_an_evicted_worker(stage, how):
    job = stage.start(stage.submit(mpijob(**how)))
    before = uids(stage)
    stage.evict_pod("pi-worker-1")
    job = stage.settle(job)
    assert objects.is_true(job, "Running") and discovered(stage) == ["pi-worker-0"]
    assert [name for name, uid in uids(stage).items() if uid != before[name]] == ["pi-worker-1"]


def test_failed_workers_are_replaced_within_the_backoff_limit_and_the_cause_is_named(stage):
    job = stage.start(stage.submit(mpijob(run={"backoffLimit": 1})))
    stage.end_pod("pi-worker-0", 137, "OOMKilled")
    job = stage.settle(job)
    assert stage.pods()["pi-worker-0"]["status"]["phase"] == "Pending" and not objects.is_true(job, "Running")
    job = stage.start_workers(job)
    assert "pod pi-worker-0 ran out of memory" in message(job, "Running") and objects.is_true(job, "Running")

    stage.end_pod("pi-worker-1", 137, "OOMKilled")
    job = stage.settle(job)
    assert conditions(job)["Failed"] == ("True", "MPIJobWorkerFailed")
    assert "pod pi-worker-1 ran out of memory" in message(job, "Failed")
    assert set(uids(stage)) == {"pi-worker-1"}


def test_a_looping_launcher_is_blamed_on_the_worker_that_ran_out_of_memory(stage):
    manifest = mpijob()
    manifest["spec"]["mpiReplicaSpecs"]["Worker"]["restartPolicy"] = "OnFailure"
    job = stage.start(stage.submit(manifest))
    stage.start_pod("pi-worker-1", last={"terminated": {"exitCode": 137, "reason": "OOMKilled"}})
    looping = {"waiting": {"reason": "CrashLoopBackOff"}}
    stage.pod_status("pi-launcher-pod", "Running", looping, last={"terminated": {"exitCode": 9}})
    assert "pi-worker-1 ran out of memory" in message(stage.settle(job), "Running")
    stage.delete(stage.pods()["pi-launcher-pod"])  # as the Job controller does at the limit
    stage.end_job("pi-launcher", "BackoffLimitExceeded", failed=1)
    job = stage.settle(job)
    assert conditions(job)["Failed"] == ("True", "BackoffLimitExceeded")
    assert "exit code 9" in message(job, "Failed") and "pi-worker-1 ran out of memory" in message(
        job, "Failed"
    )


def test_a_worker_that_ends_before_the_launcher_starts_does_not_hang_the_job(stage):
    job = stage.submit(mpijob(launcherCreationPolicy="WaitForWorkersReady", run={"backoffLimit": 0}))
    stage.end_pod("pi-worker-0")
    assert "pi-worker-0 ended before the launcher started" in message(stage.settle(job), "Failed")


def test_a_worker_that_dies_after_the_launchers_pod_succeeded_costs_no_result(stage):
    job = stage.start(stage.submit(mpijob()))
    stage.end_pod("pi-launcher-pod")
    stage.evict_pod("pi-worker-0")
    stage.settle(job)
    stage.end_job("pi-launcher")
    assert objects.is_true(stage.settle(job), "Succeeded")


def test_a_launcher_that_is_deleted_after_its_pod_succeeded_costs_no_result(stage):
    job = stage.start(stage.submit(mpijob()))
    stage.end_pod("pi-launcher-pod")
    stage.settle(job)
    stage.delete(stage.find(apis.JOB, "pi-launcher"))
    assert objects.is_true(stage.settle(job), "Succeeded")


def test_a_failed_launcher_pod_lends_its_reason(stage):
    job = stage.start(stage.submit(mpijob()))
    stage.annotate(job, "ebb.dev/retries", "0")
    stage.evict_pod("pi-launcher-pod")
    stage.end_job("pi-launcher", "BackoffLimitExceeded", failed=1)
    job = stage.settle(job)
    assert conditions(job)["Failed"] == ("True", "BackoffLimitExceeded/Evicted")
    assert job["status"]["replicaStatuses"] == {"Launcher": {"failed": 1}, "Worker": {"active": 2}}


def test_a_deleted_worker_comes_back_and_a_deleted_launcher_does_not(stage):
    job = stage.start(stage.submit(mpijob()))
    stage.delete(stage.pods()["pi-worker-0"])
    stage.settle(job)
    assert stage.pods()["pi-worker-0"]["status"]["phase"] == "Pending"
    stage.delete(stage.find(apis.JOB, "pi-launcher"))
    assert conditions(stage.settle(job))["Failed"] == ("True", "WorkLost")
    assert not stage.all(apis.JOB) and WORKERS.isdisjoint(stage.pods())


def test_the_deadline_runs_while_the_launcher_awaits_workers_and_restarts_on_resume(stage):
    job = stage.submit(
        mpijob(launcherCreationPolicy="WaitForWorkersReady", run={"activeDeadlineSeconds": 600})
    )
    assert len(stage.timers(job)) == 1
    stage.wait(500)
    stage.settle(stage.patch(job, suspend(True)))
    assert not stage.timers(job)
    stage.wait(500)
    stage.settle(stage.patch(job, suspend(False)))
    stage.wait(599)
    assert "Failed" not in conditions(stage.settle(job))
    stage.wait(1)
    assert conditions(stage.settle(job))["Failed"] == ("True", "DeadlineExceeded")
    assert not stage.pods() and not stage.timers(job)


@pytest.mark.parametrize(
    ("policy", "left", "active"),
    [(None, WORKERS, 1), ("None", WORKERS, 1), ("Running", {"pi-worker-1"}, None), ("All", set(), None)],
)
def test_clean_up_policies_and_truthful_counts(stage, policy, left, active):
    job = stage.start(stage.submit(mpijob(run={"cleanPodPolicy": policy})))
    stage.end_pod("pi-worker-1")
    stage.complete(job)
    job = stage.settle(job)
    assert set(stage.pods()) == left | {"pi-launcher-pod"}
    assert job["status"]["replicaStatuses"]["Worker"].get("active") == active


def test_a_ttl_of_zero_waits_for_the_outcome_to_be_recorded(stage):
    job = stage.start(stage.submit(mpijob(run={"ttlSecondsAfterFinished": 0})))
    assert "ttlSecondsAfterFinished" not in stage.find(apis.JOB, "pi-launcher")["spec"]
    stage.complete(job)
    stage.wait(3600)  # the functions sleep
    job = stage.settle(job)
    assert objects.is_true(job, "Succeeded") and job["status"]["replicaStatuses"]["Launcher"] == {
        "succeeded": 1
    }
    assert stage.settle(job) == job and not stage.all(apis.JOB)


@pytest.mark.parametrize("deletes_job", ["false", "true"])
def test_the_ttl_has_a_timer_and_removes_the_job_itself_only_on_request(stage, deletes_job):
    stage.configure(mpi_ttl_deletes_job=deletes_job)
    job = stage.start(stage.submit(mpijob(run={"ttlSecondsAfterFinished": 600})))
    stage.complete(job)
    stage.settle(job)
    assert stage.all(apis.JOB) and len(stage.timers(job)) == 1
    stage.wait(601)
    if deletes_job == "true":
        assert stage.settle(job) is None
    else:
        assert stage.settle(job) and not stage.all(apis.JOB) and not stage.timers(job)


@pytest.mark.parametrize("as_worker", [False, True])
def test_scaling_keeps_the_launcher_and_exactly_the_wanted_workers(stage, as_worker):
    job = stage.start(stage.submit(mpijob(runLauncherAsWorker=as_worker)))
    before = uids(stage)
    stage.start_workers(stage.settle(stage.patch(job, scaled(4))))
    assert len(discovered(stage)) == 4 + as_worker
    job = stage.settle(stage.patch(job, scaled(2)))
    assert uids(stage) == before and objects.is_true(job, "Running")
    assert discovered(stage) == ["pi-launcher"] * as_worker + sorted(WORKERS)
    assert stage.find(apis.CONFIG_MAP, "pi-config")["data"]["hostfile"].count("\n") == 2 + as_worker


def test_clean_up_reaches_workers_beyond_the_present_count(stage):
    job = stage.start(stage.submit(mpijob(workers=3, run={"cleanPodPolicy": "All"})))
    stage.complete(job)
    stage.settle(stage.patch(job, scaled(1)))
    assert set(stage.pods()) == {"pi-launcher-pod"}


def test_an_edit_cures_a_worker_that_cannot_be_scheduled(stage):
    job = stage.submit(mpijob(worker=template("worker", nodeSelector={"zone": "nowhere"})))
    stage.start_pod("pi-worker-0")
    unschedulable = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": "0/3"}
    stage.set_status(stage.pods()["pi-worker-1"], {"conditions": [unschedulable]})
    job = stage.settle(job)
    assert conditions(job)["Running"] == ("False", "Unschedulable") and "pi-worker-1" in message(
        job, "Running"
    )
    cure = {"Worker": {"template": {"spec": {"nodeSelector": None}}}}
    stage.settle(stage.patch(job, {"spec": {"mpiReplicaSpecs": cure}}))
    assert [name for name, pod in stage.pods().items() if "nodeSelector" in pod["spec"]] == ["pi-worker-0"]
    assert objects.is_true(stage.start(job), "Running")


def test_a_launcher_whose_pod_is_forbidden_says_so(stage):
    job = stage.start_workers(stage.submit(mpijob()))
    launcher = stage.set_status(
        stage.find(apis.JOB, "pi-launcher"), {"startTime": job["status"]["startTime"]}
    )
    about = {"kind": "Job", "namespace": stage.namespace, "name": "pi-launcher", "uid": objects.uid(launcher)}
    text = "Error creating: exceeded quota: pods"
    stage.add(apis.EVENT.new("refusal", involvedObject=about, reason="FailedCreate", message=text))
    job = stage.settle(job)
    assert message(job, "Running") == "the pods of Job pi-launcher cannot be created: exceeded quota: pods"
    stage.start_pod(stage.spawn("pi-launcher"))
    assert objects.is_true(stage.settle(job), "Running") and not stage.timers(job)


def test_a_refused_worker_fails_the_job_and_a_quota_only_delays_it(stage):
    relent = stage.refuse("POST", "pods", 403, "exceeded quota: compute")
    job = stage.submit(mpijob())
    assert "exceeded quota" in KIND.stored(job).message and stage.timers(job)
    relent()
    assert objects.is_true(stage.start(stage.settle(job)), "Running")
    stage.refuse("POST", "pods", 422, "spec.containers[0].ports[0]: Invalid value")
    assert "ports[0]: Invalid value" in message(stage.submit(mpijob("other")), "Failed")


def test_a_job_for_multikueue_is_left_alone(stage):
    stage.submit(mpijob(run={"managedBy": "kueue.x-k8s.io/multikueue"}))
    assert stage.writes == []


def test_a_cancelled_job_stops_every_pod_and_can_run_again(stage):
    job = stage.start(stage.submit(mpijob()))
    job = stage.settle(stage.annotate(job, well_known.CANCEL, "true"))
    assert KIND.stored(job).phase is Phase.CANCELLED and not uids(stage)
    job = stage.settle(stage.annotate(job, well_known.RERUN, "1"))
    assert list(conditions(job)) == ["Created"] and "completionTime" not in job["status"]
    assert objects.is_true(stage.start(job), "Running")


def test_an_ignored_restart_policy_is_reported(stage):
    job = stage.submit(mpijob(launcher=template("launcher", restartPolicy="OnFailure")))
    assert "SetPodTemplateRestartPolicy" in stage.reasons(job)
    assert stage.find(apis.JOB, "pi-launcher")["spec"]["template"]["spec"]["restartPolicy"] == "Never"
