"""The same story on both back ends, and under both sets of CRDs."""

from collections import Counter
from datetime import timedelta

import pytest
import yaml

from ebb.core import apis, objects, work
from ebb.core.errors import TransientError
from ebb.core.states import Phase
from ebb.kinds.trainjob.kind import KIND
from tests.support.trainjob import mpi_runtime, pod_patch, runtime, staged_runtime, step, trainjob
from tests.support.trainjob_stage import COMPLETE, JOBSET_STAGE, SUSPENDED, conditions, counts, message

native = pytest.mark.parametrize("stage", ["native"], indirect=True)
every_server = pytest.mark.parametrize(
    "stage", ["native", "native-upstream-crds", "jobset-upstream-crds", "jobset-in-memory"], indirect=True
)
jobset = pytest.mark.parametrize("stage", [JOBSET_STAGE], indirect=True)


@every_server
def test_a_job_runs_its_steps_with_no_condition_no_timer_and_no_idle_write(stage):
    assert counts(stage.start(staged_runtime(), trainer={"numNodes": 2})) == {"fetch": {}, "node": {}}
    stage.play(fetch="succeeded")
    job = stage.play(node="ready")
    assert counts(job) == {"fetch": {"succeeded": 1}, "node": {"ready": 1, "active": 1}}
    assert (conditions(job), stage.plane.timers(job)) == ([], [])
    stage.plane.writes.clear()
    stage.settle()
    assert stage.plane.writes == []

    job = stage.play(node="succeeded")
    assert (conditions(job), counts(job)["node"]) == (COMPLETE, {"succeeded": 1})
    assert stage.work, "finished work stays, and its logs with it"
    assert stage.plane.announced() == ["dev.ebb.job.started", "dev.ebb.job.succeeded"]


def test_a_failure_names_the_job_and_the_rank_that_caused_it(stage):
    stage.start(trainer={"numNodes": 2})
    for rank, reason in enumerate(("Error", "OOMKilled")):
        state = {"terminated": {"exitCode": 1, "reason": reason}}
        container = {
            "name": "node",
            "state": state,
            "image": "i",
            "imageID": "",
            "ready": False,
            "restartCount": 0,
        }
        stage.add_pod(f"rank-{rank}", {"phase": "Failed", "containerStatuses": [container]}, rank=rank)
    job = stage.play(node="failed")
    assert (conditions(job), counts(job)) == ([("Failed", "True", "FailedJobs")], {"node": {"failed": 1}})
    assert "train-node-0" in message(job)
    assert "pod rank-1 ran out of memory" in message(job)


def placement(zone, **selector):
    terms = [{"matchExpressions": [{"key": "zone", "operator": "In", "values": [zone]}]}]
    required = {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}
    return {"nodeSelector": selector, "affinity": {"nodeAffinity": required}}


def check_resume_with_new_placement(stage, spelled):
    stage.start(staged_runtime(), **spelled(placement("a", old="1", both="1")))
    stage.play(fetch="succeeded")
    stage.play(node="ready")
    claim = stage.get(apis.CLAIM, "data-train")
    job = stage.edit(suspend=True)
    if stage.backend == "jobset":
        assert stage.work[0]["spec"]["suspend"]
        job = stage.play(node="suspended")
    assert (conditions(job), counts(job)) == (
        SUSPENDED,
        {"fetch": {"succeeded": 1}, "node": {"suspended": 1}},
    )

    wanted = placement("b", both="2")
    job = stage.edit(suspend=False, **spelled(wanted))
    assert {field: stage.pod_spec()[field] for field in wanted} == wanted
    assert conditions(job) == [("Suspended", "False", "Resumed")]
    assert counts(job) == {"fetch": {"succeeded": 1}, "node": {}}
    assert objects.uid(stage.get(apis.CLAIM, "data-train")) == objects.uid(claim)
    assert conditions(stage.play(node="ready")) == []
    job = stage.play(node="succeeded")
    assert (conditions(job), counts(job)) == (COMPLETE, {"fetch": {"succeeded": 1}, "node": {"succeeded": 1}})


@every_server
def test_a_resume_takes_exactly_the_new_patches_and_repeats_no_step(stage):
    check_resume_with_new_placement(stage, lambda spec: {"runtimePatches": [pod_patch(spec)]})


@pytest.mark.parametrize("stage", ["native", "jobset-in-memory"], indirect=True)
def test_a_resume_takes_exactly_the_new_overrides(stage):
    targets = [{"name": "node"}]
    check_resume_with_new_placement(
        stage, lambda spec: {"podTemplateOverrides": [{"targetJobs": targets, "spec": spec}]}
    )


@jobset
def test_an_unchanged_jobset_is_resumed_in_place(stage):
    stage.start(staged_runtime())
    stage.play(fetch="succeeded", node="ready")
    (before,) = stage.work
    stage.edit(suspend=True)
    stage.edit(suspend=False)
    (after,) = stage.work
    assert (objects.uid(after), after["spec"]["suspend"]) == (objects.uid(before), False)
    assert after["spec"]["replicatedJobs"] == work.rearm_patch(before, 2)["spec"]["replicatedJobs"]
    assert (work.attempt_of(before), work.attempt_of(after)) == ("1", "2")


@native
def test_a_suspended_job_counts_as_active_until_its_pods_are_gone(stage):
    stage.start()
    stage.play(node="ready")
    stage.plane.patch(stage.job, {"spec": {"suspend": True}})
    assert counts(stage.settle(collect_garbage=False))["node"]["active"] == 1
    assert counts(stage.settle()) == {"node": {"suspended": 1}}


@native
def test_an_mpi_job_resumes_at_another_size_with_its_old_key(stage):
    stage.start(mpi_runtime(), trainer={"numNodes": 2})
    key = stage.get(apis.SECRET, "train-mpi-ssh-auth")["data"]
    stage.edit(suspend=True)
    stage.edit(suspend=False, trainer={"numNodes": 3})
    assert stage.get(apis.JOB, "train-node-0")["spec"]["parallelism"] == 3
    assert len(stage.get(apis.CONFIG_MAP, "train-mpi-hostfile")["data"]["hostfile"].splitlines()) == 3
    assert stage.get(apis.SECRET, "train-mpi-ssh-auth")["data"] == key


def test_work_that_is_gone_before_its_end_was_seen_never_runs_again(stage):
    stage.start(runtime(ttlSecondsAfterFinished=0))
    stage.play(node="ready")
    stage.play(node="succeeded", settle=False)
    stage.delete(stage.work[0])
    assert (conditions(stage.settle()), stage.work) == ([("Failed", "True", "WorkLost")], [])


def test_the_runtimes_ttl_removes_the_work_after_its_outcome_is_stored(stage):
    stage.start(staged_runtime(ttlSecondsAfterFinished=600))
    stage.play(fetch="succeeded")
    finished = stage.play(node="succeeded")
    stage.wait(590)
    assert stage.work and len(stage.plane.timers(stage.job)) == 1
    assert len(stage.list(apis.SERVICE)) == (stage.work[0]["kind"] == "Job")  # a JobSet makes its own
    assert [objects.is_terminating(claim) for claim in stage.list(apis.CLAIM)] == [False]
    job = stage.wait(11)
    assert job["status"] == finished["status"]
    assert (stage.work, stage.list(apis.SERVICE), stage.plane.timers(job)) == ([], [], [])
    assert all(map(objects.is_terminating, stage.list(apis.CLAIM)))


@native
def test_the_jobs_own_ttl_removes_it_after_its_end_was_announced(stage):
    stage.start(ttlSecondsAfterFinished=0)
    job = stage.play(node="succeeded")
    assert job is None or objects.is_terminating(job)
    assert stage.plane.announced()[-1] == "dev.ebb.job.succeeded"


@every_server
def test_the_pods_go_at_the_deadline_even_if_the_first_delete_fails(stage):
    stage.start(activeDeadlineSeconds=3600)
    job = stage.play(node="ready")
    assert len(stage.plane.timers(job)) == 1
    assert conditions(stage.wait(3500)) == []

    def fail_deletes(call):
        if call.method == "DELETE" and "pingsources" not in call.path:
            raise TransientError("500 Internal Server Error")

    stage.plane.before_call = fail_deletes
    with pytest.raises(TransientError):
        stage.wait(101)
    assert conditions(stage.plane.get(job)) == [("Failed", "True", "DeadlineExceeded")]
    assert stage.work and stage.plane.timers(job), "the timer is what wakes the job again"
    stage.plane.before_call = None
    stage.settle()
    assert (stage.work, stage.plane.timers(job)) == ([], [])


def test_the_deadline_rests_during_a_suspension_and_starts_anew(stage):
    stage.start(activeDeadlineSeconds=1000)
    stage.wait(900)
    stage.edit(suspend=True)
    assert (conditions(stage.wait(5000)), stage.plane.timers(stage.job)) == (SUSPENDED, [])
    stage.edit(suspend=False)
    stage.play(node="ready")
    assert conditions(stage.wait(900)) == []
    assert conditions(stage.wait(101)) == [("Failed", "True", "DeadlineExceeded")]


@every_server
def test_a_cancelled_job_is_failed_with_a_reason_of_its_own_and_can_run_again(stage):
    stage.start()
    stage.plane.annotate(stage.job, "ebb.dev/cancel", "true")
    job = stage.settle()
    assert (conditions(job), stage.work) == ([("Failed", "True", "Cancelled")], [])
    assert KIND.stored(job).phase is Phase.CANCELLED
    stage.plane.annotate(stage.job, "ebb.dev/rerun", "1")
    stage.settle()
    assert conditions(stage.play(node="succeeded")) == COMPLETE


def test_a_runtime_stuck_on_the_old_finalizer_goes_and_its_job_carries_on(stage):
    given = staged_runtime()
    given["metadata"]["finalizers"] = ["trainer.kubeflow.org/resource-in-use"]
    stage.start(given)
    stuck = stage.get(apis.TRAINING_RUNTIME, "runtime")
    stage.delete(stuck)
    assert stage.plane.get(stuck)
    stage.plane.run("reconcile", stuck)
    assert stage.plane.get(stuck) is None
    stage.edit(suspend=True)
    stage.edit(suspend=False)
    stage.play(fetch="succeeded")
    assert conditions(stage.play(node="succeeded")) == COMPLETE


@native
def test_a_run_keeps_the_runtime_that_it_first_saw_and_a_rerun_looks_again(stage):
    stage.start(suspend=True)
    edited = runtime(step(container={"image": "edited"}))
    stage.plane.patch(stage.get(apis.TRAINING_RUNTIME, "runtime"), {"spec": edited["spec"]})
    stage.edit(suspend=False)
    assert stage.pod_spec()["containers"][0]["image"] == "dev.local/host"
    stage.play(node="failed")
    stage.plane.annotate(stage.job, "ebb.dev/rerun", "1")
    stage.settle()
    assert stage.pod_spec()["containers"][0]["image"] == "edited"
    kept = yaml.safe_load(stage.get(apis.CONFIG_MAP, "train-runtime-snapshot")["data"]["runtime"])
    assert kept["spec"] == stage.get(apis.TRAINING_RUNTIME, "runtime")["spec"]


@native
def test_a_job_waits_for_its_runtime_and_then_drops_the_condition(stage):
    stage.create(trainjob())
    job = stage.settle()
    assert conditions(job) == [("Waiting", "True", "RuntimeNotFound")]
    assert stage.plane.timers(job)
    stage.create(runtime())
    assert (conditions(stage.settle()), len(stage.work), stage.plane.timers(job)) == ([], 1, [])


def test_a_former_namesakes_snapshot_and_pods_are_waited_out(stage):
    former = stage.start(suspend=True)
    pod = stage.add_pod("former", {"phase": "Running"})
    stage.delete(former)
    stage.create(trainjob())
    assert "waiting for an earlier ConfigMap/train-runtime-snapshot" in message(stage.settle())
    stage.delete(stage.get(apis.CONFIG_MAP, "train-runtime-snapshot"))
    assert "waiting for Pod/former" in message(stage.settle())
    assert stage.work == []
    stage.delete(pod)
    assert (conditions(stage.settle()), len(stage.work)) == ([], 1)


@jobset
def test_a_strangers_jobset_is_neither_mirrored_nor_touched(stage):
    stage.create(apis.JOBSET.new("train", spec={"replicatedJobs": [step()]}))
    stage.play(node="succeeded", settle=False)
    before = stage.work
    job = stage.start()
    assert conditions(job) == [("Waiting", "True", "NameTaken")]
    assert "JobSet/train exists already" in message(job)
    assert stage.work == before


def test_a_gpu_request_without_a_limit_fails_the_job(stage):
    job = stage.start(trainer={"resourcesPerNode": {"requests": {"nvidia.com/gpu": 1}}})
    assert (conditions(job), stage.work) == ([("Failed", "True", "InvalidSpec")], [])
    assert "nvidia.com/gpu has a request and no limit" in message(job)


@native
def test_a_job_that_the_api_server_refuses_fails_in_its_words_and_runs_once_corrected(stage):
    job = stage.start(trainer={"resourcesPerNode": {"limits": {"nvidia.com/gpu": "500m"}}})
    assert conditions(job) == [("Failed", "True", "ChildRefused")]
    assert "must be an integer" in message(job)
    job = stage.edit(trainer={"resourcesPerNode": {"limits": {"nvidia.com/gpu": 1}}})
    assert (conditions(job), len(stage.work)) == ([], 1)


@jobset
def test_a_job_that_the_api_server_refuses_to_jobset_fails_the_run_too(stage):
    job = stage.start()
    assert stage.plane.timers(job), "nothing else would tell of it"
    stage.add_event(stage.work[0], "JobCreationFailed", 'Job.batch "train-node-0" is invalid: no such volume')
    job = stage.settle()
    assert (conditions(job), stage.work) == ([("Failed", "True", "ChildRefused")], [])
    assert "no such volume" in message(job)


@jobset
def test_a_jobset_that_no_controller_takes_up_is_reported(stage):
    stage.start()
    assert conditions(stage.wait(31)) == [("Stalled", "True", "JobSetNotStarted")]
    assert conditions(stage.play(node="active")) == []


@native
def test_a_later_step_that_gets_no_pods_is_looked_at_again(stage):
    stage.start(staged_runtime())
    stage.play(fetch="ready")
    stage.wait(3600)
    stage.play(fetch="succeeded")
    assert stage.plane.timers(stage.play(node="started")), "only an Event will tell why"
    stage.add_event(stage.get(apis.JOB, "train-node-0"), "FailedCreate", "exceeded quota")
    assert conditions(stage.wait(5)) == [("Stalled", "True", "PodNotCreated")]


def test_an_unknown_kind_of_runtime_fails_the_job(stage):
    assert conditions(stage.start(kind="Pod")) == [("Failed", "True", "TrainingRuntimeNotSupported")]


@native
def test_a_job_that_multikueue_manages_is_left_alone(stage):
    stage.start(managedBy="kueue.x-k8s.io/multikueue")
    assert stage.plane.writes == []


def test_a_thousand_nodes_cost_no_more_calls_than_two(stage):
    stage.create(mpi_runtime())
    calls = {}
    for nodes in (2, 1000):
        stage.plane.calls.clear()
        job = stage.create(trainjob(f"size-{nodes}", trainer={"numNodes": nodes}))
        stage.plane.settle(job)
        calls[nodes] = len(stage.plane.calls)
    assert len(stage.work) == 2
    assert calls[1000] == calls[2]


@pytest.mark.parametrize("stage", ["native-in-memory", "jobset-in-memory"], indirect=True)
def test_a_pass_over_a_thousand_pods_differs_from_a_pass_over_two_only_in_its_pages(stage):
    def calls_with(nodes):
        stage.edit(suspend=False, trainer={"numNodes": nodes})
        for rank in range(len(stage.list(apis.POD)), nodes):
            stage.add_pod(f"rank-{rank}", {"phase": "Pending"}, rank=rank)
        stage.play(node="active")
        stage.plane.calls.clear()
        stage.settle(collect_garbage=False)
        return Counter(call.path for call in stage.plane.calls)

    stage.start(suspend=True)
    few = calls_with(2)
    stage.edit(suspend=True)
    lists = apis.POD.path(stage.namespace)
    assert calls_with(1000) == few | Counter({lists: few[lists] * (1 + 1000 // 50)}) and few[lists]


def inherit(stage, **spec):
    """A running MPI job as upstream's operator leaves it, with one worker more than Ebb would give it."""
    given = stage.create(mpi_runtime(runLauncherAsNode=True))
    job = stage.create(trainjob(trainer={"numNodes": 1}, **spec))
    template = given["spec"]["template"]["spec"] | {"suspend": False}
    children = [
        apis.CONFIG_MAP.new("train-runtime-snapshot", data={"runtime": yaml.safe_dump(given)}),
        apis.CONFIG_MAP.new("train-mpi-hostfile", data={"hostfile": "as upstream wrote it"}),
        apis.JOBSET.new("train", spec=template),
    ]
    for child in children:
        child["metadata"]["ownerReferences"] = [objects.owner_reference(job)]
        stage.create(child)
    stage.delete(given)
    stage.play(node="ready", launcher="ready", settle=False)
    return job


@jobset
def test_a_running_job_is_taken_over_as_it_is(stage):
    inherit(stage)
    (before,), config_maps = stage.work, stage.list(apis.CONFIG_MAP)
    job = stage.settle()
    (after,) = stage.work
    assert (objects.uid(after), after["spec"]) == (objects.uid(before), before["spec"])
    assert (stage.list(apis.CONFIG_MAP), stage.list(apis.JOB)) == (config_maps, [])
    assert counts(job) == {"node": {"ready": 1, "active": 1}, "launcher": {"ready": 1, "active": 1}}
    assert [pod_set.count for pod_set in KIND.pod_sets(stage.plane.view(job))] == [1, 1]
    assert conditions(stage.play(node="succeeded", launcher="succeeded")) == COMPLETE


@jobset
def test_a_job_that_was_taken_over_keeps_its_deadline(stage):
    job = inherit(stage, activeDeadlineSeconds=1000)
    resumed_at = stage.plane.clock() + timedelta(seconds=500)
    resumed = {"type": "Suspended", "status": "False", "reason": "Resumed", "message": ""}
    stage.plane.set_status(
        job, {"conditions": [resumed | {"lastTransitionTime": objects.timestamp(resumed_at)}]}
    )
    assert conditions(stage.wait(1400)) == []
    assert conditions(stage.wait(90)) == []
    assert conditions(stage.wait(20)) == [("Failed", "True", "DeadlineExceeded")]


@jobset
def test_a_job_that_was_taken_over_keeps_its_claim_through_a_resume(stage):
    given = stage.create(staged_runtime())
    owners = [objects.owner_reference(stage.create(trainjob()))]
    made = apis.JOBSET.new("train", spec=given["spec"]["template"]["spec"])
    made = stage.create(made | {"metadata": {"name": "train", "ownerReferences": owners}})
    claim = apis.CLAIM.new("data-train", spec=made["spec"]["volumeClaimPolicies"][0]["templates"][0]["spec"])
    claim["metadata"]["ownerReferences"] = [objects.owner_reference(made)]
    stage.create(claim)
    stage.play(fetch="succeeded", node="ready")
    stage.edit(suspend=True)
    job = stage.edit(suspend=False)
    assert objects.is_controlled_by(stage.get(apis.CLAIM, "data-train"), job)
    assert [entry["name"] for entry in stage.work[0]["spec"]["replicatedJobs"]] == ["node"]
