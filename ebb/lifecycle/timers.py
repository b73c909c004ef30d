"""A job that must be looked at again owns one PingSource. Its schedule follows from the job's state."""

import json
import os
from datetime import UTC, datetime, timedelta

from ebb.core import apis, objects, settings, well_known
from ebb.core.apis import Ref
from ebb.core.errors import TransientError
from ebb.core.objects import Obj
from ebb.core.snapshot import Snapshot
from ebb.core.writes import Create, Delete, Patch, Write
from ebb.kinds.view import View
from ebb.lifecycle import children

EXTENSION = "ebbtimer"  # Triggers route ticks by it
POLL, DUE, SWEEP = "poll", "due", "sweep"
_DEFAULT_SINK = f"http://broker-ingress.knative-eventing.svc/{settings.NAMESPACE}/ebb"
_RETRYING = "ebb.dev/retrying-since"  # the timer may be older, from a deadline or from polling
_NEAR = timedelta(minutes=2)
_SHORTEST = 5  # seconds between ticks, close to a due time
_BACKOFF = ((timedelta(minutes=1), _SHORTEST), (timedelta(minutes=5), 30), (timedelta(minutes=8), 120))
_WITH_THE_SWEEP = "0 */10 * * * *"  # all at once, so that `reconcile` sleeps in between
POLLING = (10, 30, 60, 120, 300)  # seconds; the longest that is within a tenth of the attempt's age


def name_of(view: View) -> str:
    return f"ebb-{view.uid}-{view.ledger.run}"


def keep(view: View, *, poll: bool = False, retry: bool = False, due: datetime | None = None) -> list[Write]:
    """Make, change or delete the job's timer. With no reason given, the job has none."""
    timer = view.own(apis.PING_SOURCE, name_of(view))
    if not (poll or retry or due):
        return [Delete(timer)] if timer else []
    if timer and objects.is_terminating(timer):
        raise TransientError("the job's previous timer is still being deleted")  # nothing watches for its end
    noted = objects.annotations(timer or {}).get(_RETRYING)
    since = (noted or objects.timestamp(view.now)) if retry and not poll else None
    metadata = {"name": name_of(view), "annotations": {_RETRYING: since}}
    spec = {
        "schedule": _schedule(view, poll, since, due),
        "timezone": "UTC",
        "contentType": "application/json",
        "data": json.dumps(view.ref.as_data()),
        "sink": {"uri": os.environ.get("EBB_BROKER_URL") or _DEFAULT_SINK},
        "ceOverrides": {"extensions": {EXTENSION: POLL if poll else DUE}},
    }
    wanted = {"metadata": metadata, "spec": spec}
    if timer is None:
        return [Create(children.stamp(view, apis.PING_SOURCE.new(name_of(view), **wanted)))]
    is_same = _ticks(timer["spec"]) == _ticks(spec)
    return [] if is_same and since == noted and timer["spec"]["sink"].get("uri") else [Patch(timer, wanted)]


def polls_in_time(view: View, due: datetime | None) -> bool:
    spec = objects.dig(view.own(apis.PING_SOURCE, name_of(view)), "spec", default={})
    return _ticks(spec) == (POLL, every(polling_interval(view, due), view.uid))


def _ticks(spec: Obj) -> tuple[object, object]:
    """For whom, and when. Others may add extensions of their own."""
    return objects.dig(spec, "ceOverrides", "extensions", EXTENSION), spec.get("schedule")


def drop_if_stale(snapshot: Snapshot, job: Ref, view: View | None, ticked: str) -> list[Write]:
    """Delete a timer that has outlived its run or its job."""
    if not ticked or (view and ticked == name_of(view) and view.is_managed):
        return []
    timer = snapshot.get(Ref(apis.PING_SOURCE, job.namespace, ticked))
    is_this_jobs = (
        timer is not None
        and objects.labels(timer).get(well_known.KIND) == job.api.kind.lower()
        and objects.annotations(timer).get(well_known.JOB) == job.name
    )
    return [Delete(timer)] if timer and is_this_jobs else []


def _schedule(view: View, poll: bool, retrying: str | None, due: datetime | None) -> str:
    if poll:
        return every(polling_interval(view, due), view.uid)
    if due and due - view.now <= _NEAR:
        return every(_SHORTEST, view.uid)
    if due and not retrying:
        # Six ticks in a minute that starts within `_NEAR` of the time. Any of them makes the timer repeat.
        at = (due - timedelta(minutes=1)).astimezone(UTC)
        return f"*/10 {at.minute} {at.hour} {at.day} {at.month} *"
    age = view.now - objects.parse_time(retrying) if retrying else timedelta()
    period = next((seconds for limit, seconds in _BACKOFF if age < limit), None)
    if due:
        return every(min(period or 60, 60), view.uid)
    return every(period, view.uid) if period else _WITH_THE_SWEEP


def polling_interval(view: View, due: datetime | None) -> float:
    """It grows, so that `poll` sleeps through most of a long evaluation, and shrinks before a deadline."""
    if chosen := view.settings.poll_interval:
        return chosen.total_seconds()
    if any(map(objects.is_terminating, view.pods)):
        return POLLING[0]  # a tick gives its last answers another chance
    age = view.now - objects.parse_time(view.ledger.since) if view.ledger.since else timedelta()
    longest = min(age / 10, (due - view.now) / 2 if due else age).total_seconds()
    return max((seconds for seconds in POLLING if seconds <= longest), default=POLLING[0])


def every(seconds: float, seed: str) -> str:
    """A cron line with gaps of at most `seconds`, shifted by `seed` so that jobs do not all tick at once."""
    shift = int(objects.digest(seed), 16)
    period = max(int(seconds), 1)
    if period < 60:
        return f"{shift % period if 60 % period == 0 else 0}-59/{period} * * * * *"
    return f"{shift % 60} */{min(period // 60, 30)} * * * *"
