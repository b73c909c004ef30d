"""The harness can fail: each safeguard is taken out in turn, and a promise breaks."""

import re
from dataclasses import replace

import pytest

from ebb.core import apis, objects, work
from ebb.core.writes import Confirm, Exec, SetStatus
from ebb.kinds.lmevaljob import draining
from ebb.kinds.lmevaljob import shards as lmeval_shards
from ebb.kube import executor
from ebb.kube.client import path_of
from ebb.lifecycle import attempts, recording, restores, resuming, revisions, runs, shards, status
from ebb.records import result_objects, storing
from ebb.records.journal import Journal, Progress
from functions.admit import workload_abandoned
from functions.reconcile import start
from functions.shutdown import saving, tracking
from tests.faults.scenarios import SHARDED, Scenario
from tests.faults.schedules import at_every_write, play, scripted
from tests.faults.simulation import Simulation
from tests.faults.users import Users

EVALUATION = Scenario("lmevaljob", queued=False)
MPI = Scenario("mpijob", queued=False)


def without_uid_precondition(monkeypatch):
    monkeypatch.setattr(executor, "identity", lambda obj: "")


def without_version_check(monkeypatch):
    monkeypatch.setattr(executor, "as_read", lambda obj: {})


def shutdown_before_storing(monkeypatch):
    publish_report = status.publish_report

    def hasty(view, report):
        writes = publish_report(view, report)
        if not report.state.phase.is_final:
            return writes
        return [Exec(view.work[0], "main", ("driver", "--shutdown")), *writes]

    monkeypatch.setattr(status, "publish_report", hasty)


def status_before_files(monkeypatch):
    publish_report = status.publish_report

    def hasty(view, report):
        return sorted(publish_report(view, report), key=lambda write: not isinstance(write, SetStatus))

    monkeypatch.setattr(status, "publish_report", hasty)


def spec_follows_every_edit(monkeypatch):
    current = runs.current
    monkeypatch.setattr(runs, "current", lambda view, ledger: current(view, runs.with_spec(view, ledger)))


def retry_without_waiting(monkeypatch):
    monkeypatch.setattr(start, "_wait_for_earlier_work", lambda view: [])
    monkeypatch.setattr(work, "tracked", lambda obj, tracked=work.tracked: _replacing_at_once(tracked(obj)))


def _replacing_at_once(obj):
    obj["spec"].pop("podReplacementPolicy", None)
    return obj


def one_number_for_all_attempts(monkeypatch):
    monkeypatch.setattr(work, "numbered", lambda obj, _, numbered=work.numbered: numbered(obj, 1))
    monkeypatch.setattr(work, "attempt_of", lambda obj: None)


def retry_counted_twice(monkeypatch):
    disrupted = attempts.disrupted
    monkeypatch.setattr(
        attempts, "disrupted", lambda view, ledger, why: disrupted(view, replace(ledger, retries=1), why)
    )


def exit_code_trusted(monkeypatch):
    monkeypatch.setattr(attempts, "disruptions", lambda view, seen: [])
    monkeypatch.setattr(Users, "_exits_well", lambda self: True)


def stuck_pods_forced(monkeypatch):
    def forced(view, situation):
        for pod in filter(objects.is_terminating, view.pods):
            view.snapshot.source.patch(apis.ref_of(pod), work.untrack_patch(pod))
            view.snapshot.source.request("DELETE", path_of(apis.ref_of(pod)), {"gracePeriodSeconds": 0})
        return []

    monkeypatch.setattr(tracking, "release_pods", forced)


def upload_without_lease(monkeypatch):
    monkeypatch.setattr(storing, "_take", lambda lease, snapshot: Confirm(snapshot.get(EVALUATION.ref)))


def revisions_ignored(monkeypatch):
    monkeypatch.setattr(revisions, "last_ledger", lambda view: None)


def restored_end_ignored(monkeypatch):
    monkeypatch.setattr(restores, "hold", lambda view: None)


def restored_pods_ignored(monkeypatch):
    """Only a Job's pods have names that the new attempt does not need."""

    def with_fixed_names(view, old_work=restores._old_work):
        return [obj for obj in old_work(view) if "launcher-" not in objects.name(obj)]

    monkeypatch.setattr(restores, "_old_work", with_fixed_names)
    monkeypatch.setattr(restores, "remove_stray", lambda *_: [])


def restored_workload_ignored(monkeypatch):
    monkeypatch.setattr(workload_abandoned, "_is_prebuilt", lambda workload: True)


def earlier_uid_forgotten(monkeypatch):
    def name(job, run, what):
        return f"{objects.name(job)}-{objects.uid(job)[:13]}-run{run}-{what}"

    monkeypatch.setattr(result_objects, "name", name)


def record_never_repaired(monkeypatch):
    monkeypatch.setattr(recording, "unrecorded", lambda view: iter(()))


def acknowledged_before_storing(monkeypatch):
    def hasty(self, offers, store=Journal.store):
        progress = store(self, offers)
        return replace(progress, writes=sorted(progress.writes, key=lambda w: not isinstance(w, Exec)))

    monkeypatch.setattr(Journal, "store", hasty)


def stopping_pods_ignored(monkeypatch):
    monkeypatch.setattr(draining, "_keeps_journal", lambda pod: False)


def failure_before_journal(monkeypatch):
    monkeypatch.setattr(Journal, "_is_due", lambda self, line, answer: False)


def journal_outlasts_edits(monkeypatch):
    def started(view, ledger, started=resuming.started):
        return ledger if ledger.journal else started(view, ledger)

    monkeypatch.setattr(resuming, "started", started)


def every_rerun_resumes(monkeypatch):
    monkeypatch.setattr(resuming, "carried", lambda view: view.ledger.journal)


def no_rerun_resumes(monkeypatch):
    monkeypatch.setattr(resuming, "carried", lambda view: {})


def journal_never_discarded(monkeypatch):
    monkeypatch.setattr(Journal, "discard", lambda self: [])


def shard_done_unstored(monkeypatch):
    monkeypatch.setattr(Journal, "store", lambda *_: Progress())
    monkeypatch.setattr(Journal, "stored", lambda *_: 2**20)


def later_pods_follow_the_edit(monkeypatch):
    monkeypatch.setattr(shards, "as_started", lambda view: view)


def scoring_after_one_shard(monkeypatch):
    unfinished = lmeval_shards.unfinished
    monkeypatch.setattr(lmeval_shards, "unfinished", lambda view, total: unfinished(view, 1))


def partial_admission_ignored(monkeypatch):
    monkeypatch.setattr(shards, "room", lambda *_: 32)


def all_shards_retried(monkeypatch):
    retire = runs.retire
    monkeypatch.setattr(
        runs,
        "retire",
        lambda view, pods: retire(view, view.work if isinstance(pods, list) and pods else pods),
    )


def logs_not_saved(monkeypatch):
    monkeypatch.setattr(saving, "before", lambda *_: [])


CASES = [
    (logs_not_saved, MPI, "plain", "crash", "before its logs were saved"),
    (shard_done_unstored, SHARDED[0], "plain", "crash", "done before its answers are stored"),
    (later_pods_follow_the_edit, SHARDED[0], "edit", "crash", "answers of another run are mounted"),
    (scoring_after_one_shard, SHARDED[1], "plain", "crash", "scores without all answers"),
    (partial_admission_ignored, SHARDED[1], "plain", "crash", "more pods than quota"),
    (all_shards_retried, SHARDED[0], "drain", "crash", "more often than was asked for"),
    (acknowledged_before_storing, EVALUATION, "suspend", "stall", "acknowledged is lost"),
    (no_rerun_resumes, EVALUATION, "carry on", "crash", "acknowledged is lost"),
    (stopping_pods_ignored, EVALUATION, "suspend", "crash", "stopping driver's answers are not stored"),
    (failure_before_journal, replace(EVALUATION, succeeds=False), "plain", "crash", "before its journal"),
    (journal_outlasts_edits, EVALUATION, "edit while suspended", "crash", "another run are mounted"),
    (every_rerun_resumes, EVALUATION, "start over", "crash", "another run are mounted"),
    (journal_never_discarded, EVALUATION, "plain", "crash", "outlived its run's success"),
    (retry_without_waiting, MPI, "node", "crash", "two attempts overlap"),
    (one_number_for_all_attempts, EVALUATION, "drain", "crash", "wrong EBB_ATTEMPT"),
    (retry_counted_twice, EVALUATION, "drain", "crash", "a retry was spent with no disruption"),
    (exit_code_trusted, MPI, "drain", "crash", "passes for finished"),
    (stuck_pods_forced, EVALUATION, "node", "crash", "forced away"),
    (upload_without_lease, replace(EVALUATION, has_store=True), "plain", "stall", "two uploads"),
    (revisions_ignored, EVALUATION, "replace", "crash", "a stored outcome changed"),
    (restored_end_ignored, EVALUATION, "restore", "crash", "ran again after a restore"),
    (restored_pods_ignored, MPI, "restore running", "crash", "beside work that came back"),
    (restored_workload_ignored, replace(EVALUATION, queued=True), "restore", "crash", "outlived its job"),
    (earlier_uid_forgotten, EVALUATION, "restore", "crash", "results of run 1 do not open"),
    (record_never_repaired, MPI, "plain", "crash", "has no true record"),
    (spec_follows_every_edit, EVALUATION, "edit", "crash", "is filed under"),
    (without_uid_precondition, EVALUATION, "suspend", "stall", "WorkLost"),
    (without_uid_precondition, EVALUATION, "squat", "stall", "another's object was touched"),
    (without_version_check, EVALUATION, "rerun", "stall", "the run's number went back"),
    (shutdown_before_storing, EVALUATION, "plain", "crash", "shut down before its outcome was stored"),
    (status_before_files, EVALUATION, "plain", "crash", "stored before the samples"),
]


@pytest.mark.parametrize(
    ("mutate", "scenario", "script", "fault", "promise"),
    CASES,
    ids=[f"{case[0].__name__}-{case[2]}" for case in CASES],
)
def test_a_missing_safeguard_is_caught(monkeypatch, mutate, scenario, script, fault, promise):
    play(Simulation(scenario), scripted(script))
    mutate(monkeypatch)
    with pytest.raises(AssertionError) as caught:
        at_every_write(scenario, script, fault)
    assert re.search(promise, str(caught.value).partition("\n")[0])
