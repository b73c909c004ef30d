"""The objects that keep what status cannot: an index of files with all scores, and their parts."""

import base64
import json
from itertools import count, takewhile

from ebb.core import apis, objects, well_known
from ebb.core.apis import Api, Ref
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj, dig
from ebb.core.snapshot import Snapshot
from ebb.core.writes import Patch
from ebb.driver import summary
from ebb.records import history

INDEX_KEY = "index.json"
SCORES_KEY = "scores.json.gz"
PART_KEY = "part"
PART_SIZE = 900 * 1024


def child_name(job_name: str, suffix: str) -> str:
    name = f"{job_name}-{suffix}"
    if len(name) <= 253:
        return name
    return f"{job_name[: 240 - len(suffix)].rstrip('.-')}-{objects.digest(job_name)[:8]}-{suffix}"


def uid_of(job: Obj, run: int) -> str:
    """The job's UID when that run ended. A restore gives it another."""
    earlier = sorted((last, uid) for uid, last in Ledger.of(job).origins.items() if run <= last)
    return earlier[0][1] if earlier else objects.uid(job)


def name(job: Obj, run: int, what: str) -> str:
    """With enough of the UID to tell apart thousands of deleted jobs of this name."""
    return child_name(objects.name(job), f"{uid_of(job, run)[:13]}-run{run}-{what}")


def short_name(job: Obj, run: int, what: str) -> str:
    """For what goes with the job, as all did in the first release."""
    return child_name(objects.name(job), f"{uid_of(job, run)[:5]}-run{run}-{what}")


def find(job: Obj, run: int, what: str, snapshot: Snapshot, api: Api = apis.CONFIG_MAP) -> Obj | None:
    """By name, since no function may list Secrets."""
    found = (
        snapshot.get(Ref(api, objects.namespace(job), each(job, run, what))) for each in (name, short_name)
    )
    return next((obj for obj in found if obj and history.belongs(job, obj)), None)


def past_status(job: Obj, run: int, snapshot: Snapshot) -> Obj | None:
    """As the first release kept it for a new run. Raises ValueError for a damaged one."""
    packed = dig(find(job, run, "status", snapshot), "binaryData", "status.json.gz")
    return dict(json.loads(history.unpack(packed))) if packed else None


def disown(job: Obj, run: int, snapshot: Snapshot) -> list[Patch]:
    """Makes the files that an earlier release stored a part of the history. `job` has the run's status."""
    listing = find(job, run, "results", snapshot)
    if listing is None or history.is_history(listing):
        return []
    stored = [
        part
        for api in (apis.SECRET, apis.CONFIG_MAP)
        for part in takewhile(bool, (find(job, run, f"part{n}", snapshot, api) for n in count()))
        if part
    ]
    child = dict.fromkeys((well_known.KIND, well_known.JOB_UID))

    def patch(obj: Obj, marks: Obj) -> Patch:
        return Patch(obj, {"metadata": marks | {"labels": marks["labels"] | child, "ownerReferences": None}})

    owned = [patch(p, history.marks(job, run, history.FILES)) for p in stored if not history.is_history(p)]
    is_partial = summary.is_partial(dig(job, "status", "results", default=""))
    return [*owned, patch(listing, _index_marks(job, run, listing, stored, is_partial))]


def index(job: Obj, run: int, listing: Obj, scores: Obj | None, stored: list[Obj]) -> Obj:
    """`listing` has `files`, the `claim` of `outputs`, and the `access` for a pod that reads a claim.

    `scores` is None where status has the whole result file.
    """
    text = json.dumps({key: value for key, value in listing.items() if value}, separators=(",", ":"))
    packed = history.pack(json.dumps(scores).encode())
    fits = scores and len(text) + len(packed) * 3 // 4 <= PART_SIZE  # or else the result file has them
    content = {"data": {INDEX_KEY: text}, "binaryData": {SCORES_KEY: packed} if fits else None}
    marks = _index_marks(job, run, content, stored, is_partial=scores is not None)
    return _new(apis.CONFIG_MAP, job, name(job, run, "results"), marks, content)


def _index_marks(job: Obj, run: int, content: Obj, stored: list[Obj], is_partial: bool) -> Obj:
    """They tell the sweep which parts it may drop: none, if neither status nor the index has all scores."""

    def size(obj: Obj) -> int:
        return sum(len(text) for key in ("data", "binaryData") for text in dig(obj, key, default={}).values())

    sizes = {objects.title(part): size(part) * 3 // 4 for part in stored}
    if is_partial and not content.get("binaryData"):
        return history.marks(job, run, history.FILES, size(content) + 1024 + sum(sizes.values()))
    marks = history.marks(job, run, history.FILES, size(content) + 1024)
    marks["annotations"] |= {history.PARTS: json.dumps(sizes)} if stored else {}
    return marks


def read_index(config_map: Obj | None) -> Obj:
    """Raises ValueError or TypeError for a damaged one."""
    return dict(json.loads(objects.dig(config_map, "data", INDEX_KEY, default="{}")))


def is_placed(entry: Obj) -> bool:
    return any(key in entry for key in ("url", "offset", "inStatus"))


def parts(job: Obj, run: int, bundle: bytes) -> list[Obj]:
    """Secrets, since prompts and answers are as private as the data that they were made from."""
    pieces = (bundle[start : start + PART_SIZE] for start in range(0, len(bundle), PART_SIZE))
    contents = ({"immutable": True, "data": {PART_KEY: base64.b64encode(piece).decode()}} for piece in pieces)
    return [
        _new(apis.SECRET, job, name(job, run, f"part{n}"), history.marks(job, run, history.FILES), content)
        for n, content in enumerate(contents)
    ]


def _new(api: Api, job: Obj, own_name: str, marks: Obj, content: Obj) -> Obj:
    metadata = {"name": own_name, "namespace": objects.namespace(job), **marks}
    return api.new(own_name, metadata=metadata, **content)
