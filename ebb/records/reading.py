"""Reading an evaluation's files back, byte for byte, from wherever they are kept."""

import base64
import hashlib
import json
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import cached_property
from typing import Self, cast

from ebb.core import apis, objects, work
from ebb.core.apis import Api, Ref
from ebb.core.errors import Denied, EbbError, Unreachable
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj, dig
from ebb.core.snapshot import Snapshot, Source
from ebb.driver import items, summary
from ebb.records import bundles, claim_reader, claims, config, history, only_copy, record, result_objects
from ebb.records.answers import File
from ebb.records.bundles import Bundle
from ebb.records.claim_reader import ClaimReader
from ebb.records.driver_client import Line, verified
from ebb.records.evaluation import Item, Items
from ebb.records.only_copy import OnlyCopy

_OWN_CREDENTIALS = {
    "access_key_id": "AWS_ACCESS_KEY_ID",
    "secret_access_key": "AWS_SECRET_ACCESS_KEY",
    "session_token": "AWS_SESSION_TOKEN",
    "region": "AWS_REGION",
    "endpoint": "AWS_ENDPOINT_URL",
}


class Run:
    """One run of a job: the current one unless a number is given. Every fault is an EbbError.

    A claim is read through a pod, which lasts until the end of the `with` block.
    """

    def __init__(self, source: Source, job: Obj, number: int | None = None) -> None:
        self._snapshot = Snapshot(source, datetime.now(UTC))
        self._job = job
        self._latest = Ledger.of(job).run
        self.number = self._latest if number is None else number
        self._subject = f"run {self.number} of {objects.name(job)}"
        self._pods = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pods.close()

    @cached_property
    def status(self) -> Obj:
        ledger = Ledger.of(self._job)
        is_current = self.number == self._latest and not ledger.resetting
        status = (self._job.get("status") or {}) if is_current else self.kept_status()
        if not status.get("results") and self.number in ledger.origins.values():  # restored without it
            status = status | self.kept_status()
            if not status.get("results") and self._index:
                return status | {"results": self._from_index()}
        if not (is_current or status):
            raise EbbError(f"{self._subject} left no results; the latest run is {self._latest}")
        return status

    def kept_status(self) -> Obj:
        """As the run left it. Empty if none was kept."""
        if kept := self._snapshot.get(record.ref(self._job, self.number)):
            return record.status_of(kept)
        with self._intact():
            return result_objects.past_status(self._job, self.number, self._snapshot) or {}

    def _from_index(self) -> str:
        """What stands in for status.results: the result file if it was there whole, or else a summary."""
        file = self.files[0]
        if self._index["files"][0].get("inStatus"):
            return b"".join(self.content(file)).decode()
        partial = summary.mark(file.size, file.sha256) | {"omitted_counts": True}
        return json.dumps({summary.MARK: partial}, separators=(",", ":"))

    def scores(self) -> str | bytes:
        """JSON in the form of lm-eval's result file, with every score of the run. Never a part of them."""
        text: str = self.status.get("results", "")
        if not summary.is_summary(text):
            return text
        if every := dig(self._own(apis.CONFIG_MAP, "results"), "binaryData", result_objects.SCORES_KEY):
            with self._intact():
                return history.unpack(every)
        if not self._index and not summary.is_partial(text):
            return text
        try:
            return b"".join(self.raw())
        except EbbError as error:
            if summary.is_partial(text):
                raise EbbError(f"status has only a part of the scores of {self._subject}: {error}") from None
            return text

    def raw(self) -> Iterator[bytes]:
        """lm-eval's result file. A checksum that does not match raises after the last piece."""
        text = self.status.get("results")
        if not text:
            raise EbbError(f"{self._subject} has no results: {self.status.get('message', 'it has not run')}")
        if not summary.is_summary(text):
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
        try:
            if self._index:
                return [File.of(entry) for entry in self._index["files"]]
            if self._holder:
                return self._holder.status().files
            return self._claim.find(*_identity(self.status["results"])) if self._claim else []
        except (ValueError, KeyError, TypeError):
            raise EbbError(f"the list of files of {self._subject} is damaged") from None

    def content(self, file: File) -> Iterator[bytes]:
        number = self.files.index(file)
        entry = self._index["files"][number] if self._index else {}
        if "url" in entry:
            return _verified(file, self._download(str(entry["url"])))
        if file.packed and "offset" in entry:
            return _verified(file, self._unpack(file, entry))
        if self._holder:
            return self._from_pod(self._holder, number, file)
        if self._claim:
            return _verified(file, self._claim.content(file))
        raise self._unkept(file.name)

    def items(self) -> Items:
        """Empty if none were kept."""
        kept = self._snapshot.get(bundles.of_items(self._job, self.number, self.status.get("results", "")))
        found: dict[tuple[str, str], list[Item]] = {}
        with self._intact():
            rows = items.unpack(history.inflate(self.unbundled(Bundle(kept)))) if kept else ()
            for task, filter_, doc_id, hashes, scores in rows:
                found.setdefault((task, filter_), []).append(Item(doc_id, hashes[:10], hashes[10:], scores))
        return found

    def logs(self) -> list[Bundle]:
        return bundles.saved(self._job, self.number, history.LOGS, self._snapshot)

    def unbundled(self, bundle: Bundle) -> bytes:
        """The bytes that were stored."""
        data = bundle.obj["data"]
        if "url" not in data:
            return bundle.content
        return b"".join(_verified(File(data["url"], 0, data["sha256"]), self._download(data["url"])))

    @cached_property
    def _index(self) -> Obj:
        try:
            return result_objects.read_index(self._own(apis.CONFIG_MAP, "results"))
        except (ValueError, TypeError):
            raise EbbError(f"the list of files of {self._subject} is damaged") from None

    def _get(self, api: Api, name: str) -> Obj | None:
        return self._snapshot.get(Ref(api, objects.namespace(self._job), name))

    def _own(self, api: Api, what: str) -> Obj | None:
        return result_objects.find(self._job, self.number, what, self._snapshot, api)

    @contextmanager
    def _intact(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, LookupError):
            raise EbbError(f"the record of {self._subject} is damaged") from None

    def _unpack(self, file: File, entry: Obj) -> Iterator[bytes]:
        # The first release kept the parts in ConfigMaps.
        api, section = (apis.SECRET, "data") if "kind" in entry else (apis.CONFIG_MAP, "binaryData")
        if history.PRUNED in objects.annotations(self._own(apis.CONFIG_MAP, "results") or {}):
            raise EbbError(f"{file.name} of {self._subject} was dropped at history-limit")
        unpacker = zlib.decompressobj(16 + zlib.MAX_WBITS)
        position, end = entry["offset"], entry["offset"] + file.packed
        while position < end:
            number, start = divmod(position, result_objects.PART_SIZE)
            part = dig(self._own(api, f"part{number}"), section, result_objects.PART_KEY, default="")
            piece = base64.b64decode(part)[start : start + end - position]
            name = f"{api.kind} {result_objects.name(self._job, self.number, f'part{number}')}"
            if not piece:
                raise EbbError(f"{name}, which holds a part of {file.name}, is gone or cut short")
            try:
                yield unpacker.decompress(piece)
            except zlib.error:
                raise EbbError(f"{name}, which holds a part of {file.name}, is damaged") from None
            position += len(piece)

    def _download(self, url: str) -> Iterator[bytes]:
        from ebb.transfers import storage  # an extra

        return storage.download(url, self._store_options(url) | {"retry_seconds": "1"})  # a person waits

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
        copy = OnlyCopy.of(self._job) if self.number == self._latest else None
        pod = self._job_pod if copy and copy.state == only_copy.IN_POD else None
        return Line(pod, self._snapshot.source.exec) if pod and not work.has_ended(pod) else None

    @cached_property
    def _job_pod(self) -> Obj | None:
        pod = self._get(apis.POD, objects.name(self._job))
        return pod if pod and objects.is_controlled_by(pod, self._job) else None

    @cached_property
    def _claim(self) -> ClaimReader | None:
        """The one that the files were moved to, or else that of `outputs`."""
        moved = self._get(apis.CLAIM, claims.name(self._job, self.number))
        moved = moved if moved and history.belongs(self._job, moved) else None
        name = objects.name(moved) if moved else self._index.get("claim") or claims.of_outputs(self._job)
        if not name or dig(self._get(apis.CLAIM, name), "status", "phase") != "Bound":
            return None
        access = self._index.get("access") or (claims.access(self._job_pod, {}) if self._job_pod else {})
        access = claims.OWN_GROUP | access if moved else access
        try:  # the image of the run's time may be gone, so it serves only users who may not read the settings
            access = access | {"image": self._snapshot.settings.tools_image}
        except Denied:
            if "image" not in access:
                raise
        cluster = cast(claim_reader.Cluster, self._snapshot.source)
        return self._pods.enter_context(claim_reader.opened(cluster, self._job, name, access))

    def _from_pod(self, line: Line, number: int, file: File) -> Iterator[bytes]:
        try:
            yield from line.file(number, file)
        except Unreachable as error:
            raise EbbError(f"only the job's pod has {file.name}, and it cannot be read: {error}") from None

    def _unkept(self, what: str) -> EbbError:
        status = vars(self).get("status") or self._job.get("status") or {}  # it may be what is being read
        last_line = status.get("message", "it has not run").rpartition("\n")[2]
        copy = OnlyCopy.of(self._job) if self.number == self._latest else None
        cause = (copy and copy.warning(self._job)) or f"its status says: {last_line}"
        return EbbError(f"Ebb holds no copy of {what} for {self._subject}; {cause}")


def _identity(in_status: str) -> tuple[int, str]:
    """The size and checksum of the result file."""
    if summary.is_summary(in_status):
        about = json.loads(in_status)[summary.MARK]
        return int(about["size"]), str(about["sha256"])
    return len(in_status.encode()), hashlib.sha256(in_status.encode()).hexdigest()


def _verified(file: File, pieces: Iterable[bytes]) -> Iterator[bytes]:
    mismatch = EbbError(f"the stored copy of {file.name} does not match its checksum")
    return verified(pieces, file.sha256, mismatch)
