"""A PyTorchJob's outcome, restarts, changes of size and clean-up. The test plays the kubelet."""

import pytest

from ebb.core import apis, objects, work
from ebb.lifecycle import preview
from tests.support.kueue import Kueue
from tests.support.mpi import conditions, message, template
from tests.support.pytorch import pytorchjob, scaled

MASTER, FIRST, SECOND = "fit-master-0", "fit-worker-0", "fit-worker-1"
CPU = {"name": "cpu", "target": {"type": "Utilization", "averageUtilization": 80}}
ELASTIC = {"minReplicas": 1, "maxReplicas": 3, "metrics": [{"type": "Resource", "resource": CPU}]}
CRASH = {"terminated": {"exitCode": 1, "reason": "Error"}}


def running(stage, manifest=None, **options):
    return start_pods(stage, stage.submit(manifest or pytorchjob(**options)))


def start_pods(stage, job):
    for name, pod in stage.pods().items():
        if pod["status"]["phase"] == "Pending":
            stage.set_status(stage.start_pod(name), {"startTime": objects.timestamp(stage.clock())})
    return stage.settle(job)


def uids(stage):
    return {name: objects.uid(pod) for name, pod in stage.pods().items()}


def replaced(stage, before):
    return {name for name, uid in uids(stage).items() if before.get(name) != uid}


def state(job):
    return job["status"]["conditions"][-1]["type"]


def taken(stage, name):
    """The pod is drained, and has yet to end."""
    target = {"type": "DisruptionTarget", "status": "True", "reason": "EvictionByEvictionAPI"}
    target["lastTransitionTime"] = objects.timestamp(stage.clock())
    pod = stage.patch(stage.find(apis.POD, name), {"spec": {"nodeName": "node"}})
    stage.delete(stage.set_status(pod, {"conditions": [target]}))
    return [target]


def end(stage, name, code=0, **status):
    ended = {"exitCode": code, "finishedAt": objects.timestamp(stage.clock())}
    return stage.pod_status(name, "Failed" if code else "Succeeded", {"terminated": ended}, **status)


def test_the_master_decides_and_the_status_is_upstreams(stage):
    job = running(stage)
    selector = "training.kubeflow.org/job-name=fit,training.kubeflow.org/operator-name=pytorchjob-controller"
    selector += ",training.kubeflow.org/replica-type=worker"
    assert job["status"]["replicaStatuses"]["Worker"] == {"active": 2, "selector": selector}
    stage.end_pod(FIRST)
    assert state(stage.settle(job)) == "Running"
    stage.end_pod(MASTER)
    job = stage.settle(job)
    assert list(conditions(job).items()) == [
        ("Created", ("True", "PyTorchJobCreated")),
        ("Running", ("False", "PyTorchJobRunning")),
        ("Succeeded", ("True", "PyTorchJobSucceeded")),
    ]
    assert job["status"]["replicaStatuses"]["Worker"] == {"succeeded": 2, "selector": selector}
    assert job["status"]["startTime"] <= job["status"]["completionTime"]


@pytest.mark.parametrize(("elastic", "after_one"), [(None, "Running"), (ELASTIC, "Succeeded")])
def test_without_a_master_all_workers_decide_or_in_an_elastic_job_any(stage, elastic, after_one):
    job = running(stage, master=False, elasticPolicy=elastic)
    stage.end_pod(SECOND)
    assert state(stage.settle(job)) == after_one
    stage.end_pod(FIRST)
    assert state(stage.settle(job)) == "Succeeded"


def test_a_rank_that_ended_well_may_be_deleted_and_runs_again_only_with_the_others(stage):
    job = running(stage)
    stage.delete(stage.end_pod(FIRST))
    assert state(stage.settle(job)) == "Running" and set(stage.pods()) == {MASTER, SECOND}
    stage.end_pod(SECOND, 1)
    stage.settle(job)
    assert set(stage.pods()) == {MASTER, FIRST, SECOND}


def test_all_ranks_restart_together_once_the_last_is_gone(stage):
    job = running(stage, run={"backoffLimit": 1})
    stage.slow_to_stop(MASTER)
    stage.end_pod(FIRST, 137, "OOMKilled")
    stage.end_pod(SECOND, 1)
    job = stage.settle(job)
    assert set(stage.pods()) == {MASTER} and objects.is_terminating(stage.pods()[MASTER])
    stage.stop(MASTER)
    job = stage.settle(job)
    assert list(map(work.attempt_of, stage.pods().values())) == ["2"] * 3
    assert list(conditions(job)) == ["Created", "Restarting"] and "PyTorchJobRestarting" in stage.reasons(job)
    assert f"restart 1: container pytorch of pod {FIRST} ran out of memory" in message(job, "Restarting")
    assert list(conditions(start_pods(stage, job))) == ["Created", "Running"]
    stage.end_pod(SECOND, 3)
    job = stage.settle(job)
    assert conditions(job)["Failed"] == ("True", "PyTorchJobFailed")
    assert message(job, "Failed").endswith("exit code 3; no restart is left (backoffLimit is 1)")


@pytest.mark.parametrize(
    ("policy", "code", "then"),
    [("Never", 137, "Failed"), ("ExitCode", 127, "Failed"), ("ExitCode", 128, "Restarting")],
)
def test_the_restart_policy_decides(stage, policy, code, then):
    job = running(stage, restart=policy)
    stage.end_pod(FIRST, code)
    assert state(stage.settle(job)) == then


def test_a_role_that_must_never_restart_is_not_restarted_with_another(stage):
    manifest = pytorchjob(restart="ExitCode")
    manifest["spec"]["pytorchReplicaSpecs"]["Master"]["restartPolicy"] = "Never"
    job, before = running(stage, manifest), uids(stage)
    stage.end_pod(FIRST, 137)
    stage.settle(job)
    assert replaced(stage, before) == {FIRST}
    stage.end_pod(FIRST, 137, "OOMKilled"), stage.end_pod(MASTER, 1)
    assert "ran out of memory" in message(stage.settle(job), "Failed")


@pytest.mark.parametrize(("lasts", "then"), [(0, "Failed"), (3600, "Restarting")])
def test_a_program_that_keeps_failing_at_once_is_paused_and_then_given_up(stage, lasts, then):
    job, paused = stage.submit(pytorchjob(workers=1)), []
    for _ in range(7):
        stage.wait(lasts)
        stage.end_pod(MASTER, 1)
        job = stage.settle(job)
        paused.append(not stage.pods() and bool(stage.all(apis.PING_SOURCE)))
        stage.wait(80)
        job = stage.settle(job)
    assert state(job) == then and paused == [False, *[not lasts] * 5, False]


def test_restarts_by_the_kubelet_are_shown_and_counted_across_pods(stage):
    job = running(stage, workers=0, run={"backoffLimit": 1})
    stage.pod_status(MASTER, "Running", CRASH)
    assert state(stage.settle(job)) == "Restarting"
    stage.start_pod(MASTER, last=CRASH)
    assert state(stage.settle(job)) == "Running"
    for suspend in (True, False):
        stage.settle(stage.patch(job, {"spec": {"runPolicy": {"suspend": suspend}}}))
    stage.pod_status(MASTER, "Running", CRASH)
    assert "no restart is left" in message(stage.settle(job), "Failed")


@pytest.mark.parametrize(("deleted", "ending"), [(MASTER, []), (MASTER, [MASTER]), (FIRST, [FIRST, MASTER])])
def test_a_deleted_pod_is_a_failure_even_if_ranks_exit_well(stage, deleted, ending):
    job, before = running(stage), uids(stage)
    stage.delete(stage.find(apis.POD, deleted))
    stage.wait(3)
    for name in ending:
        end(stage, name)
    assert "was deleted" in message(stage.settle(job), "Restarting") and replaced(stage, before) == set(
        before
    )


@pytest.mark.parametrize("code", [0, 1])
def test_an_elastic_job_whose_ranks_end_beside_a_drained_one_is_retried(stage, code):
    job = running(stage, master=False, restart="Never", elasticPolicy=ELASTIC)
    end(stage, SECOND, code, conditions=taken(stage, SECOND))
    end(stage, FIRST, code)
    assert conditions(stage.settle(job))["Waiting"] == ("True", "Retrying")


@pytest.mark.parametrize(("seconds", "then"), [(599, "Succeeded"), (600, "Restarting")])
def test_a_crash_after_a_rank_has_finished_leaves_the_master_time_to_end(stage, seconds, then):
    job = running(stage)
    end(stage, FIRST), end(stage, SECOND, 134)
    stage.wait(seconds)
    if state(stage.settle(job)) == "Running":
        end(stage, MASTER)
    assert state(stage.settle(job)) == then


def test_neither_one_bad_worker_nor_a_wait_for_room_passes_for_a_program_that_always_fails(stage):
    elastic, plain = running(stage, master=False, elasticPolicy=ELASTIC), stage.submit(pytorchjob("big"))
    full = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": "no GPU"}
    for _ in range(8):
        stage.set_status(stage.find(apis.POD, "big-worker-0"), {"conditions": [full]})
        end(stage, SECOND, 1), end(stage, "big-master-0", 1)
        for seconds in (0, 300):
            stage.wait(seconds)
            elastic, plain = stage.settle(elastic), stage.settle(plain)
    assert state(elastic) == "Running" and "cannot be scheduled: no GPU" in message(plain, "Restarting")


def test_a_refused_autoscaler_or_too_few_workers_are_named_and_hold_nothing_up(stage):
    stage.refuse("PATCH", "horizontalpodautoscalers", 422, "no such metric")
    job = running(stage, master=False, elasticPolicy=ELASTIC | {"minReplicas": 2})
    assert objects.is_true(job, "Running") and "no such metric" in message(job, "Running")
    assert "its ranks expect 2 to 3" in message(stage.settle(stage.patch(job, scaled(1))), "Running")


def test_ranks_that_exit_well_because_one_is_drained_have_not_finished(stage):
    job = running(stage, run={"backoffLimit": 0})
    target = taken(stage, FIRST)
    stage.end_pod(MASTER)
    assert "Succeeded" not in conditions(stage.settle(job))
    stage.end_pod(FIRST, conditions=target)
    assert state(job := stage.settle(job)) == "Waiting" and stage.ledger(job).retries == 1
    assert set(stage.all(apis.SERVICE)) == {MASTER, FIRST, SECOND}, "the next attempt needs them"


def test_a_drain_that_takes_a_finished_rank_too_loses_nothing(stage):
    job = running(stage)
    target = taken(stage, MASTER)
    stage.delete(stage.end_pod(FIRST))
    stage.settle(job)
    stage.end_pod(MASTER, 143, conditions=target)
    assert state(stage.settle(job)) == "Waiting"


def test_a_drain_after_the_masters_end_takes_nothing_back(stage):
    job = running(stage)
    end = {"exitCode": 0, "finishedAt": objects.timestamp(stage.clock())}
    stage.pod_status(MASTER, "Succeeded", {"terminated": end})
    stage.wait(60)
    stage.end_pod(FIRST, conditions=taken(stage, FIRST))
    assert state(stage.settle(job)) == "Succeeded"


def test_the_container_pytorch_decides_wherever_it_stands(stage):
    pod = template("pytorch")
    pod["spec"]["containers"].insert(0, {"name": "proxy", "image": "proxy"})
    job = running(stage, workers=0, pod=pod)
    ends = {"proxy": {"running": {}}, "pytorch": {"terminated": {"exitCode": 0}}}
    statuses = [{"name": name, "state": end} for name, end in ends.items()]
    stage.set_status(stage.find(apis.POD, MASTER), {"containerStatuses": statuses})
    assert state(stage.settle(job)) == "Succeeded" and stage.pods()[MASTER]["spec"]["activeDeadlineSeconds"]


@pytest.mark.parametrize(("workers", "phase"), [(1, "Failed"), (0, "Running")])
def test_a_sidecars_crash_spends_no_restart(stage, workers, phase):
    pod = template("pytorch")
    pod["spec"]["containers"].append({"name": "board", "image": "board"})
    job = running(stage, workers=workers, pod=pod, run={"backoffLimit": 0})
    for program, now, then in (
        ({"running": {}}, "Running", "Running"),
        ({"terminated": {"exitCode": 0}}, phase, "Succeeded"),
    ):
        statuses = [{"name": "pytorch", "state": program}, {"name": "board", "state": CRASH}]
        stage.set_status(stage.find(apis.POD, MASTER), {"phase": now, "containerStatuses": statuses})
        assert objects.is_true(stage.settle(job), then)


def test_an_elastic_job_grows_and_shrinks_as_it_runs(stage):
    job, before = running(stage, master=False, elasticPolicy=ELASTIC), uids(stage)
    target = {"apiVersion": "kubeflow.org/v1", "kind": "PyTorchJob", "name": "fit"}
    assert stage.find(apis.AUTOSCALER, "fit")["spec"] == ELASTIC | {"scaleTargetRef": target}
    stage.settle(stage.patch(job, scaled(3)))
    assert replaced(stage, before) == {"fit-worker-2"}
    job = stage.settle(stage.patch(job, scaled(1)))
    assert uids(stage) == {FIRST: before[FIRST]} and set(stage.all(apis.SERVICE)) == {FIRST}
    job = stage.settle(stage.patch(job, {"spec": {"elasticPolicy": {"metrics": None}}}))
    assert not stage.all(apis.AUTOSCALER) and state(job) == "Running" and not stage.ledger(job).again


@pytest.mark.parametrize(("lost", "new"), [(SECOND, {SECOND}), (FIRST, {FIRST, SECOND})])
@pytest.mark.parametrize("is_evicted", [False, True])
def test_an_elastic_job_does_without_any_worker_but_the_host_of_its_rendezvous(stage, lost, new, is_evicted):
    run = {"backoffLimit": int(not is_evicted)}
    job, before = running(stage, master=False, elasticPolicy=ELASTIC, run=run), uids(stage)
    stage.evict_pod(lost) if is_evicted else stage.end_pod(lost, 1)
    stage.settle(job)
    stage.wait(10)
    stage.settle(job)
    assert replaced(stage, before) == new


def test_another_job_starts_again_at_its_new_size_but_not_for_a_bad_or_other_edit(stage):
    job, before = running(stage), uids(stage)
    assert "must be 1 to" in message(stage.settle(stage.patch(job, scaled(0))), "Running")
    stage.settle(stage.patch(job, {"spec": scaled(2)["spec"] | {"nprocPerNode": "2"}}))
    assert uids(stage) == before
    stage.settle(stage.patch(job, scaled(1)))
    assert replaced(stage, before) == set(stage.pods()) == {MASTER, FIRST}
    before = uids(stage)
    stage.settle(
        stage.patch(job, {"spec": {"pytorchReplicaSpecs": {"Master": None, "Worker": {"replicas": 2}}}})
    )
    assert replaced(stage, before) == set(stage.pods()) == {FIRST, SECOND}


def test_an_edit_replaces_a_gang_with_a_pod_that_cannot_start(stage):
    job, before = running(stage), uids(stage)
    stage.pod_status(FIRST, "Pending", {"waiting": {"reason": "ErrImagePull"}})
    assert conditions(stage.settle(job))["Running"] == ("False", "ImagePullFailed")
    edit = {"Worker": {"template": template("pytorch", container={"image": "other"})}}
    job = stage.settle(stage.patch(job, {"spec": {"pytorchReplicaSpecs": edit}}))
    assert replaced(stage, before) == set(before) and not stage.ledger(job).again


def test_a_suspended_job_keeps_no_child_and_a_queued_one_has_no_autoscaler(stage):
    job = running(stage, elasticPolicy=ELASTIC)
    job = stage.settle(stage.patch(job, {"spec": {"runPolicy": {"suspend": True}}}))
    assert state(job) == "Suspended" and not any(map(stage.all, (apis.POD, apis.SERVICE, apis.AUTOSCALER)))
    kueue = Kueue(stage)
    sets = kueue.workload(kueue.start(pytorchjob("queued", elasticPolicy=ELASTIC)))["spec"]["podSets"]
    assert [(each["name"], each["count"]) for each in sets] == [("master", 1), ("worker", 2)]
    assert len(stage.pods()) == 3 and not stage.all(apis.AUTOSCALER)
    job = stage.settle(stage.patch(stage.find(apis.PYTORCHJOB, "queued"), scaled(3)))
    assert (
        state(job) == "Queued"
        and not stage.pods()
        and kueue.workload(job)["spec"]["podSets"][1]["count"] == 3
    )
    assert len(stage.all(apis.SERVICE)) == 3, "Kueue may admit it at any moment"


@pytest.mark.parametrize(
    ("policy", "code", "left"),
    [
        (None, 0, {MASTER: False, FIRST: False}),
        (None, 1, {MASTER: False, FIRST: True}),
        ("Running", 0, {MASTER: False}),
        ("All", 0, {}),
    ],
)
def test_the_pods_that_are_left_and_which_of_them_are_stopped(stage, policy, code, left):
    job = running(stage, workers=1, restart="Never", run={"cleanPodPolicy": policy})
    stage.end_pod(MASTER, code)
    stage.settle(job)
    assert {name: "activeDeadlineSeconds" in pod["spec"] for name, pod in stage.pods().items()} == left
    assert set(stage.all(apis.SERVICE)) == set(left)


def test_the_deadline_ends_the_job_and_the_ttl_deletes_it(stage):
    job = running(stage, run={"activeDeadlineSeconds": 60, "ttlSecondsAfterFinished": 30})
    stage.wait(60)
    assert "longer than its 60 seconds" in message(stage.settle(job), "Failed")
    stage.wait(30)
    stage.settle(job)
    assert all(map(objects.is_terminating, stage.all(apis.PYTORCHJOB).values()))


def test_a_job_that_upstream_started_runs_on_whatever_it_has_survived(stage):
    job = stage.add(pytorchjob(run={"backoffLimit": 9}))
    for child in preview.render(pytorchjob()):
        labels = {k: v for k, v in objects.labels(child).items() if not k.startswith("ebb.dev/")}
        owners = [objects.owner_reference(job)]
        child["metadata"] = {"name": objects.name(child), "labels": labels, "ownerReferences": owners}
        child["spec"] |= {"restartPolicy": "OnFailure"} if child["kind"] == "Pod" else {}
        stage.add(child)
    for name in stage.pods():
        (status,) = stage.start_pod(name, last=CRASH)["status"]["containerStatuses"]
        stage.set_status(stage.find(apis.POD, name), {"containerStatuses": [status | {"restartCount": 9}]})
    said = [
        {"type": type_, "status": "True", "reason": f"PyTorchJob{type_}"} for type_ in ("Created", "Running")
    ]
    stage.set_status(job, {"conditions": said, "startTime": objects.timestamp(stage.clock())})
    before = uids(stage)
    assert state(stage.settle(job)) == "Running" and uids(stage) == before
    assert all(map(work.is_tracked, stage.pods().values()))
    stage.settle(stage.patch(job, scaled(1)))
    assert replaced(stage, before) == {MASTER, FIRST}
    stage.end_pod(MASTER)
    assert state(stage.settle(job)) == "Succeeded"
