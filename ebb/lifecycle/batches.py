"""A job's many children are written a batch at a time, and a pass does only so many batches."""

from collections.abc import Iterable, Sequence
from itertools import islice

from ebb.core.objects import Obj
from ebb.core.writes import Confirm, Event, Wake, Write
from ebb.kinds.view import View

BATCH = 25  # writes between two looks at the job, which may have been deleted or stopped meanwhile
PASS = 250  # writes after which a pass makes way. The next one has to read all children again


def first(view: View, writes: Iterable[Write], guards: Sequence[Obj] = ()) -> list[Write]:
    """The next batch, to be written if `guards` are as they were read. The rest is not even worked out."""
    batch = list(islice(writes, BATCH))
    if not batch:
        return []
    if view.snapshot.changes >= PASS:
        # Work that is made or released wakes nobody. If this event cannot be posted, the last comes again.
        said = f"the job has many children, which are created and released {PASS} at a time"
        return [Event(view.job, "StartingInBatches", said), Wake(view.ref)]
    if view.snapshot.changes >= BATCH and view.job not in guards:
        guards = [*guards, view.job]
    return [*map(Confirm, guards), *batch]
