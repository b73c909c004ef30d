"""The marks of objects that outlive their job. They have no owner, and none of the labels of a child."""

import base64
import gzip
import re
import zlib

from ebb.core import apis, objects, well_known
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj

RECORD, LOGS, ITEMS, FILES = "record", "logs", "items", "files"  # the values of the label PART

# Labels.
PART = "ebb.dev/history"
JOB = "ebb.dev/history-job"  # the job's name, or its digest if it is too long for a label
UID = "ebb.dev/history-uid"
RUN = "ebb.dev/history-run"

# Annotations.
OF = "ebb.dev/history-of"  # Kind/name
CREATED = "ebb.dev/history-created"  # when the job was
SIZE = "ebb.dev/history-size"  # bytes in etcd
PARTS = "ebb.dev/history-parts"  # on an index of files: JSON, from each part's Kind/name to its bytes
PRUNED = "ebb.dev/history-pruned"  # in place of that, once the sweep has dropped them
IN_STORE = "ebb.dev/history-in-store"  # on a bundle that holds only a URL


def job_label(name: str) -> str:
    return name if re.fullmatch(r"[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?", name) else objects.digest(name)


def marks(job: Obj, run: int, part: str, size: int = 0) -> Obj:
    labels = {PART: part, JOB: job_label(objects.name(job)), UID: objects.uid(job), RUN: str(run)}
    created = objects.dig(job, "metadata", "creationTimestamp", default="")
    return {"labels": labels, "annotations": {OF: objects.title(job), CREATED: created, SIZE: str(size)}}


def revision(job: Obj, run: int, part: str, name: str, data: Obj, annotations: dict[str, str]) -> Obj:
    """Whoever may view jobs and pods reads this kind. Workloads seldom may, and quotas seldom count it."""
    size = sum(map(len, (*data.values(), *annotations.values()))) + 1024
    meta = {"name": name, "namespace": objects.namespace(job), **marks(job, run, part, size)}
    meta["annotations"] |= annotations
    return apis.REVISION.new(name, metadata=meta, revision=run, data=data)


def is_history(obj: Obj) -> bool:
    return PART in objects.labels(obj)


def belongs(job: Obj, obj: Obj) -> bool:
    """One that has no owner, or was restored, has only its label to show it."""
    if objects.controller(obj):
        return objects.is_controlled_by(obj, job)
    labels = objects.labels(obj)
    return labels.get(UID, labels.get(well_known.JOB_UID)) in (objects.uid(job), *Ledger.of(job).origins)


def pack(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode()


def unpack(text: str) -> bytes:
    """Raises ValueError."""
    return inflate(base64.b64decode(text))


def inflate(packed: bytes, limit: int = 256 * 2**20) -> bytes:
    """Raises ValueError."""
    unpacker = zlib.decompressobj(16 + zlib.MAX_WBITS)
    try:
        data = unpacker.decompress(packed, limit)
    except zlib.error as error:
        raise ValueError(str(error)) from None
    if not unpacker.eof:
        raise ValueError("it is cut short, or too large")
    return data
