"""New jobs that have waited their turn share a read of the settings. It saves work; nothing depends on it."""

from datetime import datetime, timedelta

from ebb.core import objects
from ebb.core.apis import Ref
from ebb.core.objects import Obj

Reads = dict[Ref, Obj | None]

_FRESH = timedelta(seconds=1)
_MARGIN = timedelta(seconds=2)  # a timestamp has whole seconds, and comes from another clock


class Backlog:
    def __init__(self) -> None:
        self._latest: tuple[datetime, Reads] | None = None

    def reads_for(self, job: Obj | None, now: datetime) -> Reads:
        """Those of the last second, if they came after the job. So it sees what was applied before it."""
        created = objects.dig(job, "metadata", "creationTimestamp")
        if job is None or job.get("status") or not isinstance(created, str):
            return {}
        if not (self._latest and timedelta() <= now - self._latest[0] < _FRESH):
            self._latest = now, {}
        began, reads = self._latest
        return reads if created < objects.timestamp(began - _MARGIN) else {}
