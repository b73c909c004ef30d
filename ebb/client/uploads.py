"""Local folders on a cluster. Each content has one claim, or a ConfigMap, that is named by its digest."""

import base64
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

from ebb.client import copying, jobs, listing, lookup, tokens
from ebb.client.cluster import Cluster
from ebb.client.copying import OnProgress, Source, Transfer
from ebb.core import apis, objects, work
from ebb.core.apis import Ref
from ebb.core.errors import Conflict, EbbError
from ebb.core.objects import Obj, dig
from ebb.records import claims
from ebb.transfers import trees

LABEL = "ebb.dev/upload"
PREFIX = "ebb-upload-"
ROOT = "files"  # the folder on the claim, which appears when it is whole
_ORIGIN = "ebb.dev/uploaded-from"
_BYTES = "ebb.dev/uploaded-bytes"  # a claim gets it when it is whole
_SMALL_BYTES, _SMALL_FILES = 700 * 1024, 200  # a ConfigMap holds 1 MiB, and each job lists its files
_BLOCK = 16 * 1024  # ext4 gives a volume one inode for each
_PATIENCE = 60  # seconds, for an earlier claim of the same name to go


@dataclass(frozen=True)
class Upload:
    origin: str
    source: Source
    digest: str

    @staticmethod
    def of(origin: str, tree: trees.Tree, on_progress: OnProgress) -> "Upload":
        source = Source(
            {name: each for name, each in tree.items() if isinstance(each, bytes) or not each.is_dir()}
        )
        return Upload(origin, source, source.pour(f"Reading {origin}", on_progress))

    @property
    def name(self) -> str:
        return f"{PREFIX}{self.digest[:32]}"

    def metadata(self) -> Obj:
        return {"name": self.name, "labels": {LABEL: ""}, "annotations": {_ORIGIN: self.origin}}

    def as_config_map(self) -> tuple[Obj, Obj] | None:
        """With a volume's source that gives the files their paths. None if they are too large, or secret."""
        if self.source.size > _SMALL_BYTES or len(self.source.entries) > _SMALL_FILES:
            return None
        files = sorted(self.source.tree.items())
        contents = {name: each if isinstance(each, bytes) else each.read_bytes() for name, each in files}
        if Source(contents).pour(self.origin, lambda transfer: None) != self.digest:
            raise EbbError(f"{self.origin} changed meanwhile; try again")
        if any(tokens.SHAPE.search(data.decode("latin-1")) for data in contents.values()):
            return None
        made = apis.CONFIG_MAP.new(self.name, immutable=True) | {"metadata": self.metadata()}
        made["metadata"]["annotations"][_BYTES] = str(self.source.size)
        items = []
        for number, (path, data) in enumerate(contents.items()):
            text = data.decode(errors="surrogateescape")
            is_text = text.replace("\n", "").isprintable()
            section = made.setdefault("data" if is_text else "binaryData", {})
            section[f"file-{number}"] = text if is_text else base64.b64encode(data).decode()
            items.append({"key": f"file-{number}", "path": path})
        return made, {"configMap": {"name": self.name, "items": items}}

    def as_claim(self, namespace: str, storage_class: str | None) -> Obj:
        made = claims.claim(self.name, self.source.size + _BLOCK * len(self.source.entries))
        made["metadata"] = self.metadata() | {"namespace": namespace}
        made["metadata"]["labels"][copying.HELPER] = ""
        made["spec"] |= {"storageClassName": storage_class} if storage_class else {}
        return made

    def is_on(self, cluster: Cluster) -> bool:
        claim = cluster.client.get(Ref(apis.CLAIM, cluster.namespace, self.name)) or {}
        return _BYTES in objects.annotations(claim) and not objects.is_terminating(claim)


def send(cluster: Cluster, upload: Upload, storage_class: str | None, on_progress: OnProgress) -> None:
    """Returns once the claim is whole, whoever filled it. The name of the pod is the lock."""
    client, wanted = cluster.client, upload.as_claim(cluster.namespace, storage_class)
    ref, give_up = apis.ref_of(wanted), time.monotonic() + _PATIENCE
    while not upload.is_on(cluster):
        with suppress(Conflict):
            claim = client.get(ref) or client.create(wanted)
            if not objects.is_terminating(claim):
                _fill(cluster, upload, claim, on_progress)
                continue
            if time.monotonic() > give_up:
                raise EbbError(f"claim {upload.name} is being deleted, and waits for the pods that mount it")
        on_progress(Transfer(f"Waiting for an earlier upload of {upload.origin}", 0, upload.source.size))
        time.sleep(1)


def _fill(cluster: Cluster, upload: Upload, claim: Obj, on_progress: OnProgress) -> None:
    ref, title = apis.ref_of(claim), f"Uploading {upload.origin}"
    on_progress(Transfer(title, 0, upload.source.size))
    try:
        with copying.opened(cluster, claim, writes=True, name=upload.name) as volume:
            if not upload.is_on(cluster):
                volume.put(upload.source, ROOT, "", title, on_progress, upload.digest)
                whole = {"uid": objects.uid(claim), "annotations": {_BYTES: str(upload.source.size)}}
                cluster.client.patch(ref, {"metadata": whole})
    except BaseException as error:
        with suppress(EbbError):
            if not isinstance(error, Conflict) and not upload.is_on(cluster):
                cluster.client.delete(ref, objects.uid(claim))
        raise


@dataclass(frozen=True)
class Stored:
    obj: Obj = field(repr=False)  # its metadata
    name: str
    origin: str
    size: int | None  # None while it is not whole
    age: timedelta
    users: list[str]  # the jobs that have not finished, and other pods that run
    ended: list[Obj] = field(repr=False)  # pods that would keep a deleted claim


def listed(cluster: Cluster) -> Iterator[Stored]:
    client, namespace = cluster.client, cluster.namespace
    stores = apis.CLAIM, apis.CONFIG_MAP
    found = [obj for api in stores for obj in client.each(api, namespace, LABEL, metadata_only=True)]
    pods = client.list(apis.POD, namespace)
    evaluations = lookup.listed(cluster, namespace, apis=[apis.LMEVALJOB], read=listing.briefly)
    unfinished = [job for job in evaluations if not job.phase.is_final]
    for obj in found:
        name, notes = objects.name(obj), objects.annotations(obj)
        own = [pod for pod in pods if copying.mounts(pod["spec"].get("volumes"), name)]
        users = [job.ref.name for job in unfinished if name in str(dig(job.obj, "spec", "pod", "volumes"))]
        users = users or [objects.name(pod) for pod in own if not work.has_ended(pod)]
        size = int(notes[_BYTES]) if notes.get(_BYTES, "").isdecimal() else None
        ended = list(filter(work.has_ended, own))
        yield Stored(obj, name, notes.get(_ORIGIN, ""), size, jobs.Job(obj).age, users, ended)


def clean(cluster: Cluster) -> Iterator[Stored]:
    """Deletes the uploads that nothing needs now, and yields every upload."""
    for stored in listed(cluster):
        for obj in () if stored.users else (stored.obj, *stored.ended):
            cluster.client.delete(apis.ref_of(obj), objects.uid(obj))
        yield stored
