"""The ConfigMaps that keep what status cannot: an index of files, their parts, a past status."""

import base64
import gzip
import json
import re
from datetime import datetime

from ebb import apis, objects
from ebb.objects import Obj

INDEX_KEY = "index.json"
PART_KEY = "part"
STATUS_KEY = "status.json.gz"
PART_SIZE = 900 * 1024

_ADVICE = ". Save it with `ebb results`. A new run waits until then, or until the pod is deleted"
_HELD = re.compile(rf"keeps the only copy until ([0-9T:-]{{19}}Z){re.escape(_ADVICE)}\Z")


def child_name(job_name: str, suffix: str) -> str:
    name = f"{job_name}-{suffix}"
    if len(name) <= 253:
        return name
    return f"{job_name[: 240 - len(suffix)].rstrip('.-')}-{objects.digest(job_name)[:8]}-{suffix}"


def name(job: Obj, run: int, what: str) -> str:
    """With a piece of the UID, since those of a deleted namesake may linger."""
    return child_name(objects.name(job), f"{objects.uid(job)[:5]}-run{run}-{what}")


def index(job: Obj, run: int, files: list[Obj], parts: int) -> Obj:
    document = json.dumps({"files": files, "parts": parts}, separators=(",", ":"))
    return _config_map(job, name(job, run, "results"), data={INDEX_KEY: document})


def parts(job: Obj, run: int, bundle: bytes) -> list[Obj]:
    pieces = (bundle[start : start + PART_SIZE] for start in range(0, len(bundle), PART_SIZE))
    return [
        _config_map(job, name(job, run, f"part{number}"), binaryData={PART_KEY: _encode(piece)})
        for number, piece in enumerate(pieces)
    ]


def past_status(job: Obj, run: int) -> Obj:
    packed = gzip.compress(json.dumps(job["status"], sort_keys=True).encode(), mtime=0)
    return apis.CONFIG_MAP.new(name(job, run, "status"), binaryData={STATUS_KEY: _encode(packed)})


def holding(job: Obj, until: datetime) -> str:
    """The end of a status message. It is stored in one write with the outcome, so no crash can part them."""
    return f"pod {objects.name(job)} keeps the only copy until {objects.timestamp(until)}{_ADVICE}"


def held_until(job: Obj) -> datetime | None:
    match = _HELD.search(objects.dig(job, "status", "message", default=""))
    try:
        return objects.parse_time(match[1]) if match else None
    except ValueError:
        return None


def _config_map(job: Obj, own_name: str, **content: object) -> Obj:
    metadata = {"name": own_name, "namespace": objects.namespace(job)}
    return apis.CONFIG_MAP.new(own_name, **content) | {"metadata": metadata}


def _encode(data: bytes) -> str:
    return base64.b64encode(data).decode()
