"""What the commands make of a corrected file, an exported job, a retry and an expiry."""

import json
from dataclasses import replace

import pytest

from ebb.core import apis, objects, well_known
from ebb.core.errors import Refused
from tests.support import jobs, kueue

PULL = {"type": "Stalled", "status": "True", "reason": "ImagePullFailed", "message": "no such image"}


@pytest.mark.parametrize(
    ("counts", "allowed"),
    [({}, ["trainer", "activeDeadlineSeconds"]), ({"succeeded": 1}, ["trainer"]), ({"ready": 1}, [])],
)
def test_the_crd_lets_a_trainjob_that_cannot_start_be_corrected(stage, counts, allowed):
    job = stage.add(kueue.job_of_kind(stage, apis.TRAINJOB))
    step = (
        dict.fromkeys(("ready", "succeeded", "failed", "active", "suspended"), 0) | {"name": "node"} | counts
    )
    stalled = PULL | {"lastTransitionTime": "2026-01-01T00:00:00Z"}
    stage.set_status(job, {"conditions": [stalled], "jobsStatus": [step]})
    for field, value in {"trainer": {"image": "right"}, "activeDeadlineSeconds": 5}.items():
        if field in allowed:
            assert stage.patch(job, {"spec": {field: value}})
        else:
            with pytest.raises(Refused, match="immutable"):
                stage.patch(job, {"spec": {field: value}})


def test_run_replaces_a_job_that_never_ran_if_the_crd_refuses_the_edit(stage, shell):
    right = kueue.job_of_kind(stage, apis.TRAINJOB)
    wrong = stage.submit(right | {"spec": right["spec"] | {"runtimeRef": {"name": "typo"}}})
    assert " replaced" in shell.start(right).stdout
    job = stage.settle(wrong)
    assert objects.uid(job) != objects.uid(wrong) and stage.ledger(job).starts == 1

    done = {"type": "Complete", "reason": "AllJobsCompleted", "lastTransitionTime": "2026-01-01T00:00:00Z"}
    stage.set_status(job, {"conditions": [PULL | done]})
    assert "cannot be changed" in shell.start(right | {"spec": wrong["spec"]}, code=1).stderr
    assert objects.uid(stage.get(job)) == objects.uid(job)


def test_an_exported_job_does_not_bring_its_run_number_back(stage, shell):
    job = jobs.finish(stage, stage.add(jobs.evaluation()))
    exported = json.loads(shell("get", "job", "-o", "json").stdout)
    shell("rerun", "job")
    jobs.finish(stage, job)
    shell.start(exported)
    assert stage.ledger(job).run == 2


def test_get_why_and_wait_show_the_attempt_and_then_the_job_expires(stage, shell):
    job = stage.submit(jobs.evaluation())
    jobs.start_pod(stage, job)
    jobs.driver_says(stage)
    cause = {"reason": "Evicted", "message": "a drain", "time": "2026-01-01T00:00:00Z", "attempt": "1"}
    job = stage.settle(job)
    stage.patch(job, replace(stage.ledger(job), starts=2, retries=1, disruption=cause).store(job).patch)

    assert "Running (attempt 2, after Evicted)" in shell("get").stdout
    shown = objects.annotations(json.loads(shell("get", "job", "-o", "json").stdout))
    assert (shown[well_known.ATTEMPT], shown[well_known.DISRUPTION]) == ("2", "Evicted")
    why = json.loads(shell("why", "job", "-o", "json").stdout)
    assert (why["attempt"], why["disruption"]) == (2, cause | {"attempt": 1})
    assert "this is attempt 2: a drain" in shell("wait", "job", "--timeout", "1s", code=124).stderr
    jobs.finish(stage, job)
    ending = "Attempt 2; attempt 1 ended at 2026-01-01T00:00:00Z (Evicted): a drain"
    assert ending in shell("wait", "job").stdout

    assert stage.settle(stage.annotate(job, well_known.TTL, "0s")) is None
    assert "has expired; `ebb history job" in shell("why", "job", code=1).stderr
    kept = shell("results", "job")
    assert "0.5000" in kept.stdout and "another spec" not in kept.stderr
