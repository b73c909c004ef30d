"""Writes to a Workload's status, each under the field manager that Kueue's own integrations use."""

from collections.abc import Mapping
from datetime import datetime

from ebb.core import objects
from ebb.core.objects import Obj, dig
from ebb.core.writes import Apply, Patch, Write
from ebb.lifecycle.queueing import keys, workloads

# An apply erases whatever its manager owns and does not repeat, and this manager is the scheduler's too.
_ADMISSION_MANAGER = "kueue-admission"
_ADMISSION_CONDITIONS = (
    "QuotaReserved",
    "Admitted",
    "Evicted",
    "Preempted",
    "Requeued",
    "DeactivationTarget",
    "Finished",
    "PodsReady",
    "BlockedOnPreemptionGates",
)
_REQUEUED_AT_ONCE = ("Preempted", "NodeFailures")
_NOT_READY = "not all pods are ready or have succeeded"


def finish(workload: Obj, now: datetime, reason: str, message: str) -> Write:
    """This alone frees the quota."""
    finished = _condition(workload, now, "Finished", True, reason, message)
    return _as_scheduler(workload, [finished], {})


def return_quota(workload: Obj, now: datetime) -> Write:
    """The answer to an eviction. Kueue's rules for waking the Workload match on the reason given here."""
    eviction = objects.condition(workload, "Evicted") or {}
    reason, message = eviction["reason"], eviction["message"]
    conditions = [
        _condition(workload, now, "QuotaReserved", False, "Pending", message),
        _condition(workload, now, "Requeued", reason in _REQUEUED_AT_ONCE, reason, message),
        _condition(workload, now, "PodsReady", False, "WaitForStart", _NOT_READY),
    ]
    fields: Obj = {"admission": None}
    if objects.is_true(workload, "Admitted"):
        checks = dig(workload, "status", "admissionChecks", default=[])
        suffix = "" if all(check["state"] == "Ready" for check in checks) else "UnsatisfiedChecks"
        conditions.append(
            _condition(
                workload, now, "Admitted", False, f"NoReservation{suffix}", "the Workload has no quota"
            )
        )
        since = objects.parse_time(dig(objects.condition(workload, "Admitted"), "lastTransitionTime"))
        past = dig(workload, "status", "accumulatedPastExecutionTimeSeconds", default=0)
        fields["accumulatedPastExecutionTimeSeconds"] = past + max(int((now - since).total_seconds()), 0)
    return _as_scheduler(workload, conditions, fields)


def clear_admission(workload: Obj) -> list[Write]:
    """Where Kueue writes with merge patches, another manager owns `admission`, and an apply leaves it."""
    has_lapsed = dig(objects.condition(workload, "QuotaReserved"), "status") == "False"
    if has_lapsed and dig(workload, "status", "admission") is not None:
        return [Patch(workload, {"status": {"admission": None}}, "status")]
    return []


def pods_ready(workload: Obj, now: datetime, ready: bool) -> list[Write]:
    """Without this, Kueue evicts the job half an hour after it admitted it."""
    old = objects.condition(workload, "PodsReady") or {}
    was_waiting = old.get("reason") == "WaitForRecovery"
    if not objects.is_true(workload, "Admitted"):
        ready, reason = False, "WaitForStart"
    elif ready:
        reason = "Recovered" if was_waiting or old.get("reason") == "Recovered" else "Started"
    else:
        reason = "WaitForRecovery" if was_waiting or old.get("status") == "True" else "WaitForStart"
    if (old.get("status"), old.get("reason")) == (str(ready), reason):
        return []
    message = "all pods are ready or have succeeded" if ready else _NOT_READY
    status = {"conditions": [_condition(workload, now, "PodsReady", ready, reason, message)]}
    return [Apply(workload, {"status": status}, "status", "kueue-job-controller-PodsReady")]


def reclaimable(workload: Obj, counts: Mapping[str, int]) -> list[Write]:
    old = workloads.reclaimed(workload)
    floor = old if workloads.is_reserved(workload) else {}  # quota that was given up cannot be taken back
    new = {
        entry["name"]: count
        for entry in workload["spec"]["podSets"]
        if (count := max(min(counts.get(entry["name"], 0), _spare(entry)), floor.get(entry["name"], 0)))
    }
    if new == {name: count for name, count in old.items() if count}:
        return []
    # An entry is set to zero and not left out, which would keep it if another manager shared it.
    entries = [{"name": name, "count": count} for name, count in (dict.fromkeys(old, 0) | new).items()]
    return [Apply(workload, {"status": {"reclaimablePods": entries}}, "status", "kueue-reclaimable-pods")]


def _spare(pod_set: Obj) -> int:
    return int(pod_set["count"] - pod_set.get("minCount", 0))


def remove_finalizer(workload: Obj) -> list[Write]:
    """Take the finalizer off. For a Workload that is being deleted, this frees the quota."""
    finalizers: list[str] = dig(workload, "metadata", "finalizers", default=[])
    others = [name for name in finalizers if name != keys.FINALIZER]
    freed = {"finalizers": others, "labels": {keys.SEEN: None}}  # so that the sweep does not read it for ever
    return [] if others == finalizers else [Patch(workload, {"metadata": freed})]


def _condition(workload: Obj, now: datetime, type_: str, holds: bool, reason: str, message: str) -> Obj:
    old = objects.condition(workload, type_) or {}
    since = old["lastTransitionTime"] if old.get("status") == str(holds) else objects.timestamp(now)
    return {
        "type": type_,
        "status": str(holds),
        "reason": reason,
        "message": objects.clip(message, 32768),
        "lastTransitionTime": since,
        "observedGeneration": dig(workload, "metadata", "generation", default=1),
    }


def _as_scheduler(workload: Obj, changed: list[Obj], fields: Obj) -> Write:
    status = {
        key: value for key, value in dig(workload, "status", default={}).items() if key != "reclaimablePods"
    }
    kept = (entry for entry in status.get("conditions", []) if entry["type"] in _ADMISSION_CONDITIONS)
    conditions = {entry["type"]: entry for entry in (*kept, *changed)}
    status |= fields | {"conditions": list(conditions.values())}
    body = {"status": {key: value for key, value in status.items() if value is not None}}
    return Apply(workload, body, "status", _ADMISSION_MANAGER)
