"""An evaluation's answers so far, carried from its pods into Secrets that the next pods mount.

No function may list Secrets, so a ConfigMap, the *index*, names them. It owns them too, so they go with it.
Each pod's file is stored as *segments*: immutable, compressed runs of whole lines. A pod's last segment is
replaced by a longer one until it is full, so few objects stay, and a poll moves few old bytes.

A segment is created, then indexed, then acknowledged to the driver. Its name follows from the index as it was
read, so invocations that overlap conflict, and one that died leaves a segment that the next one finds.
"""

import base64
import gzip
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace

from ebb.core import apis, objects
from ebb.core.apis import Ref
from ebb.core.errors import Refused
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj
from ebb.core.snapshot import Snapshot
from ebb.core.writes import Confirm, Create, Delete, Exec, Patch, Wake, Write
from ebb.driver import layout
from ebb.records import config, result_objects
from ebb.records.answers import Answer
from ebb.records.driver_client import MAIN, Line

FULL = 64 * 1024  # bytes of lines. It grows with the limit, so that 256 full segments hold that
MAX_SEGMENTS = 512  # each is a source of one volume, and each pod leaves one that is not full
_READ = 768 * 1024  # for one segment: it fits a Secret even if it does not compress
_LONGEST_LINE = 8 * 2**20
_RANGE = "ebb.dev/bytes"  # on a segment: START-END, in its pod's file
_NO_BACKUP = {"velero.io/exclude-from-backup": "true"}  # a restored job starts clean


@dataclass(frozen=True)
class _Stream:
    """What is stored of one pod's file."""

    pod: str
    run: int
    segments: list[int] = field(default_factory=list)  # serial numbers; a gap is a segment that was replaced
    last: int = 0  # where the last segment starts
    size: int = 0
    answered: int = 0  # requests, with those that it found mounted


@dataclass(frozen=True)
class Progress:
    """Until `is_whole`, perform the writes and ask again."""

    writes: list[Write] = field(default_factory=list)  # for `Report.keep` or `status.prepared`
    is_whole: bool = True  # after the writes, all that the answers listed is stored, or never will be
    obstacle: str = ""  # why some of it cannot be stored


class _Obstacle(Exception):
    pass


class Journal:
    """That of the job's current run."""

    def __init__(self, job: Obj, snapshot: Snapshot) -> None:
        self._job, self._snapshot, self._ledger = job, snapshot, Ledger.of(job)
        self._id = self._ledger.journal.get("id", "")
        name = result_objects.child_name(objects.name(job), f"{objects.uid(job)[:5]}-journal")
        self._ref = Ref(apis.CONFIG_MAP, objects.namespace(job), name)

    @property
    def size(self) -> int:
        return sum(stream.size for stream in self._streams().values())

    def stored(self, pod: Obj) -> int:
        """How many bytes of the pod's file are stored."""
        stream = self._streams().get(objects.uid(pod))
        return stream.size if stream else 0

    def answered(self) -> dict[str, int]:
        """How many requests have a stored answer, by the name of the pod."""
        return {stream.pod: stream.answered for stream in self._streams().values()}

    def volume(self, pod_name: str = "") -> Obj:
        """All that is stored, or only what pods of that name wrote. A missing segment stops no pod."""
        names = []
        for uid, stream in self._streams().items():
            # A resumed run may have another batch size, and any line tells the size of the chunks.
            others = stream.segments[:1] if stream.run < self._ledger.run else []
            chosen = stream.segments if pod_name in ("", stream.pod) else others
            names += [self._segment_ref(uid, serial).name for serial in chosen]
        sources = [{"secret": {"name": name, "optional": True}} for name in names]
        source: Obj = {"projected": {"sources": sources}} if sources else {"emptyDir": {}}
        return {"name": layout.JOURNAL_VOLUME, **source}

    def discard(self) -> list[Write]:
        """Removes the job's journal, of whichever run. Confirm the job first."""
        index = self._index()
        return [Delete(index)] if index and not self._snapshot.refusals.get(self._ref) else []

    def store(self, offers: Iterable[tuple[Line, Answer]]) -> Progress:
        """Give all pods in one call, since they share the index. Raises Unreachable."""
        sizes = [
            (line, answer.journal.size, answer.journal.answered)
            for line, answer in offers
            if self._id and answer.journal and answer.journal.size and self._is_due(line, answer)
        ]
        try:
            return (self._prepare() or self._store(sizes)) if sizes else Progress()
        except _Obstacle as obstacle:
            return Progress(obstacle=objects.clip(str(obstacle), 500))

    def _is_due(self, line: Line, answer: Answer) -> bool:
        """A file that still grows is stored once in an invocation, which would otherwise never end."""
        if answer.is_outcome or (answer.journal and answer.journal.stopping):
            return True  # even if it is all stored, the driver may have yet to hear that
        acknowledgement = _acknowledgement(line, stored := self.stored(line.pod))
        was_tried = self._snapshot.is_done(acknowledgement) or self._snapshot.refusal_of(acknowledgement)
        return answer.journal is not None and answer.journal.size > stored and not was_tried

    def _prepare(self) -> Progress | None:
        """The index comes first, since the segments name it as their owner."""
        if refusal := self._snapshot.refusals.get(self._ref):
            raise _Obstacle(f"a ConfigMap was refused: {refusal}")
        found = self._snapshot.get(self._ref)
        if found is None:
            index = _new(self._ref, {}, data={"id": self._id, "pods": "{}"})
            # The run may have ended meanwhile, and then nothing else would remove the index.
            return Progress([Create(index), Wake(apis.ref_of(self._job))], is_whole=False)
        if not objects.is_controlled_by(found, self._job):
            raise _Obstacle(f"{objects.title(found)} exists already, and does not belong to this job")
        if objects.is_terminating(found) or objects.dig(found, "data", "id") != self._id:
            return Progress(self.discard(), is_whole=False)
        return None

    def _store(self, sizes: Sequence[tuple[Line, int, int]]) -> Progress:
        before, index = self._streams(), self._index()
        assert index
        streams, is_whole, obstacle = dict(before), True, ""
        making: list[Write] = []
        after: list[Write] = []
        acknowledging: list[Write] = []
        for line, size, answered in sizes:
            uid = objects.uid(line.pod)
            stream = streams.get(uid) or _Stream(objects.name(line.pod), self._ledger.run)
            making += self._drop_replaced(line.pod, stream)  # an invocation that died may have left it
            if stream.size < size:
                try:
                    stream, writes = self._extend(line, stream, size, streams)
                except _Obstacle as error:
                    obstacle = objects.clip(str(error), 500)
                    continue
                streams[uid], is_whole = replace(stream, answered=answered), is_whole and stream.size >= size
                making += writes
                after += self._drop_replaced(line.pod, stream)
            if stream.size >= size and not self._snapshot.refusals.get(apis.ref_of(line.pod)):
                acknowledging.append(_acknowledgement(line, stream.size))
        text = json.dumps({uid: asdict(stream) for uid, stream in streams.items()}, separators=(",", ":"))
        indexing = [Patch(index, {"data": {"pods": text}})] if streams != before else []
        return Progress([*making, *indexing, *after, *acknowledging], is_whole, obstacle)

    def _extend(
        self, line: Line, stream: _Stream, size: int, streams: dict[str, _Stream]
    ) -> tuple[_Stream, list[Write]]:
        """The stream with one more segment, or with a longer last one."""
        limit = config.journal_limit(self._snapshot.settings)
        serial = stream.segments[-1] + 1 if stream.segments else 0
        ref = self._segment_ref(objects.uid(line.pod), serial)
        if refusal := self._snapshot.refusals.get(ref):
            raise _Obstacle(f"a Secret was refused: {refusal}")
        writes: list[Write] = []
        if found := self._snapshot.get(ref):
            start, end = self._range(found, stream)
        else:
            if sum(each.size for each in streams.values()) + size - stream.size > limit:
                raise _Obstacle(f"its answers take more than lmes-journal-limit, {limit} bytes")
            if sum(len(each.segments) for each in streams.values()) >= MAX_SEGMENTS:
                raise _Obstacle(f"its answers take {MAX_SEGMENTS} Secrets already")
            start = stream.last if stream.size - stream.last < max(FULL, limit // 256) else stream.size
            start, lines = _read(line, start, stream.size, size)
            end = start + len(lines)
            writes.append(Create(self._segment(ref, start, lines)))
        kept = stream.segments[:-1] if start < stream.size else stream.segments
        return replace(stream, segments=[*kept, serial], last=start, size=end), writes

    def _segment(self, ref: Ref, start: int, lines: bytes) -> Obj:
        packed = gzip.compress(lines, compresslevel=6, mtime=0)
        if len(packed) > result_objects.PART_SIZE:
            raise _Obstacle("the answers of one chunk do not fit a Secret")
        owner = objects.owner_reference(self._index() or {}) | {"blockOwnerDeletion": None}
        metadata = {"ownerReferences": [owner], "annotations": {_RANGE: f"{start}-{start + len(lines)}"}}
        key = "-".join(ref.name.split("-")[-2:]) + ".gz"  # the file's name in the volume
        return _new(ref, metadata, immutable=True, data={key: base64.b64encode(packed).decode()})

    def _range(self, segment: Obj, stream: _Stream) -> tuple[int, int]:
        """Of a segment that was created, and has yet to be indexed."""
        with suppress(ValueError):
            start, end = map(int, objects.annotations(segment).get(_RANGE, "").split("-"))
            if self._owns(segment) and start in (stream.last, stream.size) and end > stream.size:
                return start, end
        raise _Obstacle(f"{objects.title(segment)} exists already, and does not continue the journal")

    def _drop_replaced(self, pod: Obj, stream: _Stream) -> list[Write]:
        """While the pod that wrote it exists, no successor has been given the segment to mount."""
        replaced = stream.segments[-1] - 1 if stream.segments else -1
        if replaced < 0 or replaced in stream.segments:
            return []
        ref = self._segment_ref(objects.uid(pod), replaced)
        found = None if self._snapshot.refusals.get(ref) else self._snapshot.get(ref)
        is_there = found and self._owns(found) and not objects.is_terminating(found)
        return [Confirm(pod), Delete(found)] if found and is_there else []

    def _index(self) -> Obj | None:
        found = self._snapshot.get(self._ref)
        is_own = found and objects.is_controlled_by(found, self._job) and not objects.is_terminating(found)
        return found if is_own else None

    def _owns(self, segment: Obj) -> bool:
        return objects.is_controlled_by(segment, self._index() or {})

    def _streams(self) -> dict[str, _Stream]:
        """By the UID of the pod, oldest first. A damaged index counts as empty."""
        data = objects.dig(self._index(), "data", default={}) if self._id else {}
        with suppress(ValueError, TypeError, AttributeError, RecursionError):
            streams = {uid: _Stream(**entry) for uid, entry in json.loads(data.get("pods", "{}")).items()}
            rows = ((s.run, s.last, s.size, s.answered, *(s.segments or [-1])) for s in streams.values())
            numbers = (n for row in rows for n in row)
            if data.get("id") == self._id and all(type(n) is int and n >= 0 for n in numbers):
                return streams
        return {}

    def _segment_ref(self, pod_uid: str, serial: int) -> Ref:
        """With the index's UID, since the segments of a deleted index go some time after it."""
        stream = objects.digest([objects.uid(self._index() or {}), pod_uid])[:10]
        name = result_objects.child_name(objects.name(self._job), f"journal-{stream}-{serial}")
        return Ref(apis.SECRET, self._ref.namespace, name)


def _acknowledgement(line: Line, size: int) -> Exec:
    return Exec(line.pod, MAIN, line.command("--stored", str(size)))


def _read(line: Line, start: int, stored: int, size: int) -> tuple[int, bytes]:
    """Whole lines that reach past `stored`, and where they start. A very long one stands alone."""
    try:
        data = line.piece(layout.OWN_JOURNAL, start, min(size - start, _READ))
        if (length := data.rfind(b"\n") + 1) > stored - start:
            return start, data[:length]
        data = line.piece(layout.OWN_JOURNAL, stored, min(size - stored, _LONGEST_LINE))
    except Refused as error:
        raise _Obstacle(f"its journal cannot be read: {error}") from None
    if not (length := data.find(b"\n") + 1):
        raise _Obstacle("the answers of one chunk do not fit a Secret")
    return stored, data[:length]


def _new(ref: Ref, metadata: Obj, **content: object) -> Obj:
    placed = {"name": ref.name, "namespace": ref.namespace, "labels": _NO_BACKUP}
    return ref.api.new(ref.name, **content) | {"metadata": placed | metadata}
