"""What a group of pods means: which of them is the cause, and why there are too few."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from ebb.core import apis, diagnosis, objects, work
from ebb.core.diagnosis import Trouble
from ebb.core.errors import Denied
from ebb.core.objects import Obj, dig
from ebb.kinds.shared import masking
from ebb.kinds.view import View

INDEX_LABEL = "batch.kubernetes.io/job-completion-index"
STEP_LABEL = "jobset.sigs.k8s.io/replicatedjob-name"
JOBSET_UID_LABEL = "jobset.sigs.k8s.io/jobset-uid"
_ASKED_ABOUT = 8  # objects. Each costs a call, and many that wait mostly do so for one reason


def of_attempt(view: View) -> list[Obj]:
    """The job's pods, less those that Ebb is removing and those of work that is done."""
    ledger = view.ledger
    over = {
        *ledger.retired,
        *(objects.uid(obj) for obj in view.all_work if objects.title(obj) in ledger.done),
    }

    def owners(pod: Obj) -> set[str | None]:
        jobset = objects.labels(pod).get(JOBSET_UID_LABEL)
        return {objects.uid(pod), dig(objects.controller(pod), "uid"), jobset}

    return [pod for pod in view.pods if not over & owners(pod)] if ledger.since else []


def job_of(view: View, pod: Obj) -> Obj | None:
    """The batch Job that made the pod."""
    owner = objects.controller(pod) or {}
    job = view.get(apis.JOB, owner["name"]) if owner.get("kind") == apis.JOB.kind else None
    return job if job and objects.is_controlled_by(pod, job) else None


def current(view: View, pods: Iterable[Obj]) -> list[Obj]:
    """Without those that Ebb is removing, or that their Job has replaced."""
    retired = set(view.ledger.retired)
    newest = {}
    for pod in sorted(pods, key=lambda pod: dig(pod, "metadata", "creationTimestamp", default="")):
        owner = objects.controller(pod) or {}
        if not retired & {objects.uid(pod), owner.get("uid")}:
            is_of_job = owner.get("kind") == apis.JOB.kind
            slot = (owner["name"], objects.labels(pod).get(INDEX_LABEL)) if is_of_job else objects.uid(pod)
            newest[slot] = pod
    return list(newest.values())


def likeliest(view: View, troubles: Iterable[Trouble | None]) -> Trouble | None:
    """One rank runs out of memory, others exit because it did, and their Job deletes the rest."""

    def precedence(trouble: Trouble) -> tuple[bool, bool, bool, str, str]:
        is_deleted, has_exited = trouble.reason == "WorkLost", trouble.reason == "ContainerFailed"
        return is_deleted, not trouble.fatal, has_exited, trouble.ended, trouble.message

    first = min(filter(None, troubles), key=precedence, default=None)
    return masking.with_output(view, first) if first else None


def trouble(view: View, pods: Iterable[Obj]) -> Trouble | None:
    """Why pods that should be running are not."""
    staying = (pod for pod in current(view, pods) if not objects.is_terminating(pod))
    return likeliest(view, map(diagnosis.pod_trouble, staying))


def failure(view: View, pods: Iterable[Obj]) -> Trouble | None:
    """Why the pods failed, also if the one that did so first is gone."""
    found = likeliest(
        view, (diagnosis.pod_trouble(p) or diagnosis.last_crash(p) for p in current(view, pods))
    )
    recorded = view.ledger.failure
    if recorded and (found is None or found.reason == "WorkLost"):
        return Trouble(recorded.get("reason", ""), recorded.get("message", ""), fatal=True)
    return found


def job_failure(view: View, jobs: Iterable[Obj], pods: Iterable[Obj]) -> Trouble | None:
    """Why Jobs failed. One that is past its deadline deletes its pods, which are not the cause."""
    for job in jobs:
        if dig(objects.condition(job, "Failed"), "reason") == "DeadlineExceeded":
            return Trouble("DeadlineExceeded", f"Job {objects.name(job)} ran past its deadline", fatal=True)
    return failure(view, pods)


def job_size(job_spec: Obj) -> int:
    """How many pods the Job runs at once."""
    parallelism: int = job_spec.get("parallelism", 1)
    return int(min(parallelism, job_spec.get("completions", parallelism)))


def lacks_pods(job: Obj) -> bool:
    made = sum(dig(job, "status", key, default=0) for key in ("active", "succeeded", "terminating"))
    is_due = bool(dig(job, "status", "startTime")) and work.is_released(job) and not work.has_ended(job)
    return is_due and made < job_size(job["spec"])


def events_of_first(view: View, waiting: Sequence[Obj]) -> list[Obj]:
    """The Events of the first few. The others get their turn as these get going."""
    with suppress(Denied):
        return [event for obj in waiting[:_ASKED_ABOUT] for event in view.snapshot.events(obj)]
    return []


def not_created(view: View, owners: Sequence[Obj]) -> Trouble | None:
    """Why Jobs make no pods, or a JobSet no Jobs. Their controllers say that only in Events."""
    by_uid = {objects.uid(owner): owner for owner in owners}
    events = events_of_first(view, sorted(owners, key=apis.JOB.describes))  # a JobSet before its Jobs
    # Each try names another pod. Keeping to the first holds the message still.
    for event in sorted(events, key=objects.name):
        owner, message = by_uid.get(dig(event, "involvedObject", "uid")), event.get("message", "")
        if owner and event.get("reason") == "FailedCreate":
            problem = f"the pods of Job {objects.name(owner)} cannot be created"
            message = f"{problem}: {message.removeprefix('Error creating: ')}"
            return Trouble(
                "PodNotCreated", message, cause="QuotaExceeded" if diagnosis.is_over_quota(message) else ""
            )
        if owner and event.get("reason") == "JobCreationFailed" and "already exists" not in message:
            is_invalid = " is invalid: " in message
            problem = f"the API server refuses a Job of {objects.title(owner)}: {message}"
            return Trouble("ChildRefused" if is_invalid else "JobNotCreated", problem, is_invalid)
    return None
