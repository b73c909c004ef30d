"""Every kind and back end starts a new attempt after a disruption, and keeps to its time limit."""

import json
from datetime import timedelta

import pytest

from ebb.client.cluster import Cluster as UsersCluster
from ebb.client.following import FINISHED, Followed
from ebb.client.jobs import Job
from ebb.core import apis, objects, well_known, work
from ebb.core.errors import Invalid
from ebb.core.states import Phase
from ebb.lifecycle import preview
from tests.faults.scenarios import SHAPES, Scenario
from tests.support.cli import invoke
from tests.support.one_pod import Cluster, disrupted, ended, waiting

every_shape = pytest.mark.parametrize("shape", SHAPES)
RUNNING = {"running": {}}
DRAIN = disrupted("EvictionByEvictionAPI")
# Whether the pod is deleted, then its phase, its container's state and the rest of its status.
DISRUPTIONS = {
    "drain": (True, "Failed", ended(143), DRAIN),
    "preemption": (True, "Failed", ended(1), disrupted("PreemptionByScheduler")),
    "deleted-node": (True, "Failed", RUNNING, disrupted("DeletionByPodGC")),
    "pressure": (False, "Failed", ended(137), {"reason": "Evicted", "message": "The node was low on memory"}),
    "shutdown": (False, "Failed", ended(143), {"reason": "Terminated"}),
    "refusal": (False, "Failed", waiting("ContainerCreating"), {"reason": "UnexpectedAdmissionError"}),
    "reboot": (False, "Failed", ended(255, "Unknown"), {}),
    "exit-0-on-sigterm": (True, "Succeeded", ended(0, "Completed"), DRAIN),
}


def running(shape, **options):
    cluster = Cluster(shape, **options)
    cluster.world.programs_end = False
    start(cluster)
    return cluster


def start(cluster):
    cluster.play("Running", RUNNING, startTime=objects.timestamp(cluster.clock()))
    cluster.let_controllers_follow()
    cluster.settle(cluster.job)


def disrupt(cluster, case="drain"):
    is_deleted, phase, state, status = DISRUPTIONS[case]
    if is_deleted:
        cluster.client.delete(apis.ref_of(cluster.pod))
    cluster.play(phase, state, **status)


def calm_down(cluster):
    """Let everything happen that takes no time."""
    for _ in range(200):
        cluster.settle(cluster.job)
        if not (steps := cluster.world.steps()):
            return
        steps[0]()
    raise AssertionError("the cluster does not come to rest")


def wait(cluster, **span):
    cluster.server.now += timedelta(**span)


def attempt_in(pod):
    """As the kubelet would resolve it."""
    (entry,) = (e for e in pod["spec"]["containers"][0]["env"] if e["name"] == "EBB_ATTEMPT")
    return objects.annotations(pod)[entry["valueFrom"]["fieldRef"]["fieldPath"].split("'")[1]]


def retries_announced(cluster):
    return [data for attributes, data in cluster.cloudevents if attributes["type"] == "dev.ebb.job.retrying"]


# A TaskRun that succeeds has stored its model.
CASES = [
    (s, c) for s in SHAPES for c in DISRUPTIONS if (s, c) != ("modeltraining-tekton", "exit-0-on-sigterm")
]


@pytest.mark.parametrize(("shape", "case"), CASES)
def test_a_disruption_is_followed_by_a_new_attempt(shape, case):
    cluster = running(shape)
    first = cluster.pod
    assert attempt_in(first) == "1"
    disrupt(cluster, case)
    cluster.let_controllers_follow()  # the functions are at zero meanwhile
    calm_down(cluster)
    cause = "UnexpectedAdmissionError" if case == "refusal" else "Evicted"
    told = cluster.why()
    assert (told.phase, told.reason, told.cause, cluster.pod) == (Phase.WAITING, "Retrying", cause, None)
    assert "attempt 2 follows (retry 1 of 10)" in json.dumps(cluster.get(cluster.job)["status"])
    assert [(data["cause"], data["attempt"]) for data in retries_announced(cluster)] == [(cause, 2)]
    assert cluster.timers(cluster.job)
    wait(cluster, seconds=5)
    cluster.make_pod()
    start(cluster)
    assert attempt_in(cluster.pod) == "2" and objects.uid(cluster.pod) != objects.uid(first)
    status = cluster.get(cluster.job)["status"]
    if cluster.job.api == apis.TRAINJOB:
        assert "conditions" not in status  # or its SDK would never call it Running
        status = cluster.events(cluster.job)
    assert f"this is attempt 2: pod {objects.name(first)}" in json.dumps(status)
    assert sum("initializer" in objects.name(pod) for pod in cluster.world.started) <= 1


@every_shape
def test_each_retry_waits_longer_and_the_last_names_the_disruption(shape):
    cluster = running(shape, retries="2")
    for pause in (5, 10):
        disrupt(cluster)
        calm_down(cluster)
        wait(cluster, seconds=pause - 1)
        calm_down(cluster)
        assert cluster.pod is None
        wait(cluster, seconds=1)
        cluster.make_pod()
        start(cluster)
    disrupt(cluster)
    told = cluster.why()
    assert (told.phase, told.cause) == (Phase.FAILED, "Evicted") and "Evicted" in told.reason
    assert "no retry is left" in told.message


@every_shape
def test_a_queued_job_keeps_its_admission(shape):
    cluster = running(shape, queued=True)
    disrupt(cluster)
    calm_down(cluster)
    wait(cluster, seconds=5)
    cluster.make_pod()
    assert cluster.world.kueue.admissions == 1 and attempt_in(cluster.pod) == "2"


@every_shape
def test_a_disruption_that_is_withdrawn_changes_nothing(shape):
    cluster = running(shape)
    pod = cluster.pod
    for conditions in (DRAIN, {"conditions": []}):
        cluster.play("Running", RUNNING, **conditions)
        cluster.settle(cluster.job)
    assert objects.uid(cluster.pod) == objects.uid(pod) and not objects.is_terminating(cluster.pod)
    assert not retries_announced(cluster)


@pytest.mark.parametrize("shape", ["mpijob", "trainjob-native", "trainjob-jobset"])
def test_a_failure_waits_for_the_end_of_a_pod_that_is_being_evicted(shape):
    cluster = running(shape)
    cluster.client.delete(apis.ref_of(cluster.pod))
    cluster.play("Running", RUNNING, **DRAIN)
    cluster.fail_job()
    told = cluster.why()
    assert told.phase.is_underway and "is being evicted" in told.message
    assert told.remedy.startswith("Nothing"), "a re-run would start from the beginning"
    cluster.play("Failed", ended(143), **DRAIN)
    assert cluster.why().reason == "Retrying"


def ended_long_ago(cluster, code):
    end = ended(code)
    end["terminated"]["finishedAt"] = objects.timestamp(cluster.clock() - timedelta(hours=1))
    return end


@every_shape
@pytest.mark.parametrize("state", [RUNNING, ended(137, "ContainerStatusUnknown")])
def test_an_init_container_that_ended_long_ago_does_not_hide_a_disruption(shape, state):
    """On a node that is out of service the last status stays. A container that never began has no time."""
    cluster = running(shape)
    cluster.client.delete(apis.ref_of(cluster.pod))
    target = disrupted("DeletionByTaintManager")["conditions"][0]
    cluster.play("Failed", state, conditions=[target | {"lastTransitionTime": "2099-01-01T00:00:00Z"}])
    first = [{"name": "first", "state": ended_long_ago(cluster, 0)}]
    statuses = first + cluster.pod["status"].get("initContainerStatuses", [])
    cluster.world.change(cluster.pod, status={"initContainerStatuses": statuses})
    assert cluster.why().reason == "Retrying"


@pytest.mark.parametrize("reason", ["TaintToleration", "PodOSNotSupported"])
def test_every_refusal_by_a_kubelet_is_a_disruption(reason):
    cluster = running("lmevaljob")
    cluster.play("Failed", waiting("ContainerCreating"), reason=reason, message="Pod was rejected: no")
    assert (cluster.why().reason, cluster.why().cause) == ("Retrying", reason)


@every_shape
def test_a_killed_container_is_not_judged_before_its_node_has_said_why(shape):
    cluster = running(shape)
    cluster.play("Running", ended(143))
    pod = cluster.pod["status"]
    killed = [status | {"state": ended(143)} for status in pod["containerStatuses"]]
    cluster.world.change(cluster.pod, status={"containerStatuses": killed} if "tekton" in shape else {})
    assert cluster.why().phase.is_underway
    disrupt(cluster, "pressure")
    assert cluster.why().reason == "Retrying"


@pytest.mark.parametrize("shape", ["mpijob", "trainjob-native", "trainjob-jobset"])
def test_a_success_stands_if_no_deletion_followed_the_condition(shape):
    cluster = running(shape)
    cluster.play("Succeeded", ended(0, "Completed"), **DRAIN)
    cluster.let_controllers_follow()
    assert cluster.why().phase is Phase.SUCCEEDED


@every_shape
def test_a_program_that_failed_before_the_drain_is_not_run_again(shape):
    cluster = running(shape)
    end = ended(7)
    end["terminated"]["finishedAt"] = objects.timestamp(cluster.clock())
    wait(cluster, seconds=30)
    cluster.client.delete(apis.ref_of(cluster.pod))
    target = DRAIN["conditions"][0] | {"lastTransitionTime": objects.timestamp(cluster.clock())}
    cluster.play("Failed", end, conditions=[target])
    cluster.fail_job()
    told = cluster.why()
    assert (told.phase, told.cause) == (Phase.FAILED, "ContainerFailed") and "exit code 7" in told.message


@pytest.mark.parametrize("shape", ["trainjob-native", "trainjob-jobset"])
@pytest.mark.parametrize(
    ("rule", "phase"),
    [
        ({"onPodConditions": [{"type": "DisruptionTarget"}]}, Phase.FAILED),
        ({"onExitCodes": {"operator": "NotIn", "values": [42]}}, Phase.FAILED),
        ({"onExitCodes": {"operator": "In", "values": [42]}}, Phase.WAITING),
    ],
)
def test_a_rule_of_the_users_that_matches_wins(shape, rule, phase):
    cluster = running(shape)
    owner = cluster.get(cluster.job._replace(api=apis.JOB, name=objects.controller(cluster.pod)["name"]))
    cluster.world.change(owner, spec={"podFailurePolicy": {"rules": [rule | {"action": "FailJob"}]}})
    disrupt(cluster)
    cluster.fail_job()
    assert cluster.why().phase is phase


@pytest.mark.parametrize(("elastic", "restarted"), [("false", True), ("true", False)])
def test_a_gang_starts_again_together_unless_it_is_elastic(elastic, restarted):
    cluster = running("mpijob", elastic=elastic)
    calm_down(cluster)
    launcher, worker = cluster.pod, cluster.job._replace(api=apis.POD, name="job-worker-0")
    first = cluster.get(worker)
    cluster.client.delete(worker)
    cluster.world.change(first, status={"phase": "Failed"} | DRAIN)
    calm_down(cluster)
    wait(cluster, seconds=5)
    calm_down(cluster)
    assert objects.uid(cluster.get(worker)) != objects.uid(first)
    assert (objects.uid(cluster.pod) != objects.uid(launcher)) is restarted
    assert not cluster.ledger(cluster.job).notes.get("replaced")


def test_refused_workers_of_an_elastic_job_spend_no_backoff_limit_and_do_not_loop():
    cluster = running("mpijob", elastic="true")
    cluster.patch(cluster.get(cluster.job), {"spec": {"runPolicy": {"backoffLimit": 0}}})
    worker, reasons = cluster.job._replace(api=apis.POD, name="job-worker-0"), []
    for _ in range(4):
        calm_down(cluster)
        cluster.world.change(cluster.get(worker), status={"phase": "Failed", "reason": "OutOfcpu"})
        reasons.append(cluster.why().reason)
        assert not cluster.why().phase.is_final
    assert [reason == "Retrying" for reason in reasons] == [False, False, False, True]


def test_an_elastic_job_cannot_do_without_its_launcher():
    cluster = running("mpijob", elastic="true")
    disrupt(cluster)
    assert cluster.why().reason == "Retrying"


def marked_by_node_controller(cluster):
    return [
        {"type": "Ready", "status": "False", "lastTransitionTime": objects.timestamp(cluster.clock())},
        {"type": "ContainersReady", "status": "True"},
    ]


@pytest.mark.parametrize("shape", ["mpijob", "trainjob-native", "trainjob-jobset"])
@pytest.mark.parametrize("comes_back", [False, True])
def test_peers_that_fail_beside_a_dead_node_do_not_fail_the_job(shape, comes_back):
    cluster = running(shape)
    cluster.play("Running", RUNNING, conditions=marked_by_node_controller(cluster))
    cluster.fail_job()
    told = cluster.why()
    assert told.phase.is_underway and told.reason == "NodeUnreachable"
    if comes_back:
        cluster.play("Failed", ended(1), conditions=[])
    else:
        disrupt(cluster, "deleted-node")
    assert cluster.why().phase is (Phase.FAILED if comes_back else Phase.WAITING)


@pytest.mark.parametrize("is_evicted", [False, True])
def test_a_dead_node_does_not_hold_up_the_jobs_own_deadline(is_evicted):
    cluster = running("mpijob")
    cluster.patch(cluster.get(cluster.job), {"spec": {"runPolicy": {"activeDeadlineSeconds": 600}}})
    cluster.play("Running", RUNNING, conditions=marked_by_node_controller(cluster))
    if is_evicted:
        cluster.client.delete(apis.ref_of(cluster.pod))
    wait(cluster, minutes=5)
    assert cluster.why().reason == "NodeUnreachable" and cluster.timers(cluster.job)
    wait(cluster, minutes=5)
    assert cluster.why().cause == "DeadlineExceeded"


@every_shape
def test_a_node_that_does_not_answer_is_named_and_its_pod_is_not_replaced(shape):
    cluster = running(shape)
    pod, since = cluster.pod, objects.timestamp(cluster.clock())
    marked = marked_by_node_controller(cluster)
    cluster.play("Running", RUNNING, conditions=marked)
    named = f"node node has not answered for pod {objects.name(pod)} since {since}"
    assert named in json.dumps(cluster.settle(cluster.job)["status"])
    cluster.client.delete(apis.ref_of(pod))
    cluster.play("Running", RUNNING, conditions=[*marked, *disrupted("DeletionByTaintManager")["conditions"]])
    wait(cluster, hours=9)
    told = cluster.why()
    assert named in told.message and "out-of-service" in told.remedy and "out-of-service" not in told.message
    assert objects.uid(cluster.pod) == objects.uid(pod) and work.is_tracked(cluster.pod)
    cluster.play("Failed", RUNNING, **disrupted("DeletionByPodGC"))
    assert cluster.why().reason == "Retrying"


@every_shape
def test_get_and_run_name_a_node_for_as_long_as_it_does_not_answer(shape, monkeypatch):
    cluster = running(shape)
    monkeypatch.setattr(UsersCluster, "client", cluster.client)

    def shown():
        job = Job(cluster.settle(cluster.job, only=["reconcile"]))
        state, _ = Followed(UsersCluster(), job, FINISHED).status()
        return invoke("get", "-n", job.ref.namespace).stdout, f"{state.message} {state.remedy}"

    cluster.play("Running", RUNNING, conditions=marked_by_node_controller(cluster))
    table, followed = shown()
    assert "(node node does not answer)" in table
    assert followed.startswith("node node does not answer") and followed.count("out-of-service") == 1
    cluster.play("Running", RUNNING, conditions=[])
    assert "does not answer" not in "".join(shown())


@pytest.mark.parametrize("shape", ["lmevaljob", "modeltraining-native"])
def test_the_wait_for_a_node_does_not_count_towards_the_time_limit(shape):
    cluster = Cluster(shape, timeout="1m")
    wait(cluster, minutes=2)
    assert cluster.why().phase is Phase.STARTING


@every_shape
def test_the_time_limit_counts_only_running_over_all_attempts(shape):
    cluster = running(shape, timeout="1h")
    wait(cluster, minutes=40)
    disrupt(cluster)
    calm_down(cluster)
    wait(cluster, hours=5)
    cluster.make_pod()
    start(cluster)
    wait(cluster, minutes=19)
    assert cluster.why().phase.is_underway and cluster.timers(cluster.job)
    wait(cluster, minutes=1)
    if shape == "lmevaljob":
        cluster.exec_handler, cluster.world.drivers[objects.uid(cluster.pod)] = cluster.world.exec, "running"
        cluster.world.journals.start(cluster.pod)
    told = cluster.why()
    assert (told.phase, told.cause) == (Phase.FAILED, "DeadlineExceeded") and "of 1h" in told.message
    calm_down(cluster)
    assert all(map(work.has_ended, cluster.world.find(apis.POD))) and not cluster.timers(cluster.job)


def test_the_time_after_a_pods_end_does_not_count_while_the_functions_are_down():
    cluster = running("lmevaljob", timeout="1h")
    wait(cluster, minutes=70)
    cluster.client.delete(apis.ref_of(cluster.pod))
    cluster.play("Failed", ended_long_ago(cluster, 143), **DRAIN)
    assert cluster.why().reason == "Retrying" and cluster.ledger(cluster.job).ran == 600


@pytest.mark.parametrize("shape", ["trainjob-native", "trainjob-jobset"])
def test_a_step_that_runs_again_keeps_its_quota(shape):
    class AtFirstStep(Cluster):
        pod = property(lambda self: next(iter(self.world.find(apis.POD)), None))

    cluster = AtFirstStep(shape, queued=True)
    start(cluster)
    disrupt(cluster, "exit-0-on-sigterm")
    cluster.let_controllers_follow()
    assert cluster.why().reason == "Retrying"
    (workload,) = cluster.world.find(apis.WORKLOAD)
    assert not workload["status"].get("reclaimablePods")


def test_the_pod_of_a_deleted_taskrun_is_not_kept():
    cluster = running("modeltraining-tekton")
    cluster.client.delete(cluster.job._replace(api=apis.TASKRUN))
    calm_down(cluster)
    assert cluster.why().cause == "WorkLost" and cluster.pod is None


def test_a_job_from_before_an_upgrade_makes_no_pod_beside_one_that_is_stopping():
    cluster = running("mpijob")
    (job,) = cluster.world.find(apis.JOB)
    old = {"annotations": {well_known.ATTEMPT: None}, "finalizers": None}
    spec = {"podReplacementPolicy": "TerminatingOrFailed", "template": {"metadata": old}}
    cluster.patch(job, {"spec": spec})
    cluster.patch(cluster.pod, {"metadata": old})
    cluster.settle(cluster.job)
    assert cluster.get(apis.ref_of(job))["spec"]["podReplacementPolicy"] == "Failed"
    assert work.is_tracked(cluster.pod)


@every_shape
def test_a_resume_is_an_attempt_but_no_retry(shape):
    cluster = running(shape)
    for value in ("true", None):
        cluster.annotate(cluster.job, well_known.PAUSE, value)
        calm_down(cluster)
    assert attempt_in(cluster.pod) == "2" and not cluster.ledger(cluster.job).retries


@pytest.mark.parametrize(
    ("key", "value"), [("retries", "-1"), ("retries", "few"), ("timeout", "2"), ("ttl", "")]
)
def test_a_value_that_cannot_be_read_is_named(key, value):
    job = Scenario("lmevaljob", queued=False).job()
    job["metadata"]["annotations"] = {f"ebb.dev/{key}": value}
    with pytest.raises(Invalid, match=rf"annotations\[ebb.dev/{key}\]: must be"):
        preview.check(job)
