"""From submission to outcome and on to a new run. tests/api repeats some under upstream's CRD."""

import json
from contextlib import nullcontext
from datetime import timedelta

import pytest

from ebb.core import apis, ledger, objects, well_known
from ebb.core.errors import Unreachable
from ebb.driver import layout
from ebb.kinds.lmevaljob import support
from ebb.lifecycle import preview
from tests.support.lmeval import RESULTS, answer, arguments, claim, container, ended, plain_job
from tests.support.lmeval_stage import outcome

SUCCEEDED, FAILED, CANCELLED = (("Complete", reason) for reason in ("Succeeded", "Failed", "Cancelled"))
FINALIZER = "trustyai.opendatahub.io/lmes-finalizer"
SIDECAR = {"sideCars": [{"name": "proxy", "image": "proxy"}]}


def waiting(name, reason, message="", section="containerStatuses"):
    return {section: [container(name, {"waiting": {"reason": reason, "message": message}})]}


def test_a_run_passes_through_upstreams_states_with_an_event_for_each(stage):
    scheduled = stage.submit()
    assert (scheduled["state"], scheduled["podName"]) == ("Scheduled", "eval")
    running = stage.start()
    assert (running["state"], running["progressBars"][0]["percent"]) == ("Running", "50%")
    assert stage.plane.timers(stage.ref)
    done = stage.finish()
    assert (*outcome(done), done["message"], done["results"]) == (*SUCCEEDED, "job completed", RESULTS)
    assert done["completeTime"] and done["lastScheduleTime"] == scheduled["lastScheduleTime"]
    assert stage.events() == ["PodCreation", "Running", "JobCompleted"]
    assert stage.pod and not stage.plane.timers(stage.ref)
    assert ledger.is_settled(stage.job) and "finalizers" not in stage.job["metadata"]


def test_the_driver_is_shut_down_only_once_the_results_are_stored(stage):
    stage.submit()
    stage.start()
    stored_by_then = []

    def driver(namespace, pod, container, argv):
        if "--shutdown" in argv:
            stored_by_then.append(stage.job["status"].get("results"))
        return answer("Succeeded")

    stage.connect(driver)
    stage.settle(only=["shutdown", "poll"])
    assert set(stored_by_then) == {RESULTS}


def test_only_a_new_percentage_is_worth_a_write(stage):
    stage.submit()
    stage.start()
    stage.driver_says(answer().replace(b"0:00:05", b"0:00:09"))
    assert stage.plane.run("poll", stage.ref) == []
    stage.driver_says(answer(percent=60))
    assert stage.settle()["progressBars"][0]["percent"] == "60%"


@pytest.mark.parametrize("said", [None, answer("Succeeded")[:-9], b""], ids=["silent", "cut-off", "empty"])
def test_a_driver_that_gives_no_whole_answer_is_asked_again_and_the_job_says_so(stage, said):
    stage.submit()
    stage.start()
    stage.driver_says(said)
    status = stage.later(minutes=1)
    assert status["state"] == "Running" and "does not answer" in status["message"]
    stage.driver_says(answer("Succeeded"))
    assert outcome(stage.settle()) == SUCCEEDED


def test_a_driver_that_fails_its_probe_and_is_silent_is_named_at_the_next_tick(stage):
    stage.submit()
    stage.start()
    stage.driver_says(None)
    stage.plane.set_status(stage.pod, stage.running(ready=False))
    stage.plane.now = stage.plane.clock() + timedelta(minutes=1)
    with pytest.raises(Unreachable):  # a pod's event is sent again, since results may be waiting
        stage.plane.run("poll", stage.ref)
    stage.plane.run("poll", stage.ref, timer=objects.name(stage.plane.timers(stage.ref)[0]))
    status = stage.settle(only=("admit", "reconcile", "shutdown"))
    assert status["state"] == "Running" and "does not answer" in status["message"]
    stage.driver_says(answer("Succeeded"))
    assert outcome(stage.settle()) == SUCCEEDED


# How the pod ends.


@pytest.mark.parametrize(
    ("end", "reason", "words"),
    [
        (ended(0, answer("Succeeded").decode()), "Succeeded", "job completed"),
        (ended(1, answer("Failed", message="exit status 2\nbad").decode()), "Failed", "exit status 2\nbad"),
        (ended(137, answer(message="loading").decode(), "OOMKilled"), "Failed", "out of memory (OOMKilled)"),
        (ended(143, answer(message="last line").decode()), "Failed", "exit code 143: last line"),
        (ended(128, "python: not found", "StartError"), "Failed", "cannot start: python: not found"),
        (ended(0), "Failed", "left no outcome"),
        (ended(0, answer("Succeeded", results="", summarized=True).decode()), "Failed", "scores are lost"),
        (ended(137) | {"reason": "Evicted", "message": "low on disk"}, "Failed", "low on disk"),
    ],
    ids=["well", "badly", "memory", "signal", "no-python", "mute", "results-lost", "evicted"],
)
def test_a_pod_that_ends_unasked_is_judged_by_its_last_words(stage, end, reason, words):
    stage.submit()
    stage.plane.annotate(stage.ref, "ebb.dev/retries", "0")
    stage.start()
    stage.driver_says(None)
    status = stage.kubelet(end)
    assert outcome(status) == ("Complete", reason) and words in status["message"]
    assert status.get("results") == (RESULTS if reason == "Succeeded" else None)
    assert bool(stage.events("Warning")) == (reason == "Failed")


def test_a_deleted_pod_fails_the_job_with_its_last_lines_and_is_not_made_again(stage):
    stage.submit()
    stage.start()
    stage.plane.patch(stage.pod, {"metadata": {"finalizers": ["example.com/kubelet"]}})
    stage.client.delete(stage.pod_ref)
    status = stage.kubelet(ended(143, answer(message="last line").decode()))
    assert outcome(status) == FAILED
    assert status["message"] == "pod eval was deleted before it had finished: last line"
    stage.plane.patch(stage.pod, {"metadata": {"finalizers": None}})
    assert stage.settle() == status and stage.pods_made == 1
    assert stage.events("Warning") == ["PodMissing"]


def test_a_pod_that_cannot_be_read_is_not_lost(stage):
    stage.submit()
    before = stage.start()

    def fail(call):
        if call.path.endswith("/pods/eval"):
            raise Unreachable("the server is busy")

    stage.plane.before_call = fail
    with pytest.raises(Unreachable):
        stage.settle()
    stage.plane.before_call = None
    assert stage.settle() == before


UNSCHEDULABLE = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": "no GPU"}


@pytest.mark.parametrize(
    ("trouble", "event", "words"),
    [
        (waiting("main", "ErrImagePull", "timed out"), "ImagePullFailed", "cannot be pulled: timed out"),
        (waiting("main", "CreateContainerConfigError", "no secret"), "ContainerConfigError", "no secret"),
        (waiting("fetch", "ErrImagePull", section="initContainerStatuses"), "ImagePullFailed", "fetch"),
        ({"conditions": [UNSCHEDULABLE]}, "Unschedulable", "cannot be scheduled: no GPU"),
    ],
)
def test_a_passing_trouble_is_shown_and_the_job_goes_on(stage, trouble, event, words):
    stage.submit()
    status = stage.kubelet(trouble)
    assert status["state"] == "Scheduled" and words in status["message"]
    assert stage.events("Warning") == [event]
    stage.plane.set_status(stage.pod, dict.fromkeys(trouble))
    assert outcome(stage.finish()) == SUCCEEDED


def test_a_fatal_trouble_ends_the_job_and_removes_the_pod(stage):
    stage.submit()
    assert outcome(stage.kubelet(waiting("main", "InvalidImageName", "no such form"))) == FAILED
    assert stage.pod is None


def test_sidecars_get_a_deadline_once_the_outcome_is_stored_and_cannot_fail_the_job(stage):
    stage.submit(pod=SIDECAR)
    stage.start()
    running = stage.running()
    running["containerStatuses"].append(container("proxy", {"terminated": {"exitCode": 9}}))
    status = stage.kubelet(running)
    assert status["state"] == "Running" and "container proxy" in status["message"]
    assert "activeDeadlineSeconds" not in stage.pod["spec"]
    stage.driver_says(answer("Succeeded"))
    assert outcome(stage.settle()) == SUCCEEDED
    assert stage.pod["spec"]["activeDeadlineSeconds"] >= 10


def test_the_uploader_is_no_sidecar_and_gets_no_deadline(stage):
    login = {key: {"name": "login", "key": key} for key in ("registry", "username", "password")}
    stage.submit(outputs={"oci": login | {"repository": "scores"}})
    stage.start()
    stage.driver_says(answer("Succeeded"))
    assert outcome(stage.settle()) == SUCCEEDED
    assert len(stage.pod["spec"]["containers"]) == 2
    assert "activeDeadlineSeconds" not in stage.pod["spec"]


# Suspend and cancel.


@pytest.mark.parametrize("is_upgraded", [False, True])
def test_a_driver_that_went_missing_is_back_once_the_pod_has_a_node(stage, monkeypatch, is_upgraded):
    stage.submit()
    if is_upgraded:
        newer = support._shared_driver() | {
            "metadata": {"name": "newer", "labels": {well_known.SHARED: "true"}}
        }
        monkeypatch.setattr(support, "_shared_driver", lambda: newer)
    scheduled = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable"}
    stage.kubelet({"conditions": [scheduled]})
    driver = driver_of(stage.pod)
    stage.client.delete(driver)
    stage.kubelet({"conditions": [{"type": "PodScheduled", "status": "True"}]})
    assert list(map(apis.ref_of, stage.client.list(apis.CONFIG_MAP, stage.namespace))) == [driver]


def driver_of(pod):
    (volume,) = (volume for volume in pod["spec"]["volumes"] if volume["name"] == layout.VOLUME)
    return apis.Ref(apis.CONFIG_MAP, objects.namespace(pod), volume["configMap"]["name"])


def test_the_jobs_of_a_namespace_share_one_driver_that_none_owns(stage):
    stage.submit()
    other = stage.create(plain_job() | {"metadata": {"name": "other"}})
    stage.plane.settle(other)
    (driver,) = stage.client.list(apis.CONFIG_MAP, stage.namespace)
    assert list(map(driver_of, stage.client.list(apis.POD, stage.namespace))) == [apis.ref_of(driver)] * 2
    assert driver["immutable"] and not objects.owners(driver)
    assert stage.plane.ledger(stage.ref).inputs == {}, "or an upgrade would cost a job its stored answers"


@pytest.mark.parametrize(
    "change", [{"binaryData": {"driver": "IyE="}}, {"data": {"task-files.json": "{}"}}, {"immutable": False}]
)
def test_no_pod_runs_what_somebody_else_has_stored_as_the_driver(stage, change):
    driver = preview.render(plain_job())[0]
    stage.create(driver | change)
    status = stage.submit()
    assert f"{objects.title(driver)} is not the one that Ebb makes" in status["message"] and not stage.pod
    stage.client.delete(apis.ref_of(driver)._replace(namespace=stage.namespace))
    assert stage.settle()["state"] == "Scheduled"


@pytest.mark.parametrize("labels", [{}, {"kueue.x-k8s.io/queue-name": "line"}])
def test_a_job_created_suspended_has_no_pod(stage, labels):
    status = stage.submit({"labels": labels}, suspend=True)
    assert ("Kueue" if labels else "suspended") in status["message"] and stage.pods_made == 0


def test_a_resumed_job_starts_from_zero_in_one_new_pod(stage):
    stage.submit()
    stage.start()
    assert stage.edit(suspend=True)["state"] == "Suspended"
    assert stage.pod is None and not stage.plane.timers(stage.ref)
    status = stage.edit(suspend=False)
    assert status["state"] == "Scheduled" and "progressBars" not in status
    assert outcome(stage.finish()) == SUCCEEDED and stage.pods_made == 2


def test_a_resume_is_validated(stage):
    stage.submit()
    stage.start()
    stage.edit(suspend=True)
    status = stage.edit(suspend=False, batchSize="many")
    assert outcome(status) == FAILED and "spec.batchSize" in status["message"] and stage.pods_made == 1


STOPS = {
    "suspend": lambda stage: stage.plane.patch(stage.ref, {"spec": {"suspend": True}}),
    "annotation": lambda stage: stage.plane.annotate(stage.ref, well_known.CANCEL, "true"),
    "status": lambda stage: stage.plane.set_status(stage.ref, {"state": "Cancelled"}),
}
STATES = {
    "fresh": lambda stage: stage.create(plain_job()),
    "waiting": lambda stage: stage.submit(outputs={"pvcName": "absent"}),
    "suspended": lambda stage: stage.submit(suspend=True),
    "scheduled": lambda stage: stage.submit(),
    "running": lambda stage: (stage.submit(), stage.start()),
}


@pytest.mark.parametrize("means", ["annotation", "status"])
@pytest.mark.parametrize("state", STATES)
def test_cancel_works_from_any_state(stage, state, means):
    STATES[state](stage)
    made = stage.pods_made
    STOPS[means](stage)
    status = stage.settle()
    assert outcome(status) == CANCELLED and status["completeTime"]
    assert stage.pod is None and stage.pods_made == made and not stage.plane.timers(stage.ref)
    assert stage.events()[-1] == "Cancelled"


@pytest.mark.parametrize("stop", STOPS)
def test_an_outcome_that_is_there_wins_over_a_stop_which_waits_for_it(stage, stop):
    stage.submit()
    stage.start()
    stage.driver_says(None)
    stage.plane.set_status(stage.pod, stage.running(ready=False))
    STOPS[stop](stage)
    with pytest.raises(Unreachable):
        stage.plane.run("shutdown", stage.ref)
    stage.driver_says(answer("Succeeded"))
    assert stage.settle()["results"] == RESULTS


@pytest.mark.parametrize("stop", STOPS)
def test_only_a_cancel_gives_up_on_a_silent_driver_that_has_an_outcome(stage, stop):
    stage.submit()
    stage.start()
    stage.driver_says(None)
    stage.plane.set_status(stage.pod, stage.running(ready=False))
    STOPS[stop](stage)
    stage.plane.now = stage.plane.clock() + timedelta(days=30)
    with pytest.raises(Unreachable) if stop == "suspend" else nullcontext():
        stage.plane.run("shutdown", stage.ref)
    assert bool(stage.pod) == ("DriverUnreachable" in stage.events("Warning")) == (stop == "suspend")


@pytest.mark.parametrize("spec", [{"outputs": {"pvcName": "c"}}, {"offline": {"storage": {"pvcName": "c"}}}])
def test_a_job_waits_for_its_claim_and_needs_it_only_to_start(stage, spec):
    status = stage.submit(**spec)
    assert "PersistentVolumeClaim c" in status["message"] and "does not exist" in status["message"]
    assert stage.pod is None and stage.plane.timers(stage.ref)
    assert stage.events("Warning") == ["ClaimMissing"]
    made = stage.create(claim("c"))
    assert stage.settle()["state"] == "Scheduled"
    stage.client.delete(apis.ref_of(made))
    assert outcome(stage.finish()) == SUCCEEDED


def test_the_managed_claim_is_the_jobs_and_is_not_made_again_for_a_finished_one(stage):
    stage.submit(outputs={"pvcManaged": {"size": "1Gi"}})
    ref = apis.Ref(apis.CLAIM, stage.namespace, "eval-pvc")
    assert objects.is_controlled_by(stage.plane.get(ref), stage.job)
    stage.finish()
    stage.plane.patch(ref, {"metadata": {"finalizers": None}})
    stage.client.delete(ref)
    stage.settle()
    assert stage.plane.get(ref) is None


# New runs.


@pytest.mark.parametrize("fault", ["validation", "program"])
def test_correcting_a_failed_job_starts_exactly_one_new_run(stage, fault):
    status = stage.submit(modelArgs=arguments(pretrained="" if fault == "validation" else "typo"))
    if fault == "validation":
        assert status["message"] == "Input validation failed: spec.modelArgs[0].value: must not be empty"
        assert stage.events("Warning") == ["InvalidSpec"]
    else:
        status = stage.finish("Failed")
    assert outcome(status) == FAILED
    made = stage.pods_made
    status = stage.edit(modelArgs=arguments(pretrained="right"))
    assert outcome(status) == ("Scheduled", "NoReason") and "completeTime" not in status
    assert "pretrained=right" in stage.pod["spec"]["containers"][0]["args"]
    assert outcome(stage.finish()) == SUCCEEDED
    assert stage.pods_made == made + 1 and stage.events().count("Rerun") == 1


def test_an_invalid_edit_fails_once_and_the_earlier_results_stay_within_reach(stage):
    stage.submit()
    stage.finish()
    assert outcome(stage.edit(batchSize="many")) == FAILED
    assert ledger.is_settled(stage.job) and stage.plane.ledger(stage.ref).run == 2
    assert b"".join(stage.run(1).raw()) == RESULTS.encode()


def test_an_edit_during_a_run_does_not_wipe_its_results(stage):
    stage.submit()
    stage.start()
    stage.edit(limit="3")
    stage.driver_says(answer("Succeeded"))
    stage.settle()
    assert b"".join(stage.run(1).raw()) == RESULTS.encode()
    assert "--limit" in stage.pod["spec"]["containers"][0]["args"] and stage.pods_made == 2
    assert stage.events("Warning") == ["EditedWhileRunning"]


def test_an_edit_before_the_program_began_takes_effect(stage):
    stage.submit()
    stage.kubelet({"conditions": [UNSCHEDULABLE]})
    stage.edit(limit="3")
    assert "--limit" in stage.pod["spec"]["containers"][0]["args"]


def test_a_new_run_waits_for_the_old_pod_to_go(stage):
    stage.submit()
    stage.finish()
    stage.plane.patch(stage.pod, {"metadata": {"finalizers": ["example.com/slow"]}})
    status = stage.annotate(well_known.RERUN, "again")
    assert status["state"] == "New" and "earlier Pod/eval" in status["message"] and "results" not in status
    stage.plane.patch(stage.pod, {"metadata": {"finalizers": None}})
    assert stage.settle()["state"] == "Scheduled" and stage.pods_made == 2


def test_a_denied_wish_is_in_the_status_and_in_an_event(stage):
    assert "allowCodeExecution is not permitted" in stage.submit(allowCodeExecution=True)["message"]
    assert "allowCodeExecution is not permitted" in stage.finish("Failed")["message"]
    assert stage.events("Warning").count("PermissionDenied") == 1


# Taking over from upstream's operator.


def left_by_upstream(stage, state, **status):
    job = plain_job()
    job["metadata"] |= {
        "finalizers": [FINALIZER],
        "annotations": {"trustyai.opendatahub.io/last-scheduled-generation": "1"},
    }
    job = stage.create(job)
    main = {"name": "main", "image": "job", "command": [layout.DRIVER, "--"]}
    pod = apis.POD.new("eval", spec={"restartPolicy": "Never", "containers": [main]})
    pod["metadata"]["ownerReferences"] = [objects.owner_reference(job)]
    stage.plane.set_status(stage.create(pod), stage.running())
    since = "2026-01-01T00:00:00Z"
    stage.plane.set_status(job, {"state": state, "podName": "eval", "lastScheduleTime": since, **status})


@pytest.mark.parametrize("state", ["Scheduled", "Running"])
def test_a_job_that_upstream_started_is_finished_in_its_own_pod(stage, state):
    left_by_upstream(stage, state)
    stage.driver_says(answer())
    assert stage.settle()["state"] == "Running"
    assert objects.labels(stage.pod)[well_known.JOB_UID] == objects.uid(stage.job)
    status = stage.finish()
    assert (status["results"], status["lastScheduleTime"]) == (RESULTS, "2026-01-01T00:00:00Z")
    assert set(map(tuple, stage.commands)) == {(layout.DRIVER, "--get-status"), (layout.DRIVER, "--shutdown")}
    assert stage.pods_made == 0 and not stage.job["metadata"].get("finalizers")


@pytest.mark.parametrize(("results", "reason"), [(RESULTS, "Succeeded"), ("", "Failed")])
def test_upstreams_driver_is_not_believed_until_it_has_results(stage, results, reason):
    left_by_upstream(stage, "Running")
    stage.driver_says(answer("Succeeded", results=""))
    assert stage.settle()["state"] == "Running" and not stage.was_shut_down
    stage.driver_says(answer("Succeeded", results=results))
    assert outcome(stage.later(minutes=1)) == ("Complete", reason)


def test_results_too_large_for_upstreams_operator_are_collected(stage):
    left_by_upstream(stage, "Running")
    whole = json.dumps(json.loads(RESULTS) | {"padding": "評価" * 400_000}, ensure_ascii=False)
    stage.driver_says(answer("Succeeded", results=whole))
    assert json.loads(stage.settle()["results"])["results"] == json.loads(RESULTS)["results"]
    assert b"".join(stage.run().raw()) == whole.encode()


def test_an_outcome_that_upstream_stored_is_completed(stage):
    left_by_upstream(stage, "Complete", reason="Succeeded", results=RESULTS)
    stage.driver_says(b"")
    status = stage.settle()
    assert status["completeTime"] and status["results"] == RESULTS and stage.was_shut_down


def test_a_job_that_upstreams_finalizer_holds_is_let_go(stage):
    left_by_upstream(stage, "Running")
    stage.client.delete(stage.ref)
    stage.plane.run("reconcile", stage.ref)
    assert stage.job is None
