"""What a JobSet's failure policy makes of failed Jobs."""

from collections.abc import Callable
from dataclasses import dataclass

from pydantic_core import SchemaError, SchemaValidator, core_schema

from ebb.core import objects, work
from ebb.core.objects import Obj, dig
from ebb.kinds.shared.pods import STEP_LABEL

_OVER_LIMIT = {"reason": "BackoffLimitExceeded", "message": "Job has reached the specified backoff limit"}


@dataclass(frozen=True)
class Verdict:
    job: Obj  # the earliest failure that the deciding rule matched
    reason: str = ""  # why the run fails; empty if it restarts
    counts: bool = True  # the restart counts towards maxRestarts


def matcher(pattern: str) -> Callable[[str], bool]:
    """Rust's engine, like Go's and unlike `re`, takes linear time on any pattern. Raises ValueError."""
    try:
        return SchemaValidator(core_schema.str_schema(pattern=pattern)).isinstance_python
    except SchemaError:
        raise ValueError("is no regular expression in RE2's syntax") from None


def judge(policy: Obj | None, failed: list[Obj], restarts: int) -> Verdict:
    failed = sorted(failed, key=lambda job: (failure(job).get("lastTransitionTime", ""), objects.name(job)))
    if policy is None:
        return Verdict(failed[0], "FailedJobs")
    matched = (
        (rule["action"], job) for rule in policy.get("rules", []) for job in failed if _match(rule, job)
    )
    action, job = next(matched, ("RestartJobSet", failed[0]))
    if action == "FailJobSet":
        return Verdict(job, "FailJobSetFailurePolicyAction")
    if action == "RestartJobSetAndIgnoreMaxRestarts":
        return Verdict(job, counts=False)
    return Verdict(job, "ReachedMaxRestarts" if restarts >= policy.get("maxRestarts", 0) else "")


def may_restart(policy: Obj) -> bool:
    actions = {rule["action"] for rule in policy.get("rules", [])}
    return bool(policy.get("maxRestarts", 0) > 0 or "RestartJobSetAndIgnoreMaxRestarts" in actions)


def failure(job: Obj) -> Obj:
    """As it would be if its limit had not been deferred."""
    is_over = dig(job, "status", "failedIndexes") and work.is_deferred(job)
    return (objects.condition(job, "Failed") or {}) | (_OVER_LIMIT if is_over else {})


def _match(rule: Obj, job: Obj) -> bool:
    reasons, targets = rule.get("onJobFailureReasons"), rule.get("targetReplicatedJobs")
    patterns = rule.get("onJobFailureMessagePatterns")
    message = dig(failure(job), "message", default="")
    return (
        (not reasons or failure(job).get("reason") in reasons)
        and (not targets or objects.labels(job).get(STEP_LABEL) in targets)
        and (not patterns or any(matcher(pattern)(message) for pattern in patterns))
    )
