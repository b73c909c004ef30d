"""Without JobSet, Ebb makes the Jobs and the Service, and applies the JobSet's policies itself."""

from ebb.core import apis, objects, work
from ebb.core.objects import Obj, dig
from ebb.core.states import JobState, Phase
from ebb.kinds.base import Observation
from ebb.kinds.shared import pods, services
from ebb.kinds.trainjob import failure_policy, lowering, steps, troubles
from ebb.kinds.trainjob.backends.base import Backend, success
from ebb.kinds.trainjob.counts import Count, Counts, progress, startable

# In the ledger's notes.
_ATTEMPT = "attempt"
_RESTARTS = "restarts"  # those that count towards maxRestarts
_CAUSE = "cause"  # of the latest restart


class NativeBackend(Backend):
    def children(self, jobset: Obj) -> list[Obj]:
        view = self.view
        due = steps.of(jobset) if view.preview else startable(jobset, self.counts(jobset))
        # A dependency that was Ready need not stay so.
        wanted = {step.name for step in due} | {objects.labels(job).get(pods.STEP_LABEL) for job in view.work}
        attempt = view.ledger.notes.get(_ATTEMPT, 0)
        jobs = [
            lowering.job(jobset, step, index, view.job, attempt)
            for step in steps.of(jobset)
            if step.name in wanted
            for index in range(step.replicas)
        ]
        return [*self._service(jobset), *jobs]

    def jobs(self) -> list[Obj]:
        return list(filter(apis.JOB.describes, self.view.work))

    def counts(self, jobset: Obj) -> Counts:
        view = self.view
        done = set(view.ledger.done)
        current = {objects.name(job): job for job in self.jobs()}
        # Kueue returns quota once nothing is active, so a Job counts until its pods are gone.
        leaving = {objects.name(job) for job in view.all_work if not work.has_ended(job)} - set(current)
        counts = {}
        for step in steps.of(jobset):
            count = counts[step.name] = Count(step.name)
            for name in (steps.job_name(jobset, step.name, index) for index in range(step.replicas)):
                if f"Job/{name}" in done:
                    count.succeeded += 1
                elif name in current:
                    _tally(count, current[name])
                elif name in leaving:
                    count.active += 1
        return counts

    def judge(self, jobset: Obj, counts: Counts) -> Observation:
        if any(objects.is_true(job, "Failed") for job in self.jobs()):
            return self._after_failure(jobset, list(filter(failure_policy.failure, self.jobs())))
        if _has_succeeded(jobset, counts):
            return Observation(success())
        done = [objects.title(job) for job in self.jobs() if objects.is_true(job, "Complete")]
        return Observation(self._restart_notice(counts) or progress(counts), done=done)

    def _after_failure(self, jobset: Obj, failed: list[Obj]) -> Observation:
        notes = self.view.ledger.notes
        restarts = notes.get(_RESTARTS, 0)
        verdict = failure_policy.judge(dig(jobset, "spec", "failurePolicy"), failed, restarts)
        cause = failure_policy.failure(verdict.job)
        message = f"Job {objects.name(verdict.job)} failed ({cause.get('reason', 'no reason given')})"
        if verdict.reason:
            after = f" after {restarts} restart{'s' if restarts > 1 else ''}" if restarts else ""
            return Observation(JobState(Phase.FAILED, verdict.reason, message + after))
        attempt = notes.get(_ATTEMPT, 0) + 1
        message = troubles.with_cause(self.view, failed, JobState(Phase.FAILED, message=message)).message
        cause = {
            "start": self.view.ledger.starts,
            "message": objects.clip(f"restart {attempt}: {message}", 512),
        }
        notes = notes | {_ATTEMPT: attempt, _RESTARTS: restarts + verdict.counts, _CAUSE: cause}
        return Observation(JobState(Phase.STARTING, troubles.RESTARTING), notes=notes, restart=True)

    def _restart_notice(self, counts: Counts) -> JobState | None:
        """The failed pods are gone, so the status says why until the next attempt has pods."""
        ledger = self.view.ledger
        cause = ledger.notes.get(_CAUSE, {})
        has_begun = ledger.done or any(dig(job, "status", "startTime") for job in self.jobs())
        if has_begun or cause.get("start") != ledger.starts:
            return None
        return JobState(progress(counts).phase, troubles.RESTARTING, cause["message"], trouble=True)

    def _service(self, jobset: Obj) -> list[Obj]:
        if not lowering.has_dns(jobset):
            return []
        existing = self.view.get(apis.SERVICE, steps.subdomain(jobset))
        services.require_no_clash(self.view, existing)
        # Several jobs may share a subdomain that someone else serves. One that is leaving is waited out.
        owner = dig(objects.controller(existing or {}), "name")
        is_shared = existing and not objects.is_terminating(existing) and owner != self.view.name
        return [] if is_shared else [lowering.service(jobset)]


def _tally(count: Count, job: Obj) -> None:
    status = job.get("status") or {}
    if objects.is_true(job, "Complete"):
        count.succeeded += 1
    elif objects.is_true(job, "Failed"):
        count.failed += 1
    elif work.is_released(job):
        count.ready += status.get("ready", 0) + status.get("succeeded", 0) >= pods.job_size(job["spec"])
        count.active += status.get("active", 0) > 0


def _has_succeeded(jobset: Obj, counts: Counts) -> bool:
    policy = dig(jobset, "spec", "successPolicy", default={})
    names = policy.get("targetReplicatedJobs")
    targets = [step for step in steps.of(jobset) if not names or step.name in names]
    succeeded = sum(counts[step.name].succeeded for step in targets)
    needed = sum(step.replicas for step in targets)
    return succeeded >= (min(needed, 1) if policy.get("operator") == "Any" else needed)
