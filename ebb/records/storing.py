"""Where each file of a finished evaluation goes: status, the object store, Secrets, or nowhere yet."""

import functools
import gzip
import hashlib
import json
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any

from ebb.core import apis, objects
from ebb.core.apis import Ref
from ebb.core.errors import Denied, Refused, Unreachable
from ebb.core.objects import Obj
from ebb.core.snapshot import Snapshot
from ebb.core.writes import Create, Upload, Write
from ebb.driver import layout, summary
from ebb.records import bundles, claims, config, history, result_objects
from ebb.records.answers import Answer, File
from ebb.records.driver_client import Line
from ebb.records.scores import decoded

Mask = Callable[[str], str]  # hides the values of the pod's Secrets

OBJECT_LIMIT = 1400 * 1024  # etcd takes 1.5 MiB for the whole job
SUMMARY_LIMIT = 128 * 1024
UPLOAD_SECONDS = 240  # for all files of a run: a function has five minutes
LEASE = timedelta(seconds=UPLOAD_SECONDS + 180)  # the last request may stall, and be retried
_PARSE_LIMIT = 48 * 2**20  # of a result file that a function reads for its scores
_NO_ITEMS = gzip.compress(b"[]", mtime=0)


@dataclass(frozen=True)
class Kept:
    results: str  # for status
    writes: list[Write] = field(default_factory=list)
    remark: str = ""  # for the end of the status message
    only_in_pod: bool = False  # some files are nowhere else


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
    obstacle: str = ""


def keep(
    job: Obj, run: int, snapshot: Snapshot, line: Line, answer: Answer, claim: str, image: Obj, mask: Mask
) -> Kept:
    """`claim` is that of `outputs`, if the job has one. `image` is for the pods that read a claim."""
    kept = _keep_files(job, run, snapshot, line, answer, claim, image, mask)
    if not (kept.results and (answer.items_size or answer.model)):
        return kept
    writes = []
    if not (stored := snapshot.get(bundles.of_items(job, run, kept.results))):

        def content(limit: int) -> bytes:
            """Even with no items the bundle has the model's revision, for the record."""
            return answer.items if 0 < len(answer.items) <= limit else _NO_ITEMS

        key = bundles.items_key(kept.results)
        writes = bundles.store(
            job, run, history.ITEMS, key, answer.model, content, bundles.ITEMS_LIMIT, snapshot
        )
        stored = next((write.obj for write in writes if isinstance(write, Create)), {})
    is_whole = answer.items_size <= bundles.ITEMS_LIMIT or (
        answer.items and objects.dig(stored, "data", "url")
    )
    remark = (
        "" if is_whole else f"\nthe items' scores ({config.amount(answer.items_size)}) are too large to keep"
    )
    return replace(kept, writes=[*kept.writes, *writes], remark=remark + kept.remark)


def _keep_files(
    job: Obj, run: int, snapshot: Snapshot, line: Line, answer: Answer, claim: str, image: Obj, mask: Mask
) -> Kept:
    results, whole = for_status(job, answer, mask)
    if not results or (whole and len(answer.files) <= 1):
        return Kept(results)
    offer = _offer(line, answer, config.config_map_limit(snapshot.settings))
    remarks = [] if whole else ["status.results is a summary; `ebb results --raw` gives the whole file"]
    placement = _in_store(job, run, snapshot, offer)
    not_in_store = "" if placement.places else placement.obstacle
    if not placement.places:
        remarks += filter(None, [not_in_store])
        wanted = offer.files[: not whole] if claim else offer.files  # samples stay on the job's own claim
        placement = _in_secrets(job, run, snapshot, replace(offer, files=wanted))
    entries = [
        {"name": f.name, "size": f.size, "sha256": f.sha256, **placement.places.get(f.name, {})}
        for f in offer.files
    ]
    if whole:
        entries[0]["inStatus"] = True
    listing = {"files": entries, "claim": claim, "access": claims.access(line.pod, image)}
    scores = None if whole else _scores(offer, results)
    parts = [w.obj for w in placement.writes if isinstance(w, Create) and history.is_history(w.obj)]
    index = result_objects.index(job, run, listing | {"notInStore": not_in_store}, scores, parts)
    if refusal := snapshot.refusals.get(apis.ref_of(index)):
        placement = _Placement(obstacle=f"a ConfigMap was refused: {refusal}")
        writes = []
    else:
        writes = [*placement.writes, Create(index)]  # the index last: it shows that the rest exists
        if index["binaryData"]:
            results = results.replace('"size":', f'"all_scores":"{objects.name(index)}","size":', 1)
    left = [f for f in offer.files[whole:] if f.name not in placement.places]
    other_copy = f"claim {claim}" if claim else answer.published
    if left and other_copy:
        remarks.append(f"{other_copy} has {_listed(left)}")
    elif left:
        plan = f"Ebb keeps pod {objects.name(job)} until its only copy is on claim {claims.name(job, run)}"
        remarks.append(f"{_listed(left)} did not fit ({objects.clip(placement.obstacle, 500)}); {plan}")
    return Kept(results, writes, "".join(f"\n{remark}" for remark in remarks), bool(left) and not other_copy)


def for_status(job: Obj, answer: Answer, mask: Mask) -> tuple[str, bool]:
    """The text for status.results, and whether it is the whole file. Whoever may see the job reads it."""
    room = OBJECT_LIMIT - _stored_size(job | {"status": None})
    text, whole, data = answer.results, answer.whole, answer.results.encode()
    file = answer.files[0] if answer.files else _described(data)
    document = decoded(data)
    public = summary.without_data(document) or document
    public = {k: v if k in (summary.MARK, *summary.SCORES) else _masked(v, mask) for k, v in public.items()}
    if json.dumps(public) != json.dumps(document):  # NaN equals nothing
        marked = {summary.MARK: summary.mark(file.size, file.sha256)} | public
        text, whole = json.dumps(marked, separators=(",", ":")), False
    if len(text.encode()) <= layout.STATUS_CAP and _stored_size(text) <= room:
        return text, whole
    limit = max(512, min(SUMMARY_LIMIT, room // 6))
    if summary.is_partial(text):  # a summary of it would forget that
        return json.dumps({summary.MARK: document.get(summary.MARK)}, separators=(",", ":")), False
    return summary.summarize(public, file.size, file.sha256, limit), False


def _masked(value: Any, mask: Mask, depth: int = 64) -> Any:
    if isinstance(value, dict | list) and not depth:
        return None
    if isinstance(value, dict):
        return {key: _masked(item, mask, depth - 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_masked(item, mask, depth - 1) for item in value]
    return mask(value) if isinstance(value, str) else value


def _scores(offer: _Offer, in_status: str) -> Obj:
    """All of them, for the index: reading them then takes no pod, no store and no right to Secrets."""
    document = decoded(in_status)
    if summary.is_partial(in_status) or not all(key in document for key in summary.SCORES):
        try:
            document = decoded(b"".join(offer.content(0))) if offer.files[0].size <= _PARSE_LIMIT else {}
        except Refused:
            return {}
    return {key: document[key] for key in (*summary.SCORES, *summary.MEANING) if key in document}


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
    if not config.store_url(snapshot.settings):
        return _Placement()
    if settled := _as_indexed(job, run, snapshot, offer):
        return settled
    give_up = time.monotonic() + UPLOAD_SECONDS

    def content(number: int) -> Iterator[bytes]:
        for piece in offer.content(number):
            if time.monotonic() > give_up:
                raise Refused(0, f"the upload took more than {UPLOAD_SECONDS} s")
            yield piece

    try:
        options = config.store_options(snapshot)
    except (Denied, ValueError) as error:
        return _Placement(obstacle=f"the object store's Secret cannot be read: {error}")
    folder = config.store_folder(snapshot.settings, job, run)
    lease = _config_map(job, run, "upload")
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
            writes.append(Upload(url, functools.partial(content, number), options, lease))
    if not all(map(snapshot.is_done, writes)):
        if refusal := snapshot.refusals.get(lease):
            return _Placement(obstacle=f"a ConfigMap was refused: {refusal}")
        writes.insert(0, _take(lease, snapshot))
    return _Placement(places, writes, obstacle=f"results-store-limit is {config.amount(limit)}")


def _take(lease: Ref, snapshot: Snapshot) -> Create:
    """Of two invocations that get this far together, one meets a conflict before it uploads."""
    until = objects.dig(snapshot.get(lease), "data", "until", default="")
    if until > objects.timestamp(snapshot.now):
        raise Unreachable(f"another invocation has until {until} to upload the files")
    return Create(apis.CONFIG_MAP.new(lease.name, data={"until": objects.timestamp(snapshot.now + LEASE)}))


def _as_indexed(job: Obj, run: int, snapshot: Snapshot, offer: _Offer) -> _Placement | None:
    """What an earlier upload of these very files came to."""
    try:
        index = result_objects.read_index(snapshot.get(_config_map(job, run, "results")))
        if [entry["sha256"] for entry in index["files"]] != [file.sha256 for file in offer.files]:
            return None
        places = {entry["name"]: {"url": entry["url"]} for entry in index["files"] if "url" in entry}
    except (ValueError, TypeError, KeyError):
        return None
    limit = f"results-store-limit is {config.amount(config.store_limit(snapshot.settings))}"
    return _Placement(places, obstacle=limit if places else index.get("notInStore", ""))


def _config_map(job: Obj, run: int, what: str) -> Ref:
    return Ref(apis.CONFIG_MAP, objects.namespace(job), result_objects.name(job, run, what))


def _in_secrets(job: Obj, run: int, snapshot: Snapshot, offer: _Offer) -> _Placement:
    limit = config.config_map_limit(snapshot.settings)
    places: dict[str, Obj] = {}
    length = 0
    for file in (file for file in offer.files if file.packed):
        if length + file.packed > limit:
            break
        places[file.name] = {"offset": length, "packed": file.packed, "kind": apis.SECRET.kind}
        length += file.packed
    try:
        parts = result_objects.parts(job, run, offer.bundle(length)) if length else []
    except Refused as error:
        return _Placement(obstacle=str(error))
    for part in parts:
        if refusal := snapshot.refusals.get(apis.ref_of(part)):
            return _Placement(obstacle=f"a Secret was refused: {refusal}")
    writes: list[Write] = [Create(part) for part in parts]
    obstacle = f"Secrets take {config.amount(limit)} a run, compressed; see the setting results-store"
    return _Placement(places, writes, obstacle)


def _listed(files: list[File]) -> str:
    names = ", ".join(objects.clip(file.name.rpartition("/")[2], 120) for file in files[:3])
    more = f" and {len(files) - 3} more" if len(files) > 3 else ""
    return f"{names}{more} ({config.amount(sum(file.size for file in files))})"
