"""A run's logs and items' scores. A bundle is stored once: in the object store, or else in the namespace."""

import base64
import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from ebb.core import apis, objects
from ebb.core.errors import Denied
from ebb.core.objects import Obj, dig
from ebb.core.snapshot import Snapshot
from ebb.core.writes import Create, Event, Upload, Write
from ebb.driver import summary
from ebb.records import config, history, result_objects, scores

STORE_LIMIT = 16 * 2**20  # of one bundle in the object store: it passes through a function's memory
ITEMS_LIMIT = 700 * 1024
_ABOUT = "ebb.dev/history-about"
_PATIENCE = {"retry_seconds": "0", "timeout_seconds": "3"}  # a pod's removal may be waiting


@dataclass(frozen=True)
class Bundle:
    """`reading.Run.unbundled` gives its content."""

    obj: Obj

    @property
    def about(self) -> Obj:
        """What its writer noted, and its `key`."""
        with suppress(ValueError, TypeError):
            return dict(json.loads(objects.annotations(self.obj).get(_ABOUT, "")))
        return {}

    @property
    def order(self) -> int:
        order = self.about.get("order")
        return order if isinstance(order, int) else 0

    @property
    def content(self) -> bytes:
        """Empty if it is in the object store. Raises ValueError."""
        return base64.b64decode(str(dig(self.obj, "data", "content", default="")))

    @property
    def size(self) -> int:
        """In the namespace."""
        return len(dig(self.obj, "data", "content", default="")) * 3 // 4


def saved(job: Obj, run: int, part: str, snapshot: Snapshot) -> list[Bundle]:
    """Oldest first. It costs a list."""
    selector = {history.PART: part, history.JOB: history.job_label(objects.name(job)), history.RUN: str(run)}
    found = snapshot.list(apis.REVISION, objects.namespace(job), selector)
    own = (Bundle(obj) for obj in found if history.belongs(job, obj) and not objects.is_terminating(obj))
    return sorted(own, key=lambda each: each.order)


def ref(job: Obj, run: int, part: str, key: str) -> apis.Ref:
    name = result_objects.name(job, run, f"{part}-{objects.digest(key)[:10]}")
    return apis.Ref(apis.REVISION, objects.namespace(job), name)


def items_key(in_status: str) -> str:
    """From the result file's checksum: an attempt that ended unrecorded may have left other items."""
    if summary.is_summary(in_status):
        return str(dig(scores.decoded(in_status), summary.MARK, "sha256"))
    return hashlib.sha256(in_status.encode()).hexdigest()


def of_items(job: Obj, run: int, in_status: str) -> apis.Ref:
    return ref(job, run, history.ITEMS, items_key(in_status))


def store(
    job: Obj,
    run: int,
    part: str,
    key: str,
    about: Obj,
    content: Callable[[int], bytes],
    limit: int,
    snapshot: Snapshot,
) -> list[Write]:
    """For one that does not exist. `content` gives at most so many bytes. After a refusal, ask again."""
    target = ref(job, run, part, key)
    if refusal := snapshot.refusals.get(target):
        event = Event(job, "HistoryNotStored", f"the run's {part} cannot be kept: {refusal}", warning=True)
        return snapshot.pending([event])
    writes, data = _upload(job, run, target.name, content, snapshot)
    if not data and (packed := content(limit)):
        data = {"content": base64.b64encode(packed).decode()}
    noted = {_ABOUT: json.dumps(about | {"key": key, "time": objects.timestamp(snapshot.now)})}
    noted |= {history.IN_STORE: "true"} if "url" in data else {}
    made = [Create(history.revision(job, run, part, target.name, data, noted), optional=True)] if data else []
    return snapshot.pending((*writes, *made))


def _upload(
    job: Obj, run: int, name: str, content: Callable[[int], bytes], snapshot: Snapshot
) -> tuple[list[Write], Obj]:
    if not config.store_url(snapshot.settings):
        return [], {}
    folder = config.store_folder(snapshot.settings, job, run)
    try:
        options = config.store_options(snapshot) | _PATIENCE
        if problem := next((r for at, r in snapshot.refusals.items() if str(at).startswith(folder)), None):
            raise ValueError(problem)
    except (Denied, ValueError) as error:
        said = f"the object store cannot be used, so the namespace takes what fits: {error}"
        return [Event(job, "StoreUnavailable", said, warning=True)], {}
    packed = content(STORE_LIMIT)
    sha256 = hashlib.sha256(packed).hexdigest()
    url = f"{folder}/{name[-16:].lstrip('-')}-{sha256[:8]}.gz"  # by content: uploads may overlap
    return [Upload(url, lambda: [packed], options)], {"url": url, "sha256": sha256}
