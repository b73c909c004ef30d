"""`ebb.dev/ttl`: a finished job is deleted. Its claims stay, without an owner, as its history does."""

from ebb.core import apis, ledger, objects
from ebb.core.errors import Blocked
from ebb.core.objects import Obj, dig
from ebb.core.writes import Confirm, Delete, Event, Patch, Write
from ebb.kinds.view import View
from ebb.lifecycle import after


def end_time(view: View) -> str:
    """As the status has it, or else when the status was last written."""
    status = view.status
    changes = [entry.get("lastTransitionTime") for entry in status.get("conditions") or []]
    writers = dig(view.job, "metadata", "managedFields", default=[])
    written = [entry.get("time") for entry in writers if entry.get("subresource") == "status"]
    for times in ([status.get("completeTime"), status.get("completionTime")], changes, written):
        if any(times):
            return objects.timestamp(max(map(objects.parse_time, filter(None, times))))
    return objects.timestamp(view.now)


def next_writes(view: View) -> list[Write]:
    """For a job whose end is on record. A write that is refused keeps the job."""
    if view.ledger.recorded < view.ledger.run or not ledger.is_expired(view.job, view.now):
        return []
    try:
        view.kind.archive(view)
    except Blocked:  # its pod has an only copy
        return []
    message = "the job's time to live is over; its record, results and claims are kept"
    kept: list[Write] = [*disown_claims(view)]
    writes = kept or after.remember(view) or [Event(view.job, "Expired", message), Delete(view.job)]
    return [*writes[:-1], Confirm(view.job), writes[-1]]


def disown_claims(view: View) -> list[Patch]:
    owners = {view.uid, *map(objects.uid, view.all_work)}  # a JobSet that upstream made owns its claims

    def others(obj: Obj) -> list[Obj]:
        return [owner for owner in objects.owners(obj) if owner["uid"] not in owners]

    owned = (obj for obj in view.select(apis.CLAIM) if others(obj) != objects.owners(obj))
    return [Patch(obj, {"metadata": {"ownerReferences": others(obj) or None}}) for obj in owned]
