"""Moving an only copy from a finished job's pod to a claim, so that the pod can end.

`reconcile` makes the claim and a pod that mounts it. `shutdown` passes the files from the driver to that pod,
which works with any driver and under any NetworkPolicy. The ledger counts the pieces, so it can be resumed.
"""

import functools
from dataclasses import replace
from datetime import timedelta
from itertools import takewhile

from ebb.core import apis, diagnosis, objects, work
from ebb.core.errors import Denied
from ebb.core.objects import Obj, dig
from ebb.core.writes import Create, Delete, Event, Exec, Write
from ebb.kinds.base import Teardown
from ebb.kinds.lmevaljob import pod_status, policy
from ebb.kinds.shared import admission
from ebb.kinds.view import View
from ebb.records import claims, only_copy, result_objects
from ebb.records.answers import File
from ebb.records.driver_client import PIECE, Line
from ebb.records.only_copy import OnlyCopy

START_UP = timedelta(minutes=2)  # for the claim to bind and its pod to start, before the job says it is stuck
PAUSE = timedelta(minutes=1)  # after a failure
_RECHECK = timedelta(minutes=5)
_BATCH = 16  # pieces between two writes of the ledger
_NO_CLASS = "the cluster has no default StorageClass"


def next_step(view: View) -> Teardown | None:
    """None once nothing is left to do, and the job's pod may go."""
    copy = OnlyCopy.of(view.job)
    if copy is None:
        return None
    name = claims.name(view.job, view.ledger.run)
    mover = view.own(apis.POD, name)
    if copy.state != only_copy.IN_POD:
        return Teardown(writes=[Delete(mover)]) if mover and not objects.is_terminating(mover) else None
    source = next(filter(pod_status.is_driver_up, view.work), None)
    if source is None:
        return Teardown(writes=_note(view, OnlyCopy(only_copy.LOST)))
    due = view.now + (PAUSE if copy.is_moving or copy.retry else _RECHECK)
    if not view.ledger.notes:  # it comes from a migration
        return Teardown(writes=_note(view, copy), due=due)
    files = _unplaced(view)
    if not files:
        unlisted = replace(copy, obstacle="the ConfigMap that lists the files could not be stored")
        return Teardown(writes=_note(view, unlisted), due=due)
    if mover and work.has_ended(mover):
        trouble = diagnosis.pod_trouble(mover)
        failed = _failed(view, copy, trouble.message if trouble else f"pod {name} ended early")
        return Teardown(writes=[*_note(view, failed), Delete(mover)], due=due)
    if copy.retry > objects.timestamp(view.now) or (mover and objects.is_terminating(mover)):
        return Teardown(due=due)
    claim = view.own(apis.CLAIM, name)
    if claim and objects.is_terminating(claim):  # it goes once no pod uses it, and is made again
        return Teardown(writes=[Delete(mover)] if mover else [], due=due)
    if not claim or not mover:
        access = claims.OWN_GROUP | claims.access(source, policy.tools_image(view.settings))
        size = sum(file.size for file in files.values())
        resources = admission.at_least_minimums(view, claims.RESOURCES, alone=True)
        missing = (
            claims.pod(name, name, access, resources, writes=True) if claim else claims.claim(name, size)
        )
        return Teardown(setup=_create(view, copy, missing), due=due)
    if dig(mover, "status", "phase") != "Running":
        waiting = replace(copy, obstacle=_delay(view, claim, mover), retry="")
        return Teardown(writes=_note(view, waiting), due=due)
    if copy.claim != objects.uid(claim):
        return Teardown(writes=_note(view, OnlyCopy(claim=objects.uid(claim))), due=due)
    return Teardown(writes=_copy(view, copy, files, Line(source, view.ask), mover), due=due)


def _unplaced(view: View) -> dict[int, File]:
    """By their numbers in the driver's list."""
    index = result_objects.find(view.job, view.ledger.run, "results", view.snapshot)
    try:
        entries = result_objects.read_index(index).get("files", [])
        return {
            number: File.of(entry)
            for number, entry in enumerate(entries)
            if not result_objects.is_placed(entry)
        }
    except (ValueError, TypeError):
        return {}


def _create(view: View, copy: OnlyCopy, obj: Obj) -> list[Write]:
    if refusal := view.snapshot.refusals.get(view.ref._replace(api=apis.api_of(obj), name=objects.name(obj))):
        obstacle = f"the API server refuses {objects.title(obj)}: {refusal}"
    elif view.get(apis.api_of(obj), objects.name(obj)):
        obstacle = f"{objects.title(obj)} exists already, and does not belong to this job"
    else:
        return [Create(obj)]
    return _note(view, replace(copy, obstacle=objects.clip(obstacle, 1024), retry=""))


def _delay(view: View, claim: Obj, mover: Obj) -> str:
    """Why the mover does not run. Empty while that is no cause for concern."""
    is_bound = dig(claim, "status", "phase") == "Bound"
    if not is_bound and not dig(claim, "spec", "storageClassName"):
        return f"claim {objects.name(claim)} is not bound: {_NO_CLASS}"
    if view.now - objects.parse_time(mover["metadata"]["creationTimestamp"]) < START_UP:
        return ""
    if not is_bound:
        return f"claim {objects.name(claim)} is not bound; `kubectl describe pvc` tells why"
    trouble = diagnosis.pod_trouble(mover)
    return objects.clip(trouble.message, 1024) if trouble else f"pod {objects.name(mover)} has not started"


def _copy(view: View, copy: OnlyCopy, files: dict[int, File], line: Line, mover: Obj) -> list[Write]:
    pieces = [(number, at) for number, file in files.items() for at in range(0, file.size or 1, PIECE)]
    batch = pieces[copy.copied : copy.copied + _BATCH]
    writes: list[Write] = []
    for number, offset in batch:
        file = files[number]
        length = min(PIECE, file.size - offset)
        checksum = [file.sha256] if offset + length == file.size else []
        command = claims.command("write", file.name, offset, length, *checksum)
        piece = functools.partial(line.piece, str(number), offset, length)
        writes.append(Exec(mover, claims.CONTAINER, command, piece))
    if refusal := view.refusal(mover):
        passed = min(len(list(takewhile(view.snapshot.is_done, writes))), len(batch) - 1)
        number, offset = batch[passed]
        is_last = offset + PIECE >= files[number].size  # a wrong checksum may be any piece's fault
        copied = copy.copied + passed - (offset // PIECE if is_last else 0)
        return _note(view, _failed(view, replace(copy, copied=copied), f"copying failed: {refusal}"))
    copied = copy.copied + len(batch)
    after = (
        OnlyCopy(claim=copy.claim, copied=copied) if copied < len(pieces) else OnlyCopy(only_copy.ON_CLAIM)
    )
    return [*writes, *_note(view, after)]


def _failed(view: View, copy: OnlyCopy, cause: str) -> OnlyCopy:
    if copy.retry > objects.timestamp(view.now):
        return copy
    return replace(copy, obstacle=objects.clip(cause, 1024), retry=objects.timestamp(view.now + PAUSE))


def _note(view: View, copy: OnlyCopy) -> list[Write]:
    """Not through `runs.record`, which would take a request for a new run as dealt with."""
    if copy.notes() == view.ledger.notes:
        return []
    writes: list[Write] = [replace(view.ledger, notes=copy.notes()).store(view.job)]
    if copy.obstacle or copy.state == only_copy.LOST:
        reason = "ResultsNotStored" if copy.obstacle else "ResultsLost"
        writes.append(Event(view.job, reason, copy.warning(view.job), warning=True))
    return writes


def foreseen_obstacle(view: View) -> str:
    """Why no claim could be had for the job's samples, as far as the caller may see before the run."""
    try:
        for quota in view.select(apis.RESOURCE_QUOTA):
            hard, used = (dig(quota, "status", key, default={}) for key in ("hard", "used"))
            for key in ("persistentvolumeclaims", "count/persistentvolumeclaims", "requests.storage"):
                if key in hard and hard[key] == used.get(key, "0"):
                    return f"ResourceQuota {objects.name(quota)} has no {key} left"
        annotations = (objects.annotations(each) for each in view.select(apis.STORAGE_CLASS))
        if not any(each.get("storageclass.kubernetes.io/is-default-class") == "true" for each in annotations):
            return _NO_CLASS
    except Denied:
        pass
    return ""
