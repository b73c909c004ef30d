"""Where quota is easily lost or given away twice. tests/api/queueing runs some on Kueue's CRDs too."""

import pytest

from ebb.core import apis, objects, well_known
from tests.support.kueue import queued, released_work
from tests.support.mpi import conditions, message, mpijob, template


def test_an_evicted_worker_fails_the_job_and_the_quota_returns_when_the_others_have_stopped(stage, kueue):
    job = stage.start(kueue.start(mpijob()))
    stage.annotate(job, "ebb.dev/retries", "0")
    stage.slow_to_stop("pi-worker-0")
    stage.evict_pod("pi-worker-1")
    job = stage.settle(job)
    assert conditions(job)["Failed"] == ("True", "MPIJobEvicted") and job["status"]["completionTime"]
    assert kueue.holds_quota(job)
    stage.stop("pi-worker-0")
    stage.settle(job)
    assert conditions(kueue.workload(job))["Finished"] == ("True", "Failed") and not released_work(stage)


def test_the_launcher_of_a_queued_job_waits_for_its_workers_on_each_admission(stage, kueue):
    job = stage.submit(queued(mpijob(launcherCreationPolicy="WaitForWorkersReady")))
    for _ in range(2):
        kueue.admit(job)
        stage.settle(job)
        stage.start_pod("pi-worker-0")
        stage.settle(job)
        assert not stage.all(apis.JOB)
        stage.start_workers(job)
        assert "Job/pi-launcher" in released_work(stage)
        kueue.evict(job)
        stage.settle(job)


def test_a_deleted_job_keeps_its_quota_until_its_last_pod_is_gone(stage, kueue):
    job = stage.start(kueue.start(mpijob(workers=1)))
    stage.slow_to_stop("pi-worker-0")
    for obj in (job, kueue.workload(job), *stage.all(apis.JOB).values(), *stage.pods().values()):
        stage.delete(obj)  # as the garbage collector does
    for plural in ("jobsets", "taskruns"):
        stage.refuse("GET", plural, 403, "Ebb has no rights on back ends that it does not use")
    stage.wait(60)
    stage.run("admit", job)
    assert kueue.holds_quota(job)
    stage.stop(*stage.pods())
    stage.run("admit", job)
    assert kueue.workload(job) is None


def test_so_does_one_whose_workload_has_a_second_owner(stage, kueue):
    job = stage.start(kueue.start(mpijob(workers=1)))
    other = objects.owner_reference(stage.add(apis.CONFIG_MAP.new("other"))) | {"controller": False}
    stage.slow_to_stop("pi-worker-0")
    for obj in (job, *stage.all(apis.JOB).values(), *stage.pods().values()):
        stage.delete(obj)
    stage.patch(kueue.workload(job), {"metadata": {"ownerReferences": [other]}})  # as the collector leaves it
    stage.run("admit", job)
    assert kueue.holds_quota(job)
    stage.stop(*stage.pods())
    stage.run("admit", job)
    assert not kueue.holds_quota(job)


def test_a_pod_that_never_stops_does_not_hold_a_deleted_jobs_quota_for_ever(stage, kueue):
    job = kueue.start(mpijob(workers=1))
    stage.slow_to_stop("pi-worker-0")
    for obj in (job, kueue.workload(job), *stage.all(apis.JOB).values(), *stage.pods().values()):
        stage.delete(obj)
    stage.wait(15 * 60)
    stage.sweep()
    assert kueue.workload(job) is None


def test_the_namesake_of_an_orphaning_job_gets_a_workload_of_its_own(stage, kueue):
    first = stage.submit(queued(mpijob()))
    stage.patch(kueue.workload(first), {"metadata": {"ownerReferences": None}})
    stage.delete(first)
    second = stage.submit(queued(mpijob()))
    assert objects.is_controlled_by(kueue.workload(second), second)
    stage.sweep()
    assert conditions(kueue.workload(first))["Finished"] == ("True", "OwnerNotFound")
    assert not objects.is_true(kueue.workload(second), "Finished")


def test_one_sweep_frees_the_workloads_of_fifty_jobs_whose_deletion_went_unheard(stage, kueue):
    jobs = [stage.add(queued(mpijob(f"job-{number}", workers=0))) for number in range(50)]
    for job in jobs:
        stage.run("admit", job)
        stage.delete(job)
    for workload in stage.all(apis.WORKLOAD).values():
        stage.delete(workload)
    assert len(stage.all(apis.WORKLOAD)) == 50
    stage.sweep()
    assert not stage.all(apis.WORKLOAD)


def test_kueues_word_on_a_mistyped_queue_shows_on_the_job(stage, kueue):
    job = stage.submit(queued(mpijob(), "mian"))
    kueue.refuse(job, "Inadmissible", "LocalQueue mian doesn't exist")
    job = stage.settle(job)
    assert "LocalQueue mian doesn't exist" in message(job, "Queued") and not stage.timers(job)
    assert "QueueUnavailable" in stage.reasons(job)
    before = objects.uid(kueue.workload(job))
    stage.settle(stage.patch(job, {"metadata": {"labels": {well_known.QUEUE: "main"}}}))
    assert (objects.uid(kueue.workload(job)), kueue.workload(job)["spec"]["queueName"]) == (before, "main")


def test_a_job_with_a_missing_priority_class_says_so_and_goes_on_when_it_appears(stage, kueue):
    job = stage.submit(queued(mpijob(), priority_class=kueue.unique("high")))
    assert f"WorkloadPriorityClass {kueue.unique('high')} does not exist" in message(job, "Waiting")
    assert kueue.workload(job) is None and stage.timers(job)
    kueue.priority_class("high", 100)
    job = stage.settle(job)
    assert kueue.workload(job)["spec"]["priority"] == 100 and not stage.timers(job)


def test_pods_carry_only_the_latest_flavor_and_all_that_the_user_asked_for(stage, kueue):
    term = {"matchExpressions": [{"key": "zone", "operator": "In", "values": ["a"]}]}
    affinity = {
        "nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [term]}}
    }
    job = stage.submit(queued(mpijob(worker=template("worker", affinity=affinity, nodeSelector={"os": "x"}))))
    templates = job["spec"]["mpiReplicaSpecs"]
    for name in ("spot", "reserved"):
        taint = {"key": name, "operator": "Exists"}
        kueue.admit(job, kueue.flavor(name, nodeLabels={"type": name}, tolerations=[taint]))
        assert stage.settle(job)["spec"]["mpiReplicaSpecs"] == templates
        pod = stage.pods()["pi-worker-0"]["spec"]
        assert (pod["nodeSelector"], pod["affinity"]) == ({"os": "x", "type": name}, affinity)
        assert [each for each in pod["tolerations"] if "/" not in each["key"]] == [taint]
        assert stage.find(apis.JOB, "pi-launcher")["spec"]["template"]["spec"]["nodeSelector"] == {
            "type": name
        }
        kueue.evict(job)
        stage.settle(job)


@pytest.mark.parametrize("policy", ["None", "Running", "All"])
def test_a_preempted_job_with_a_ttl_makes_room(stage, kueue, policy):
    job = stage.start(kueue.start(mpijob(run={"ttlSecondsAfterFinished": 0, "cleanPodPolicy": policy})))
    kueue.evict(job)
    job = stage.settle(job)
    assert not kueue.holds_quota(job) and not stage.pods() and not stage.all(apis.JOB)
    assert conditions(job)["Queued"] == ("True", "Preempted")


@pytest.mark.parametrize("label", ["main", None])
def test_workers_are_not_left_running_on_the_quota_of_a_finished_job(stage, kueue, label):
    job = stage.start(kueue.start(mpijob(run={"cleanPodPolicy": "None"})))
    stage.patch(job, {"metadata": {"labels": {well_known.QUEUE: label}}})
    stage.complete(job)
    stage.settle(job)
    assert not released_work(stage) and not kueue.holds_quota(job)


def test_an_outcome_wins_over_an_eviction_that_came_while_the_functions_slept(stage, kueue):
    job = stage.start(kueue.start(mpijob(run={"ttlSecondsAfterFinished": 0})))
    stage.complete(job)
    kueue.evict(job)
    assert objects.is_true(stage.settle(job), "Succeeded")
    assert conditions(kueue.workload(job))["Finished"] == ("True", "Succeeded")


def test_an_eviction_between_the_launchers_last_pod_and_its_jobs_verdict_does_not_run_it_again(stage, kueue):
    job = stage.start(kueue.start(mpijob()))
    stage.end_pod("pi-launcher-pod")
    kueue.evict(job)
    stage.settle(job)
    stage.end_job("pi-launcher")
    assert objects.is_true(stage.settle(job), "Succeeded")
