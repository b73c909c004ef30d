"""A Workload from its creation to its end. tests/api/queueing runs some on Kueue's CRDs too."""

import pytest

from ebb.core import apis, objects, well_known
from ebb.lifecycle.queueing import keys, scope
from tests.pure.mpijob.test_takeover import left_by_upstream
from tests.support import memory, mpi
from tests.support.kueue import CLUSTER_QUEUE, Kueue, queued, released_work
from tests.support.mpi import conditions, message, mpijob, scaled, template

K = keys.PREFIX


def labelled(**labels):
    return {"metadata": {"labels": {K + key.replace("_", "-"): value for key, value in labels.items()}}}


def assert_at_rest(stage, job):
    stage.writes.clear()
    stage.settle(job)
    assert stage.writes == [] and not stage.timers(job)


def test_a_job_waits_runs_and_returns_its_quota(stage, kueue):
    worker = template("worker", "1000m", container={"ports": [{"containerPort": 22}]})
    manifest = mpijob(worker=worker, run={"suspend": False}, annotations={"provreq.kueue.x-k8s.io/x": "y"})
    job = stage.submit(queued(manifest, max_exec_time_seconds="600"))
    workload = kueue.workload(job)
    assert objects.name(workload) == scope.workload_name("MPIJob", "kubeflow.org", "pi", objects.uid(job))
    assert objects.is_controlled_by(workload, job) and workload["metadata"]["finalizers"] == [keys.FINALIZER]
    assert objects.annotations(workload)["provreq.kueue.x-k8s.io/x"] == "y"
    spec = workload["spec"]
    assert (spec["queueName"], spec["maximumExecutionTimeSeconds"], spec["priority"]) == ("main", 600, 0)
    assert [(each["name"], each["count"]) for each in spec["podSets"]] == [("launcher", 1), ("worker", 2)]
    assert not stage.pods() and not stage.all(apis.JOB) and job["spec"]["runPolicy"]["suspend"] is True
    assert_at_rest(stage, job)

    kueue.admit(job)
    job = stage.start(stage.settle(job))
    assert job["spec"]["runPolicy"]["suspend"] is False and "Queued" not in conditions(job)
    pod = stage.pods()["pi-worker-0"]
    placed = {f"{K}podset": "worker", f"{K}local-queue-name": "main", f"{K}cluster-queue-name": CLUSTER_QUEUE}
    assert placed.items() <= objects.labels(pod).items()
    assert objects.annotations(pod)[f"{K}workload"] == objects.name(workload)
    assert_at_rest(stage, job)

    stage.complete(job)
    stage.settle(job)
    ended = kueue.workload(job)
    assert conditions(ended)["Finished"] == ("True", "Succeeded") and ended["status"]["admission"]
    assert objects.uid(ended) == objects.uid(workload) and not ended["metadata"].get("finalizers")
    assert {"CreatedWorkload", "Started", "FinishedWorkload"} <= set(stage.reasons(job))
    assert_at_rest(stage, job)


def test_pods_ready_follows_the_pods(stage, kueue):
    job = kueue.start(mpijob())
    seen = [conditions(kueue.workload(job))["PodsReady"]]
    for step in (stage.start, lambda _: stage.delete(stage.pods()["pi-worker-0"]), stage.start_workers):
        step(job)
        stage.settle(job)
        seen.append(conditions(kueue.workload(job))["PodsReady"])
    reasons = ["WaitForStart", "Started", "WaitForRecovery", "Recovered"]
    assert seen == list(zip(["False", "True"] * 2, reasons, strict=True))


@pytest.mark.parametrize(("reason", "at_once"), [("Preempted", "True"), ("PodsReadyTimeout", "False")])
def test_an_eviction_is_answered_once_the_pods_are_gone(stage, kueue, reason, at_once):
    stage.wait(0)
    job = stage.start(kueue.start(mpijob(workers=1)))
    stage.slow_to_stop("pi-worker-0")
    stage.wait(40)
    kueue.evict(job, reason, requeueState={"count": 2}, accumulatedPastExecutionTimeSeconds=5)
    job = stage.settle(job)
    assert kueue.holds_quota(job) and job["spec"]["runPolicy"]["suspend"] is True
    assert "another needs the room" in message(job, "Queued")
    stage.stop("pi-worker-0")
    stage.settle(job)
    workload = kueue.workload(job)
    assert conditions(workload) == {
        "QuotaReserved": ("False", "Pending"),
        "Admitted": ("False", "NoReservation"),
        "Evicted": ("True", reason),
        "Requeued": (at_once, reason),
        "PodsReady": ("False", "WaitForStart"),
    }
    rest = {key: value for key, value in workload["status"].items() if key != "conditions"}
    assert rest == {"requeueState": {"count": 2}, "accumulatedPastExecutionTimeSeconds": 45}
    assert_at_rest(stage, job)


def test_reserved_quota_starts_nothing_until_the_checks_pass_and_their_updates_reach_the_pods(stage, kueue):
    job = kueue.start(mpijob(), checks=[{"name": "nodes", "state": "Pending", "message": "two of three"}])
    assert "nodes: two of three" in message(job, "Queued") and not stage.pods()
    update = {"name": "worker", "annotations": {"request": "7"}, "nodeSelector": {"pool": "new"}}
    kueue.admit(job, checks=[{"name": "nodes", "state": "Ready", "podSetUpdates": [update]}])
    stage.settle(job)
    pod = stage.pods()["pi-worker-0"]
    assert objects.annotations(pod)["request"] == "7" and pod["spec"]["nodeSelector"] == {"pool": "new"}
    assert "nodeSelector" not in stage.find(apis.JOB, "pi-launcher")["spec"]["template"]["spec"]


def test_a_topology_assignment_leaves_kueues_gate_on_the_pods(stage, kueue):
    worker = template("worker", metadata={"annotations": {f"{K}podset-required-topology": "rack"}})
    domains = {"domainCount": 1, "podCounts": {"universal": 1}, "valuesPerLevel": [{"universal": "r1"}]}
    job = kueue.start(mpijob(worker=worker), topologyAssignment={"levels": ["rack"], "slices": [domains]})
    request = kueue.workload(job)["spec"]["podSets"][1]["topologyRequest"]
    assert request == {"required": "rack", "podIndexLabel": "training.kubeflow.org/replica-index"}
    launcher = stage.find(apis.JOB, "pi-launcher")["spec"]["template"]
    for pod, unconstrained in ((stage.pods()["pi-worker-0"], None), (launcher, "true")):
        assert pod["spec"]["schedulingGates"] == [{"name": f"{K}topology"}]
        assert objects.annotations(pod).get(f"{K}podset-unconstrained-topology") == unconstrained


def test_a_flavor_that_contradicts_the_job_fails_it_and_frees_the_quota(stage, kueue):
    flavor = kueue.flavor("spot", nodeLabels={"type": "spot"})
    job = kueue.start(mpijob(worker=template("worker", nodeSelector={"type": "own"})), flavor=flavor)
    assert f"ResourceFlavor {flavor} sets nodeSelector type to spot" in message(job, "Failed")
    assert conditions(kueue.workload(job))["Finished"] == ("True", "FailedToStart") and not stage.pods()


def test_an_edit_reaches_a_waiting_workload_in_place(stage, kueue):
    job = stage.submit(queued(mpijob(), max_exec_time_seconds="60"))
    before = kueue.workload(job)
    edit = {"template": template("worker", nodeSelector={"zone": "b"}), "replicas": 3}
    stage.patch(job, labelled(max_exec_time_seconds=None))
    stage.settle(stage.patch(job, {"spec": {"mpiReplicaSpecs": {"Worker": edit}}}))
    after = kueue.workload(job)
    worker = after["spec"]["podSets"][1]
    assert (worker["count"], worker["template"]["spec"]["nodeSelector"]) == (3, {"zone": "b"})
    assert objects.uid(after) == objects.uid(before) and "maximumExecutionTimeSeconds" not in after["spec"]
    assert_at_rest(stage, job)


def test_scaling_a_running_job_stops_it_and_queues_it_afresh(stage, kueue):
    job = stage.start(kueue.start(mpijob(workers=1)))
    before = objects.uid(kueue.workload(job))
    stage.slow_to_stop("pi-worker-0")
    stage.settle(stage.patch(job, scaled(3)))
    assert objects.uid(kueue.workload(job)) == before and list(stage.pods()) == ["pi-worker-0"]
    stage.stop("pi-worker-0")
    stage.settle(job)
    assert kueue.workload(job)["spec"]["podSets"][1]["count"] == 3 and not kueue.holds_quota(job)
    assert not released_work(stage)


def test_the_priority_follows_the_label_and_a_value_set_by_hand_stays(stage, kueue):
    low, high = kueue.priority_class("low", 1), kueue.priority_class("high", 9)
    job = kueue.start(queued(mpijob(), priority_class=low))
    stage.patch(kueue.workload(job), {"spec": {"priority": 5}})
    stage.settle(job)
    assert kueue.workload(job)["spec"]["priority"] == 5
    stage.settle(stage.patch(job, labelled(priority_class=high)))
    spec = kueue.workload(job)["spec"]
    assert (spec["priority"], spec["priorityClassRef"]["name"]) == (9, high) and released_work(stage)


def test_a_pause_deactivates_the_workload_and_suspend_alone_only_earns_a_warning(stage, kueue):
    job = kueue.start(mpijob())
    job = stage.settle(stage.patch(job, {"spec": {"runPolicy": {"suspend": True}}}))
    assert released_work(stage) and "SuspendIgnored" in stage.reasons(job)
    stage.settle(stage.annotate(job, well_known.PAUSE, "true"))
    assert kueue.workload(job)["spec"]["active"] is False and not stage.pods()
    kueue.evict(job, "Deactivated")
    stage.settle(job)
    assert not kueue.holds_quota(job)
    stage.settle(stage.annotate(job, well_known.PAUSE, None))
    assert kueue.workload(job)["spec"]["active"] is True and not stage.pods()


def test_a_paused_job_keeps_its_workload_active_until_its_last_pod_is_gone(stage, kueue):
    job = stage.start(kueue.start(mpijob(workers=1)))
    stage.slow_to_stop("pi-worker-0")
    stage.settle(stage.annotate(job, well_known.PAUSE, "true"))
    assert list(stage.pods()) == ["pi-worker-0"] and kueue.workload(job)["spec"].get("active", True)
    stage.stop("pi-worker-0")
    stage.settle(job)
    assert kueue.workload(job)["spec"]["active"] is False


def test_a_quick_resume_does_not_run_on_the_admission_that_the_pause_gave_up(stage, kueue):
    job = kueue.start(mpijob())
    stage.settle(stage.annotate(job, well_known.PAUSE, "true"))
    stage.settle(stage.annotate(job, well_known.PAUSE, None))
    assert kueue.workload(job)["spec"]["active"] is False and not released_work(stage)
    kueue.evict(job, "Deactivated")
    stage.settle(job)
    assert kueue.workload(job)["spec"]["active"] is True and not kueue.holds_quota(job)


def test_a_job_that_is_preempted_while_it_pauses_is_never_back_in_line():
    stage = mpi.Stage(server := memory.MemoryServer(without=memory.OPTIONAL))
    kueue = Kueue(stage)
    job = stage.start(kueue.start(mpijob(workers=1)))
    stage.slow_to_stop("pi-worker-0")
    stage.settle(stage.annotate(job, well_known.PAUSE, "true"))
    kueue.evict(job)
    versions = []
    server.watchers.append(lambda _, after: versions.append(after))
    stage.stop("pi-worker-0")
    stage.settle(job)
    written = [obj for obj in versions if obj and apis.WORKLOAD.describes(obj)]
    assert {obj["spec"].get("active") for obj in written} == {False} and not kueue.holds_quota(job)


def test_a_running_job_is_taken_over_with_the_workload_that_kueue_made(stage, kueue):
    kueue.configure("integrations: {}")
    job = left_by_upstream(stage, queued(mpijob()))
    metadata = {
        "name": "shortened",
        "labels": {keys.JOB_UID: objects.uid(job)},
        "ownerReferences": [objects.owner_reference(job)],
        "finalizers": [keys.FINALIZER],
    }
    counts = {"launcher": 1, "worker": 2}
    sets = [{"name": name, "count": n, "template": template(name, "1000m")} for name, n in counts.items()]
    theirs = stage.add(apis.WORKLOAD.new("", metadata=metadata, spec={"queueName": "main", "podSets": sets}))
    kueue.admit(job)
    pods = set(map(objects.uid, stage.pods().values()))
    stage.settle(job)
    assert set(map(objects.uid, stage.pods().values())) == pods
    assert objects.uid(kueue.workload(job)) == objects.uid(theirs) and kueue.holds_quota(job)
    stage.complete(job)
    stage.settle(job)
    assert conditions(kueue.workload(job))["Finished"] == ("True", "Succeeded")


def test_a_new_run_queues_again(stage, kueue):
    job = stage.start(kueue.start(mpijob()))
    stage.complete(job)
    stage.settle(job)
    job = stage.settle(stage.annotate(job, well_known.RERUN, "again"))
    assert objects.is_true(job, "Queued") and not released_work(stage)
    assert "Finished" not in conditions(kueue.workload(job)) and not kueue.holds_quota(job)
