"""Reading an evaluation's files back, byte for byte, from wherever they are kept."""

import base64
import gzip
import hashlib
import json
import os
import zlib
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from ebb import apis, objects
from ebb.apis import Ref
from ebb.driver import summary
from ebb.errors import Denied, EbbError, Unreachable
from ebb.ledger import Ledger
from ebb.objects import Obj, dig
from ebb.results import config, records
from ebb.results.answers import File
from ebb.results.line import Line
from ebb.snapshot import Snapshot, Source

_OWN_CREDENTIALS = {
    "access_key_id": "AWS_ACCESS_KEY_ID",
    "secret_access_key": "AWS_SECRET_ACCESS_KEY",
    "session_token": "AWS_SESSION_TOKEN",
    "region": "AWS_REGION",
    "endpoint": "AWS_ENDPOINT_URL",
}


class Run:
    """One run of a job: the current one unless a number is given. Every fault is an EbbError."""

    def __init__(self, source: Source, job: Obj, number: int | None = None) -> None:
        self._snapshot = Snapshot(source, datetime.now(UTC))
        self._job = job
        self._latest = Ledger.of(job).run
        self.number = self._latest if number is None else number
        self._subject = f"run {self.number} of {objects.name(job)}"

    @cached_property
    def status(self) -> Obj:
        if self.number == self._latest and not Ledger.of(self._job).resetting:
            return self._job.get("status") or {}
        past = self._record("status", "binaryData", records.STATUS_KEY)
        if past is None:
            raise EbbError(f"{self._subject} left no results; the latest run is {self._latest}")
        try:
            return dict(json.loads(gzip.decompress(base64.b64decode(past))))
        except (OSError, EOFError, ValueError, TypeError, zlib.error):
            raise EbbError(f"the record of {self._subject} is damaged") from None

    def raw(self) -> Iterator[bytes]:
        """lm-eval's result file. A checksum that does not match raises after the last piece."""
        text = self.status.get("results")
        if not text:
            raise EbbError(f"{self._subject} has no results: {self.status.get('message', 'it has not run')}")
        if not text.startswith(f'{{"{summary.MARK}":'):
            return iter([text.encode()])
        if not self.files:
            raise self._unkept("its whole result file")
        return self.content(self.files[0])

    def samples(self) -> list[File]:
        if not self.status.get("results") or len(self.files) < 2:
            asked = dig(self._job, "spec", "logSamples")
            raise self._unkept("samples") if asked else EbbError(f"{self._subject} did not set logSamples")
        return sorted(self.files[1:], key=lambda file: file.name)

    @cached_property
    def files(self) -> list[File]:
        """The result file, then the samples. None are listed where status has all there is."""
        if not self._index:
            return self._holder.status().files if self._holder else []
        try:
            return [File.of(entry) for entry in self._index["files"]]
        except (ValueError, KeyError, TypeError):
            raise EbbError(f"the list of files of {self._subject} is damaged") from None

    def content(self, file: File) -> Iterator[bytes]:
        number = self.files.index(file)
        entry = self._index["files"][number] if self._index else {}
        if "url" in entry:
            return _verified(file, self._download(str(entry["url"])))
        if file.packed and "offset" in entry:
            return _verified(file, self._unpack(file, entry["offset"]))
        if self._holder:
            return self._from_pod(self._holder, number, file)
        raise self._unkept(file.name)

    @cached_property
    def _index(self) -> Obj:
        try:
            return dict(json.loads(self._record("results", "data", records.INDEX_KEY) or "{}"))
        except (ValueError, TypeError):
            raise EbbError(f"the list of files of {self._subject} is damaged") from None

    def _record(self, what: str, section: str, key: str) -> Any:
        name = records.name(self._job, self.number, what)
        found = self._snapshot.get(Ref(apis.CONFIG_MAP, objects.namespace(self._job), name))
        return dig(found, section, key) if found and objects.is_controlled_by(found, self._job) else None

    def _unpack(self, file: File, offset: int) -> Iterator[bytes]:
        unpacker = zlib.decompressobj(16 + zlib.MAX_WBITS)
        position, end = offset, offset + file.packed
        while position < end:
            number, start = divmod(position, records.PART_SIZE)
            part = self._record(f"part{number}", "binaryData", records.PART_KEY)
            piece = base64.b64decode(part or "")[start : start + end - position]
            name = records.name(self._job, self.number, f"part{number}")
            if not piece:
                raise EbbError(f"ConfigMap {name}, which holds a part of {file.name}, is gone or cut short")
            try:
                yield unpacker.decompress(piece)
            except zlib.error:
                raise EbbError(f"ConfigMap {name}, which holds a part of {file.name}, is damaged") from None
            position += len(piece)

    def _download(self, url: str) -> Iterator[bytes]:
        from ebb import storage  # an extra

        return storage.download(url, self._store_options(url))

    def _store_options(self, url: str) -> dict[str, str]:
        """Ebb's own for who may read them, but only in this namespace's folder: its users write the index."""
        try:
            folder = f"{config.store_url(self._snapshot.settings)}/{objects.namespace(self._job)}/"
            if url.startswith(folder) and (options := config.store_options(self._snapshot)):
                return options
        except Denied:
            pass
        return {option: os.environ[name] for option, name in _OWN_CREDENTIALS.items() if name in os.environ}

    @cached_property
    def _holder(self) -> Line | None:
        if self.number != self._latest or not records.held_until(self._job):
            return None
        pod = self._snapshot.get(Ref(apis.POD, objects.namespace(self._job), objects.name(self._job)))
        if (
            not pod
            or not objects.is_controlled_by(pod, self._job)
            or dig(pod, "status", "phase") != "Running"
        ):
            return None
        return Line(pod, self._snapshot.source.exec)

    def _from_pod(self, line: Line, number: int, file: File) -> Iterator[bytes]:
        try:
            yield from line.file(number, file)
        except Unreachable as error:
            raise EbbError(f"only the job's pod has {file.name}, and it cannot be read: {error}") from None

    def _unkept(self, what: str) -> EbbError:
        last_line = self.status.get("message", "it has not run").rpartition("\n")[2]
        return EbbError(f"Ebb holds no copy of {what} for {self._subject}. Its status says: {last_line}")


def _verified(file: File, pieces: Iterable[bytes]) -> Iterator[bytes]:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
        yield piece
    if digest.hexdigest() != file.sha256:
        raise EbbError(f"the stored copy of {file.name} does not match its checksum")
