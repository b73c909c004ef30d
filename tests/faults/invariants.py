"""What must hold after every change, and what must hold once the faults have stopped."""

from collections import Counter
from types import SimpleNamespace

from ebb import kinds
from ebb.client import outputs
from ebb.client.jobs import Job
from ebb.client.runs import Run as FoundRun
from ebb.core import apis, diagnosis, objects, well_known, work
from ebb.core.errors import EbbError
from ebb.core.ledger import Ledger, is_settled
from ebb.core.objects import dig
from ebb.core.snapshot import Fixed, Snapshot
from ebb.core.states import Phase
from ebb.kinds.modeltraining.support import frozen_spec
from ebb.lifecycle import revisions, runs
from ebb.records import history, record, result_objects
from ebb.records.reading import Run
from tests.faults import velero
from tests.faults.controllers import charged_pods, holds_quota
from tests.faults.promises import require
from tests.faults.scenarios import NAME, named
from tests.faults.world import SAMPLES, results_of


class Invariants:
    def __init__(self, world):
        self.world, self.scenario = world, world.scenario
        self.kind = kinds.load(self.scenario.api)
        self.restarts = Counter()  # by job UID and run: the suspensions, evictions and edits
        self.disruptions = Counter()  # by job UID
        self.reruns = Counter()  # by job UID
        self.starts = Counter()  # by job UID, run and program
        self.runs = {}  # by job UID: its latest
        self.cancelled = set()
        self.logs_read = set()  # pods' UIDs
        self.replaced = set()  # UIDs of the jobs whose annotations were wiped
        self.asked_late = set()  # job UID and run: a new run was asked for after this one's end
        self.must_run_edit = {}  # by job UID: whether its last edit is to run by itself
        self.ran = {}  # by job UID: the edit with which its program last started
        self.outcomes = {}  # by job UID and run: the first final status
        self.lost = None  # the job as it was backed up, until it is back
        self.earlier = {}  # by job UID: those that it had before restores
        self.ended = set()  # job UID and run: its annotations showed its end when it was backed up
        self.without_status = set()  # job UID and run: the outcome did not come back
        self.bystanders = [world.client.create(obj) for obj in _bystanders()]
        world.on_shutdown = self._before_shutdown
        world.server.watchers.append(self._after_change)

    @property
    def job(self):
        return self.world.server.objects.get(self.scenario.ref)

    def allow_restart(self):
        self.restarts[objects.uid(self.job), Ledger.of(self.job).run] += 1

    def allow_retry(self, pod):
        """A Job or Tekton may replace the pod before Ebb ends the attempt."""
        uid = objects.labels(pod)[well_known.JOB_UID]
        self.disruptions[uid] += 1
        if work.is_shard(pod):
            self.starts[(uid, self.runs[uid]), _program(pod)] -= 1  # it alone may start once more
            return
        self.restarts[uid, self.runs[uid]] += 1 + (objects.controller(pod)["uid"] != uid)

    def allow_rerun(self):
        self.reruns[objects.uid(self.job)] += 1
        if self.kind.stored(self.job).phase.is_final:
            self.asked_late.add((objects.uid(self.job), Ledger.of(self.job).run))

    def expect_edit(self):
        ledger, uid = Ledger.of(self.job), objects.uid(self.job)
        has_ended = self.kind.stored(self.job).phase.is_final and not ledger.resetting
        # After a restore without its status.
        has_ended |= ledger.restored if ledger.spec else uid in dict(self.ended)
        self.must_run_edit[uid] = self.kind.spec_rules.reruns_on_edit or not has_ended

    def expect_restore(self):
        self.lost = self.job

    def may_get_status_late(self, job):
        """An outcome that the annotations do not show can be told from a new one only at first sight."""
        return _shows_end(job) or not self.kind.stored(job).phase.is_final

    def expect_status(self, saved):
        run = objects.uid(self.job), Ledger.of(saved).run
        if self.kind.stored(saved).phase.is_final and not Ledger.of(saved).resetting:
            self.outcomes[run] = saved["status"]
            self.without_status.discard(run)
            self.ended.add(run)

    def is_from_backup(self, obj):
        uid = objects.labels(obj).get(well_known.JOB_UID)
        return uid == objects.uid(self.lost or {}) or any(uid in each for each in self.earlier.values())

    def _inherit(self, job):
        """What was asked of the job before the backup still holds."""
        saved, self.lost = self.lost, None
        old, new, number = objects.uid(saved), objects.uid(job), Ledger.of(saved).run
        self.earlier[new] = {old, *self.earlier.get(old, ())}
        for by_uid in (self.disruptions, self.reruns, self.runs, self.ran):
            if old in by_uid:
                by_uid[new] = by_uid[old]
        if old in self.cancelled:
            self.cancelled.add(new)
        for runs_ in (self.asked_late, self.without_status):
            runs_ |= {(new, run) for uid, run in runs_ if uid == old}
        self.outcomes |= {(new, run): status for (uid, run), status in self.outcomes.items() if uid == old}
        if _shows_end(saved):
            self.ended.add((new, number))
            self.without_status.add((new, number))
        is_only_in_status = dig(saved, "status", "artifacts") and not Ledger.of(saved).settled
        if is_only_in_status or not _shows_end(saved):
            self.outcomes.pop((new, number), None)

    def read_log(self, namespace, name, query):
        pod = self.world.server.objects.get(apis.Ref(apis.POD, namespace, name))
        self.logs_read.add(objects.uid(pod or {}))
        return 200, [b"2030-01-01T00:00:00.000000000Z output\n"]

    def _check_logs(self, before, after):
        """A job that is gone may have taken along the Secrets by which they are masked."""
        is_freed = work.is_tracked(before) and not (after and work.is_tracked(after))
        is_own = self.job and objects.labels(before).get(well_known.JOB_UID) == objects.uid(self.job)
        has_logs = diagnosis.has_started(before) and objects.uid(before) not in self.world.stranded
        if is_freed and is_own and has_logs and not objects.is_terminating(self.job):
            require(objects.uid(before) in self.logs_read, "a pod was let go before its logs were saved")

    def _after_change(self, before, after):
        obj = after or before
        if before and before["kind"] == "Pod":
            self._check_logs(before, after)
        if self.lost and not before and self.scenario.api.describes(after):
            self._inherit(after)
        require(
            not (before and dig(before, "metadata", "labels", "bystander")), "another's object was touched"
        )
        require(
            after or objects.uid(obj) not in self.world.stranded, "a pod on a silent node was forced away"
        )
        if before and after and well_known.JOB_UID in objects.labels(before):
            was, now = (objects.labels(each).get(well_known.JOB_UID) for each in (before, after))
            is_same = was == now or was in self.earlier.get(now, ())
            require(is_same, f"{objects.title(obj)} was taken from the job's namesake")
        is_job = after and self.scenario.api.describes(after)
        if is_job and not self._awaits_ledger(after):
            require(
                Ledger.of(after).run >= self.runs.get(objects.uid(after), 1), "the run's number went back"
            )
            self.runs[objects.uid(after)] = Ledger.of(after).run
            self._check_outcome(before, after)
        if not before and objects.labels(obj).get(history.PART) == history.RECORD:
            self._check_record(obj)
        if obj["kind"] == "Pod" and dig(after, "status", "phase") == "Running" != dig(
            before, "status", "phase"
        ):
            self._check_alone(after)
            self._check_once(after)
        if self.scenario.queued and obj["kind"] in ("Pod", "Workload"):
            self._check_quota()

    def _check_record(self, kept):
        facts = record.facts_of(kept)
        status = self.outcomes.get((objects.labels(kept)[history.UID], facts["run"]))
        require(self.lost or record.status_of(kept) == status, "a record is not of its run's outcome")

    def _awaits_ledger(self, job):
        uid = objects.uid(job)
        was_wiped = uid in self.replaced and job.get("status")
        return Ledger.owner(objects.annotations(job)) != uid and (was_wiped or uid in self.earlier)

    def _check_alone(self, pod):
        def attempt(pod):
            return objects.labels(pod).get(well_known.JOB_UID), objects.annotations(pod).get(
                well_known.ATTEMPT
            )

        job_uid, number = attempt(pod)
        for other in self.world.find(apis.POD):
            if other["status"]["phase"] != "Running":
                continue
            uid = attempt(other)[0]
            is_kin = uid in self.earlier.get(job_uid, ()) or job_uid in self.earlier.get(uid, ())
            require(not is_kin, "the job runs beside work that came back from its backup")
            if uid == job_uid and not self.is_from_backup(pod):
                is_twin = objects.uid(other) != objects.uid(pod) and _program(other) == _program(pod)
                are_shards = work.is_shard(pod) and work.is_shard(other)
                is_peer = (
                    self._edit_of(other) == self._edit_of(pod) if are_shards else attempt(other)[1] == number
                )
                require(is_peer and not is_twin, "two attempts overlap")
        if self.job and objects.uid(self.job) == job_uid and (ledger := Ledger.of(self.job)).since:
            # Another shard may have been retried since this one was made.
            behind = ledger.attempt - int(number)
            require(0 <= behind <= ledger.restarts * work.is_shard(pod), "a pod has the wrong EBB_ATTEMPT")

    def _check_once(self, pod):
        job_uid = objects.labels(pod)[well_known.JOB_UID]
        if self.is_from_backup(pod):
            return  # the cluster starts it before Ebb can act. It must not last: see `check_rest`
        run = job_uid, self.runs[job_uid]
        require(run not in self.ended, "a finished job ran again after a restore")
        if objects.labels(pod).get("training.kubeflow.org/job-role") == "worker":
            return  # it only waits for the launcher
        self.ran[job_uid] = self._edit_of(pod)
        self.starts[run, _program(pod)] += 1
        is_asked_for = self.starts[run, _program(pod)] <= 1 + self.restarts[run] + self.scenario.restarts * (
            not self.scenario.succeeds
        )
        require(is_asked_for, f"{_program(pod)} ran more often than was asked for")

    def _edit_of(self, pod):
        if self.scenario.api == apis.LMEVALJOB:
            args = pod["spec"]["containers"][0]["args"]
            return args[args.index("--limit") + 1] if "--limit" in args else None
        if self.scenario.api == apis.MODELTRAINING:
            view = self._view()
            return self.scenario.edit_in(frozen_spec(view)) if view else None
        return objects.labels(pod).get("edit")

    def _view(self):
        everything = Fixed(self.world.server.objects.values())
        return runs.view_of(Snapshot(everything, self.world.server.now), self.scenario.ref)

    def _check_quota(self):
        reserved = {
            objects.labels(workload)[well_known.JOB_UID]: workload
            for workload in self.world.find(apis.WORKLOAD)
            if holds_quota(workload) and workload["spec"].get("active") is not False  # Kueue frees it at once
        }
        used = Counter()
        for pod in self.world.find(apis.POD):
            job_uid = objects.labels(pod).get(well_known.JOB_UID)
            # A deleted job's quota does not wait for ever for a dead node.
            is_abandoned = objects.uid(pod) in self.world.were_stranded and job_uid != objects.uid(
                self.job or {}
            )
            is_exempt = is_abandoned or self.is_from_backup(pod)
            if job_uid and work.is_released(pod) and not work.has_ended(pod) and not is_exempt:
                require(job_uid in reserved, f"pod {objects.name(pod)} is schedulable without quota")
                used[job_uid] += 1
                if self.scenario.shards:
                    require(
                        used[job_uid] <= charged_pods(reserved[job_uid]), "there are more pods than quota"
                    )

    def _check_outcome(self, before, job):
        uid, ledger, stored = objects.uid(job), Ledger.of(job), self.kind.stored(job)
        require(ledger.run <= 1 + self.reruns[uid], "a run began that nobody asked for")
        require(ledger.retries <= self.disruptions[uid], "a retry was spent with no disruption")
        if ledger.resetting:
            if not Ledger.of(before).resetting and well_known.CANCEL in objects.annotations(before):
                require((uid, ledger.run - 1) in self.asked_late, "a cancelled job ran again by itself")
            if not Ledger.of(before).resetting and dig(job, "status", "results"):
                kept = record.ref(job, ledger.run - 1)
                require(kept in self.world.server.objects, "a re-run wipes results that are not kept")
            return
        if (uid, ledger.run) in self.without_status:
            require(stored.phase not in (Phase.SUCCEEDED, Phase.FAILED), "a restored job got a new outcome")
        elif (uid, ledger.run) in self.outcomes:
            require(job.get("status") == self.outcomes[uid, ledger.run], "a stored outcome changed")
        elif stored.phase.is_final:
            self.outcomes[uid, ledger.run] = job["status"]
            self._check_first_outcome(job, stored)

    def _check_first_outcome(self, job, stored):
        if stored.phase is Phase.CANCELLED:
            require(objects.uid(job) in self.cancelled, "the job was cancelled unasked")
            return
        expected = Phase.SUCCEEDED if self.scenario.succeeds else Phase.FAILED
        is_own = stored.phase is expected and stored.reason not in ("WorkLost", "NoOutcome")
        require(is_own, f"the outcome is not the program's: {stored.phase} {stored.reason} {stored.message}")
        if stored.phase is Phase.SUCCEEDED and self.scenario.api != apis.LMEVALJOB:
            require(objects.uid(job) in self.world.finished, "a program that was stopped passes for finished")
        view, ran = self._view(), self.ran[objects.uid(job)]
        filed = self.scenario.edit_in(revisions.spec_of(view, view.ledger.run))
        require(filed == ran, f"the outcome of edit {ran} is filed under edit {filed}")
        is_own_spec = self.scenario.edit_in(job["spec"]) == ran
        require(is_own_spec or runs.is_outdated(view), "the outcome passes for that of a spec that never ran")
        if self.scenario.succeeds and self.scenario.api == apis.MODELTRAINING:
            require(dig(job, "status", "artifacts"), "the artifact was lost")
        if self.scenario.succeeds and self.scenario.api == apis.LMEVALJOB:
            ran = [objects.uid(pod) for pod in self.world.started if objects.is_controlled_by(pod, job)]
            require(job["status"].get("results") == results_of(ran[-1]), "the results are not this run's")
            index = apis.Ref(apis.CONFIG_MAP, "team", result_objects.name(job, Ledger.of(job).run, "results"))
            require(index in self.world.server.objects, "the outcome was stored before the samples")
            run = Run(self.world.client, job)
            require(b"".join(run.content(*run.samples())) == SAMPLES, "the samples are not whole")

    def _before_shutdown(self, pod):
        owner = objects.controller(pod)["uid"]
        if (
            self.job
            and objects.uid(self.job) == owner
            and objects.uid(pod) not in Ledger.of(self.job).retired
        ):
            is_done = objects.title(pod) in Ledger.of(self.job).done
            is_stored = is_done or self.kind.stored(self.job).phase.is_final
            require(is_stored, "the driver was shut down before its outcome was stored")

    def check_rest(self, announced):
        """The job has ended as an undisturbed one does, and nothing has leaked."""
        job, world = self.job, self.world
        world.journals.check_rest()
        if job:
            stored = self.kind.stored(job)
            require(
                stored.phase.is_final, f"the job is stuck: {stored.phase} {stored.reason} {stored.message}"
            )
            require(is_settled(job), "the job is not settled")
            if self.must_run_edit.get(uid := objects.uid(job)) and uid not in self.cancelled:
                require(self.ran[uid] == self.scenario.edit_in(job["spec"]), "the edit never ran")
            event = f"{objects.uid(job)}-{Ledger.of(job).run}-{stored.phase.value.lower()}"
            is_old_news = (uid, Ledger.of(job).run) in self.ended
            require(event in announced or is_old_news, "the job's end was never announced")
            self._check_results(job)
        for obj in world.server.objects.values():
            if obj in self.bystanders:
                continue
            title, owner = objects.title(obj), objects.labels(obj).get(well_known.JOB_UID)
            require(not objects.is_terminating(obj), f"{title} is stuck in deletion")
            # Nothing tells what a backup kept of a job that was already deleted from what an expiry keeps.
            is_litter = velero.LABEL in objects.labels(obj) and not self.is_from_backup(obj)
            is_litter &= not (work.is_work(obj) or obj["kind"] == "Workload")
            require(is_litter or owner in (None, objects.uid(job or {})), f"{title} has outlived its job")
            require(obj["kind"] != "PingSource", "a timer is left")
            require(not work.is_work(obj) or work.has_ended(obj), f"{title} is left unfinished")
            if obj["kind"] == "Workload":
                require(
                    not holds_quota(obj) and not obj["metadata"].get("finalizers"), f"{title} is not let go"
                )

    def _check_results(self, job):
        """Those of every run open, also if they were stored under a UID from before a restore."""
        user = SimpleNamespace(client=self.world.client, command=lambda *_: "")
        for (uid, number), status in self.outcomes.items():
            if uid != objects.uid(job):
                continue
            kept = self.world.server.objects.get(record.ref(job, number))
            # A status that only says that the job was restored is no outcome, and a backup may hold one.
            is_notice = "without its status" in str(status)
            is_true = kept and (record.status_of(kept) == status) != is_notice
            require(is_true or (uid in self.earlier and not kept), f"run {number} has no true record")
            try:
                if results := status.get("results"):
                    run = Run(self.world.client, job, number)
                    found = b"".join(run.raw()), b"".join(run.content(*run.samples()))
                    require(found == (results.encode(), SAMPLES), f"run {number} has another's results")
                elif status.get("artifacts"):
                    outputs.of_run(FoundRun(user, Job(job), number))
            except EbbError as error:
                require(False, f"the results of run {number} do not open: {error}")


def _shows_end(job):
    ledger = Ledger.of(job)
    return bool(ledger.announced or ledger.settled or ledger.cause)


def _program(pod):
    owner = objects.controller(pod)
    return owner["name"] if owner["kind"] == "Job" else objects.name(pod)


def _bystanders():
    """Other people's objects, with the labels that a careless selector would match."""
    labels = {
        "bystander": "true",
        "training.kubeflow.org/operator-name": "mpi-operator",
        "training.kubeflow.org/job-name": NAME,
        "odahu.org/trainingID": NAME,
    }
    pod = named(apis.POD, f"{NAME}-worker-7", spec={"containers": [{"name": "main"}]})
    pod["metadata"]["labels"] = labels
    return [pod]
