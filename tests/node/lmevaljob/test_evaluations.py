"""The life of evaluations on a real node, with the real driver and a stand-in for lm-eval."""

import hashlib
import json
import os

import pytest

from ebb.core import apis, objects, well_known
from tests.support.lmeval import GATE, claim, job
from tests.support.wait import eventually

MIB = 2**20
# An id such as OpenShift gives. A cluster without root has only its user's subordinate ids.
STRANGER = 1000650000 if os.geteuid() == 0 else 54321
WATCHER = """
trap exit TERM
until busybox wget -qO- http://127.0.0.1:18080/GetStatus; do sleep 1; done
echo
sleep 600 & wait
"""


@pytest.fixture(scope="module")
def jobs(evaluations):
    sidecar = {"name": "watcher", "image": "dev.local/host", "command": ["sh", "-c", WATCHER]}
    claims = {"outputs": {"pvcName": "late"}, "offline": {"storage": {"pvcName": "late"}}}
    stranger = {"securityContext": {"runAsUser": STRANGER}, "sideCars": [sidecar]}
    evaluations.apply(
        job(
            "paused",
            {"suspend": True, "logSamples": True, "outputs": {"pvcManaged": {"size": "1Gi"}}},
            gate=GATE,
        ),
        job("failing", exit=3, say="no such model"),
        job("greedy", {"pod": {"container": {"resources": {"limits": {"memory": "96Mi"}}}}}, eat=512 * MIB),
        job("robbed", gate=GATE),
        job("cancelled", gate=GATE),
        job("large", {"logSamples": True}, size=20 * MIB, samples=MIB),
        job("too-large", {"logSamples": True}, size=12 * MIB, samples=20 * MIB, noisy=1),
        job("beside", claims | {"pod": stranger, "systemInstruction": "-Say $(HOME) 'ü\""}, gate=GATE),
    )
    return evaluations


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def test_a_job_whose_claim_is_missing_says_so_and_goes_on_when_it_appears(jobs):
    status = jobs.wait("beside", lambda status: status.get("message"))
    assert "PersistentVolumeClaim late" in status["message"] and "does not exist" in status["message"]
    assert jobs.pod("beside") is None
    jobs.apply(claim("late"))
    jobs.halfway("beside")


def test_a_job_whose_pod_is_deleted_fails_and_does_not_run_again(jobs):
    jobs.halfway("robbed")
    jobs.client.delete(jobs.ref("robbed", apis.POD))
    assert "was deleted" in jobs.outcome("robbed", "Failed")["message"]
    jobs.pod_goes("robbed")
    eventually(lambda: "PodMissing" in jobs.events("robbed"))
    assert jobs.events("robbed", "Pod").count("Scheduled") == 1


def test_upstreams_status_write_cancels_a_running_job(jobs):
    jobs.halfway("cancelled")
    jobs.client.patch(jobs.ref("cancelled"), {"status": {"state": "Cancelled"}}, "status")
    assert jobs.outcome("cancelled", "Cancelled")["completeTime"]
    jobs.pod_goes("cancelled")


def test_a_sidecar_reads_the_status_and_is_stopped_after_a_run_under_any_user(jobs):
    eventually(lambda: '"state": "Running"' in jobs.log("beside", "watcher"))
    jobs.open_gate("beside")
    results = jobs.results("beside")
    assert results["uid"] == STRANGER
    assert results["argv"][-3:] == ["--system_instruction=-Say $(HOME) 'ü\"", "--device", "cpu"]
    jobs.pod_ends("beside", "Failed")  # by the deadline that stops the sidecar
    main = next(c for c in jobs.pod("beside")["status"]["containerStatuses"] if c["name"] == "main")
    assert main["state"]["terminated"]["exitCode"] == 0
    assert jobs.status("beside")["reason"] == "Succeeded"


def test_suspend_works_before_and_during_a_run_and_each_resume_makes_one_pod(jobs, tmp_path):
    jobs.until("paused", "Suspended")
    assert jobs.pod("paused") is None
    jobs.ebb("resume", "paused")
    assert jobs.halfway("paused")["message"] == "Running loglikelihood requests"
    jobs.ebb("suspend", "paused")
    assert "progressBars" not in jobs.until("paused", "Suspended")
    jobs.pod_goes("paused")
    jobs.ebb("resume", "paused")
    jobs.halfway("paused")
    jobs.open_gate("paused")
    assert jobs.results("paused")["results"]["quiz"]["acc,none"] == 0.75
    jobs.pod_ends("paused", "Succeeded")
    jobs.ebb("results", "paused", "--samples", tmp_path)  # from the claim in `outputs`
    (samples,) = tmp_path.rglob("*.jsonl")
    assert sha256(samples.read_bytes()) == jobs.written("paused")[samples.name]
    assert jobs.events("paused", "Pod").count("Scheduled") == 2
    assert [said for said in jobs.events("paused") if said in ("Suspended", "Running", "JobCompleted")] == [
        *["Suspended", "Running"] * 2,
        "JobCompleted",
    ]


def test_a_failure_gives_its_cause_and_a_correction_starts_exactly_one_new_run(jobs):
    assert jobs.outcome("failing", "Failed")["message"].splitlines() == [
        "exit status 3 (the job ran offline)",
        "no such model",
    ]
    jobs.pod_ends("failing", "Failed")
    jobs.apply(job("failing", say="mended"))
    jobs.wait("failing", lambda status: status.get("reason") == "Succeeded")
    jobs.pod_ends("failing", "Succeeded")
    assert jobs.events("failing", "Pod").count("Scheduled") == 2


def test_a_program_that_runs_out_of_memory_says_so(jobs):
    status = jobs.until("greedy", "Complete")
    if status["reason"] == "Succeeded":
        pytest.skip("This node enforces no memory limits")
    assert "ran out of memory (OOMKilled)" in status["message"]


def test_twenty_mebibytes_and_the_samples_come_back_byte_for_byte_even_after_a_new_run(jobs, tmp_path):
    summary = jobs.results("large")
    assert summary["results"]["quiz"]["acc,none"] == 0.75 and summary["ebb_summary"]["size"] > 19.9 * MIB
    jobs.pod_ends("large", "Succeeded")
    written = jobs.written("large")
    jobs.apply(job("large"))
    jobs.wait("large", lambda status: "argv" in status.get("results", ""))
    raw = jobs.ebb("results", "large", "--run", 1, "--raw", "--samples", tmp_path).stdout_bytes
    (samples,) = tmp_path.rglob("*.jsonl")
    assert {sha256(raw), sha256(samples.read_bytes())} == set(written.values())
    assert "評価 🌊" in json.loads(raw)["padding"]


def test_what_fits_nowhere_is_moved_to_a_claim_and_the_pod_ends(jobs, tmp_path):
    assert "only copy" not in jobs.ebb("wait", "too-large", "--timeout", "4m").stdout
    jobs.pod_ends("too-large", "Succeeded")
    raw = jobs.ebb("results", "too-large", "--raw", "--samples", tmp_path).stdout_bytes
    (samples,) = tmp_path.rglob("*.jsonl")
    assert {sha256(raw), sha256(samples.read_bytes())} == set(jobs.written("too-large").values())


def test_ebb_run_warns_of_a_model_that_cannot_be_fetched(jobs):
    started = jobs.ebb.start(job("stranded", {"suspend": True, "allowOnline": False}, pretrained="org/model"))
    assert "org/model cannot be fetched" in " ".join(started.output.split())


def test_deleting_jobs_leaves_only_their_history(jobs):
    def children():
        kinds = (apis.POD, apis.CONFIG_MAP, apis.SECRET, apis.CLAIM, apis.PING_SOURCE)
        return [
            obj for api in kinds for obj in jobs.client.list(api, jobs.namespace, {well_known.JOB_UID: None})
        ]

    assert {"Pod", "PersistentVolumeClaim"} <= {obj["kind"] for obj in children()}
    scores = jobs.ebb("results", "too-large").stdout
    for made in jobs.client.list(apis.LMEVALJOB, jobs.namespace):
        assert "finalizers" not in made["metadata"]
        jobs.client.delete(apis.ref_of(made))
    eventually(lambda: not children(), 180, 1, message=lambda: list(map(objects.title, children())))
    assert jobs.client.get(jobs.ref("late", apis.CLAIM))
    (run,) = json.loads(jobs.ebb("history", "too-large", "-o", "json").stdout)
    assert run["images"] and all("sha256:" in digest for digest in run["images"].values())
    assert jobs.ebb("results", "too-large").stdout == scores
