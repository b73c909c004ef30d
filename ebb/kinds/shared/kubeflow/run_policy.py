"""The times in a run policy. They are read from the stored job, so they hold for an invalid spec too."""

from datetime import datetime, timedelta

from ebb.core import objects, well_known
from ebb.core.diagnosis import Trouble
from ebb.kinds.view import View

LONGEST = 2**31 - 1  # seconds


def start_time(view: View) -> str:
    """When the job last started or resumed; empty while it is stopped."""
    if view.ledger.starts > 1 or objects.is_true(view.job, "Suspended"):
        return view.ledger.since
    return str(view.status.get("startTime") or view.ledger.since)


def deadline(view: View) -> datetime | None:
    return _after(start_time(view), view.policy.get("activeDeadlineSeconds"))


def overdue(view: View) -> Trouble | None:
    if not ((due := deadline(view)) and view.now >= due):
        return None
    seconds = view.policy["activeDeadlineSeconds"]
    return Trouble("DeadlineExceeded", f"the job ran for longer than its {seconds} seconds")


def expiry(view: View) -> datetime | None:
    return _after(view.status.get("completionTime"), view.policy.get("ttlSecondsAfterFinished"))


def _after(start: str | None, seconds: object) -> datetime | None:
    if not (start and isinstance(seconds, int) and seconds >= 0):
        return None
    return objects.parse_time(start) + timedelta(seconds=min(seconds, LONGEST))


def clean_pod_policy(view: View) -> str:
    return str(view.policy.get("cleanPodPolicy") or "None")


def is_queued(view: View) -> bool:
    """Or was: admit's annotation outlasts the label."""
    job = view.job
    return well_known.QUEUE in objects.labels(job) or well_known.WORKLOAD in objects.annotations(job)
