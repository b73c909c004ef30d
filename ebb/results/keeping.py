"""Where each file of a finished evaluation goes: status, the object store, ConfigMaps, or nowhere yet."""

import functools
import gzip
import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ebb import apis, objects
from ebb.driver import layout, summary
from ebb.errors import Denied, Refused
from ebb.objects import Obj
from ebb.results import config, records
from ebb.results.answers import Answer, File
from ebb.results.line import Line
from ebb.snapshot import Snapshot
from ebb.writes import Create, Upload, Write

OBJECT_LIMIT = 1400 * 1024  # etcd takes 1.5 MiB for the whole job
SUMMARY_LIMIT = 128 * 1024


@dataclass(frozen=True)
class Kept:
    results: str  # for status
    writes: list[Write] = field(default_factory=list)
    remark: str = ""  # for the end of the status message
    incomplete: bool = False


@dataclass(frozen=True)
class _Offer:
    """The files that a driver has, the result file first."""

    files: list[File]
    content: Callable[[int], Iterable[bytes]]
    bundle: Callable[[int], bytes]


@dataclass(frozen=True)
class _Placement:
    places: dict[str, Obj] = field(default_factory=dict)  # by file name: its entry in the index
    writes: list[Write] = field(default_factory=list)
    parts: int = 0
    obstacle: str = ""


def keep(job: Obj, run: int, snapshot: Snapshot, line: Line, answer: Answer, other_copy: str) -> Kept:
    """`other_copy` names a place outside the pod that has the files anyway, if there is one."""
    results, whole = _for_status(job, answer)
    if not results or (whole and len(answer.files) <= 1):
        return Kept(results)
    offer = _offer(line, answer, config.config_map_limit(snapshot.settings))
    remarks = [] if whole else ["status.results is a summary; `ebb results --raw` gives the whole file"]
    placement = _in_store(job, run, snapshot, offer)
    if not placement.places:
        remarks += filter(None, [placement.obstacle])
        placement = _in_config_maps(job, run, snapshot, offer)
    entries = [
        {"name": f.name, "size": f.size, "sha256": f.sha256, **placement.places.get(f.name, {})}
        for f in offer.files
    ]
    index = records.index(job, run, entries, placement.parts)
    if refusal := snapshot.refusals.get(apis.ref_of(index)):
        placement = _Placement(obstacle=f"a ConfigMap was refused: {refusal}")
        writes = []
    else:
        writes = [*placement.writes, Create(index)]  # the index last: it vouches for the rest
    left = [f for f in offer.files[whole:] if f.name not in placement.places]
    if left:
        until = snapshot.now + config.hold_time(snapshot.settings)
        refuge = f"{other_copy} has a copy" if other_copy else records.holding(job, until)
        remarks.append(f"{_listed(left)} did not fit ({objects.clip(placement.obstacle, 500)}); {refuge}")
    return Kept(results, writes, "".join(f"\n{remark}" for remark in remarks), bool(left))


def _for_status(job: Obj, answer: Answer) -> tuple[str, bool]:
    """The text for status.results, and whether it is the whole file."""
    room = OBJECT_LIMIT - _stored_size(job | {"status": None})
    data = answer.results.encode()
    if len(data) <= layout.STATUS_CAP and _stored_size(answer.results) <= room:
        return answer.results, answer.whole
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        document = None
    file = answer.files[0] if answer.files else _described(data)
    limit = max(512, min(SUMMARY_LIMIT, room // 6))
    return summary.summarize(document, file.size, file.sha256, limit), False


def _stored_size(value: object) -> int:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    escaped = sum(map(text.count, "<>&\u2028\u2029"))  # the API server writes these as \uXXXX
    return len(text.encode(errors="replace")) + 5 * escaped


def _described(data: bytes, packed: int = 0) -> File:
    return File("results.json", len(data), hashlib.sha256(data).hexdigest(), packed)


def _offer(line: Line, answer: Answer, limit: int) -> _Offer:
    if answer.files:
        return _Offer(answer.files, lambda number: line.file(number, answer.files[number]), line.bundle)
    data = answer.results.encode()  # upstream's driver sends the result file whole, and no other
    bundle = gzip.compress(data, compresslevel=6, mtime=0)
    file = _described(data, len(bundle) if len(bundle) <= limit else 0)
    return _Offer([file], lambda _: [data], lambda _: bundle)


def _in_store(job: Obj, run: int, snapshot: Snapshot, offer: _Offer) -> _Placement:
    store = config.store_url(snapshot.settings)
    if not store:
        return _Placement()
    try:
        options = config.store_options(snapshot)
    except (Denied, ValueError) as error:
        return _Placement(obstacle=f"the object store's Secret cannot be read: {error}")
    folder = f"{store}/{objects.namespace(job)}/{objects.name(job)}/{objects.uid(job)}/run{run}"
    room = limit = config.store_limit(snapshot.settings)
    places: dict[str, Obj] = {}
    writes: list[Write] = []
    for number, file in enumerate(offer.files):
        url = f"{folder}/{file.name}"
        if refusal := snapshot.refusals.get(url):
            return _Placement(obstacle=f"the object store took no files: {objects.clip(str(refusal), 500)}")
        if file.size <= room:
            room -= file.size
            places[file.name] = {"url": url}
            writes.append(Upload(url, functools.partial(offer.content, number), options))
    return _Placement(places, writes, obstacle=f"results-store-limit is {_amount(limit)}")


def _in_config_maps(job: Obj, run: int, snapshot: Snapshot, offer: _Offer) -> _Placement:
    limit = config.config_map_limit(snapshot.settings)
    places: dict[str, Obj] = {}
    length = 0
    for file in (file for file in offer.files if file.packed):
        if length + file.packed > limit:
            break
        places[file.name] = {"offset": length, "packed": file.packed}
        length += file.packed
    try:
        parts = records.parts(job, run, offer.bundle(length)) if length else []
    except Refused as error:
        return _Placement(obstacle=str(error))
    for part in parts:
        if refusal := snapshot.refusals.get(apis.ref_of(part)):
            return _Placement(obstacle=f"a ConfigMap was refused: {refusal}")
    writes: list[Write] = [Create(part) for part in parts]
    obstacle = f"ConfigMaps take {_amount(limit)} a run, compressed; see the setting results-store"
    return _Placement(places, writes, len(parts), obstacle)


def _listed(files: list[File]) -> str:
    names = ", ".join(objects.clip(file.name.rpartition("/")[2], 120) for file in files[:3])
    more = f" and {len(files) - 3} more" if len(files) > 3 else ""
    return f"{names}{more} ({_amount(sum(file.size for file in files))})"


def _amount(size: int) -> str:
    return f"{size / 2**20:.1f} MiB" if size >= 2**20 else f"{size / 2**10:.1f} KiB"
