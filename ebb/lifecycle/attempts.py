"""A run's attempts: which one it is on, when a disruption ends one, and how long they have taken."""

from dataclasses import replace
from datetime import datetime, timedelta

from ebb.core import diagnosis, objects, policies, remedies, well_known, work
from ebb.core.diagnosis import Trouble
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj, dig
from ebb.core.states import JobState, Phase
from ebb.kinds.base import Observation
from ebb.kinds.shared import pods
from ebb.kinds.view import View

RETRYING = "Retrying"
_FIRST_PAUSE, _LONGEST_PAUSE = 5, 300  # seconds
_MESSAGE_LIMIT = 512


def retry_limit(view: View) -> int:
    limit = policies.retries(view.job)
    return view.settings.disruption_retries if limit is None else limit


def disruptions(view: View, seen: Observation) -> list[Trouble]:
    """What the cluster has done, or is doing, to pods that this attempt cannot do without."""
    spares = set(map(objects.uid, seen.spares))
    needed = (pod for pod in pods.of_attempt(view) if objects.uid(pod) not in spares)
    # The peers of a pod on a dead node fail minutes before the cluster evicts that pod.
    troubles = (diagnosis.disruption(pod) or diagnosis.unreachable_node(pod, view.now) for pod in needed)
    found = [t for t in troubles if t and not _is_left_to_job(view, t.pod)]
    if seen.state.phase is Phase.SUCCEEDED:
        # A program that saves a checkpoint on SIGTERM may exit with 0, and has not finished.
        stopped = (t for t in found if diagnosis.phase(t.pod) == "Succeeded")
        found = [] if seen.has_result else [t for t in stopped if not view.is_replaceable(t.pod)]
    return sorted(found, key=lambda trouble: (not trouble.fatal, trouble.message))


def _is_left_to_job(view: View, pod: Obj) -> bool:
    """Whether a rule of the user's own `podFailurePolicy` matches the pod."""
    codes = diagnosis.exit_codes(pod)

    def matches(rule: Obj) -> bool:
        if on := rule.get("onExitCodes"):
            failed = (
                code for name, code in codes.items() if code and on.get("containerName") in (None, name)
            )
            return any((code in on["values"]) == (on["operator"] == "In") for code in failed)
        wanted = rule.get("onPodConditions", [])
        return any(
            dig(objects.condition(pod, c["type"]), "status") == c.get("status", "True") for c in wanted
        )

    rules = dig(pods.job_of(view, pod), "spec", "podFailurePolicy", "rules", default=[])
    return diagnosis.phase(pod) != "Succeeded" and any(map(matches, rules))


def out_of_retries(view: View, disruption: Trouble, seen: Observation) -> JobState | None:
    if view.ledger.retries < (limit := retry_limit(view)) or _is_paid_for(view.ledger, disruption):
        return None
    # A kind may have upstream's own word for it, such as PodEvicted.
    is_named = seen.state.phase is Phase.FAILED and disruption.reason in seen.state.reason
    failed = disruption.state(Phase.FAILED, seen.state.reason if is_named else "")
    message = f"{failed.message}; no retry is left ({well_known.RETRIES} is {limit})"
    return replace(failed, message=message, details=seen.state.details if is_named else {})


def ended(view: View, ledger: Ledger) -> Ledger:
    """The ledger of a job whose attempt is being stopped."""
    return replace(ledger, since="", began="", ran=view.ledger.ran + _seconds_run(view))


def disrupted(view: View, ledger: Ledger, disruption: Trouble) -> Ledger:
    record = {
        "reason": disruption.reason,
        "message": objects.clip(disruption.message, _MESSAGE_LIMIT),
        "time": objects.timestamp(view.now),
        "attempt": str(ledger.attempt),
    }
    is_alone = work.is_shard(disruption.pod)
    ledger = replace(ledger, restarts=ledger.restarts + 1) if is_alone else ended(view, ledger)
    retries = ledger.retries + (not _is_paid_for(ledger, disruption))
    return replace(ledger, retries=retries, disruption=record, failure={})


def _is_paid_for(ledger: Ledger, disruption: Trouble) -> bool:
    """One drain takes many shards. They spend one retry together, as the pods of a gang do."""
    taken = dig(objects.condition(disruption.pod, "DisruptionTarget"), "lastTransitionTime")
    return bool(work.is_shard(disruption.pod) and taken and taken < ledger.disruption.get("time", ""))


def retrying(view: View, ledger: Ledger) -> JobState | None:
    """Where a job stands between a disruption and its next attempt."""
    if ledger.disruption.get("attempt") != str(ledger.attempt - 1):
        return None
    if ledger.since and not (ledger.shards > 1 and view.now < _pause_end(ledger)):
        return None
    retry = f"retry {ledger.retries} of {retry_limit(view)}"
    if ledger.since:
        phase = view.stored.phase if view.stored.phase.is_underway else Phase.STARTING
        message = f"{remark(ledger)}; that shard alone starts again ({retry})"
    else:
        phase = Phase.WAITING
        message = f"{ledger.disruption['message']}; attempt {ledger.attempt} follows ({retry})"
    cause = ledger.disruption["reason"]
    return JobState(phase, RETRYING, message, remedies.remedy(RETRYING), True, cause=cause)


def remark(ledger: Ledger) -> str:
    """Why the attempt that runs is not the first."""
    is_retry = ledger.since and ledger.disruption.get("attempt") == str(ledger.attempt - 1)
    return f"this is attempt {ledger.attempt}: {ledger.disruption['message']}" if is_retry else ""


def back_off(view: View) -> datetime | None:
    """When the next attempt may start, if that is still to come."""
    if retrying(view, view.ledger) is None:
        return None
    due = _pause_end(view.ledger)
    return due if view.now < due else None


def _pause_end(ledger: Ledger) -> datetime:
    pause = min(_FIRST_PAUSE << min(ledger.retries - 1, 16), _LONGEST_PAUSE)
    return objects.parse_time(ledger.disruption["time"]) + timedelta(seconds=pause)


def with_clock(view: View, ledger: Ledger) -> Ledger:
    """A job with a time limit records when it got a node, since the pod that shows it may be replaced."""
    is_timed = policies.timeout(view.job) or ledger.shards > 1  # their progress shows the time
    return replace(ledger, began=_began(view)) if is_timed else ledger


def deadline(view: View) -> datetime | None:
    limit = policies.timeout(view.job)
    if not (limit and (began := _began(view))):
        return None
    return objects.parse_time(began) + limit - timedelta(seconds=view.ledger.ran)


def timed_out(view: View) -> JobState | None:
    if not ((due := deadline(view)) and view.now >= due):
        return None
    limit = objects.annotations(view.job)[well_known.TIMEOUT]
    return Trouble(
        "DeadlineExceeded", f"the job ran for longer than its {well_known.TIMEOUT} of {limit}"
    ).state(Phase.FAILED)


def _began(view: View) -> str:
    """When the first pod of this attempt reached a node."""
    if view.ledger.began or not view.ledger.since:
        return view.ledger.began
    starts = filter(None, (dig(pod, "status", "startTime") for pod in pods.of_attempt(view)))
    return str(min((max(start, view.ledger.since) for start in starts), default=""))


def seconds_until(view: View, end: str) -> int | None:
    """How long a finished run ran, over all attempts. None if that is no longer known."""
    ledger = view.ledger
    if not ledger.spec:
        return None
    began = _began(view) or ("" if view.pods else ledger.since)  # its pods may be gone
    if not began:
        return ledger.ran
    most = max(int((objects.parse_time(end) - objects.parse_time(began)).total_seconds()), 0)
    return ledger.ran + (min(_seconds_run(view), most) if view.pods else most)


def _seconds_run(view: View) -> int:
    """By this attempt. Its pods may have ended long before a function saw that."""
    if not (began := _began(view)):
        return 0
    ends = list(map(diagnosis.end_time, pods.of_attempt(view)))
    until = min(view.now, objects.parse_time(max(ends))) if ends and all(ends) else view.now
    return max(int((until - objects.parse_time(began)).total_seconds()), 0)
