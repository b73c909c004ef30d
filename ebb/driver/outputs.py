"""The files of this run. The program writes to a directory of its own, so no other run's can be taken."""

from __future__ import annotations

import contextlib
import fnmatch
import hashlib
import json
import os
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from . import items, layout, summary

LOGS = ("stdout.log", "stderr.log")  # they stay in the run's directory
_BLOCK = 256 * 1024


@dataclass
class File:
    path: Path
    name: str
    size: int = 0
    sha256: str = ""
    packed: int = 0
    rows: int = 0  # whole ones
    ends_in_mid_row: bool = False

    def listing(self) -> dict[str, Any]:
        return {"name": self.name, "size": self.size, "sha256": self.sha256, "packed": self.packed}


@dataclass(frozen=True)
class Outputs:
    files: list[File]  # the result file, then the samples from the smallest up
    document: Any
    whole: str  # the result file's text, if status can take it
    bundle: Path  # gzip members, one after another, of the files that fit
    for_record: dict[str, Any] = field(default_factory=dict)

    def summary(self, limit: int) -> str:
        return summary.summarize(self.document, self.files[0].size, self.files[0].sha256, limit)

    def missing_samples(self) -> list[str]:
        """lm-eval only warns when it cannot write them. It writes one row for each item and filter."""
        files = {file.path.name[len("samples_") :].rpartition("_")[0]: file for file in self.files[1:]}
        counts = self.document.get("n-samples", {}) if isinstance(self.document, dict) else {}
        missing = []
        for task, count in counts.items():
            filters = {key.rpartition(",")[2] for key in self.document["results"].get(task, ()) if "," in key}
            expected = count["effective"] * max(len(filters), 1)
            rows = files[task].rows if task in files else 0
            if rows < expected:
                missing.append(f"{task} has {rows} of {expected} rows")
            elif task in files and files[task].ends_in_mid_row:
                missing.append(f"the last row of {task} is cut short")
        return missing

    def path_of(self, what: str) -> Path:
        return self.bundle if what == layout.BUNDLE else self.files[int(what)].path


def gather(run_directory: Path, output: Path) -> list[File]:
    """Move everything up to where upstream's users look for it. What cannot move stays, and still counts."""
    files = []
    for folder, _, names in os.walk(run_directory, topdown=False):  # skips what it cannot read
        for path in (Path(folder, name) for name in names):
            name = path.relative_to(run_directory).as_posix()
            if path.is_file() and name.isprintable() and name not in LOGS:
                files.append(File(_moved(path, output / name), name))
        with contextlib.suppress(OSError):
            os.rmdir(folder)
    return sorted(files, key=lambda file: file.name)


def _moved(path: Path, target: Path) -> Path:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.touch(exist_ok=False)  # takes the name in one step: another job may want it too
        return path.rename(target)
    except OSError:
        return path


def collect(written: list[File], bundle: Path, bundle_limit: int) -> Outputs:
    """Raises ValueError where the program left no usable result."""
    results = [file for file in written if fnmatch.fnmatchcase(file.path.name, "*result*.json")]
    if not results:
        raise ValueError("the program ended well, but wrote no result file")
    data = results[-1].path.read_bytes()
    try:
        document = json.loads(data.decode(errors="replace"))
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the result file {results[-1].name} is not JSON: {error}") from None
    samples = [file for file in written if fnmatch.fnmatchcase(file.path.name, "samples_*.jsonl")]
    files = [results[-1], *sorted(samples, key=lambda file: file.path.stat().st_size)]
    with bundle.open("wb") as sink:
        for file in files:
            _pack(file, sink, bundle_limit)
    return Outputs(files, document, _whole_text(data), bundle, items.offer(bundle.parent))


def _whole_text(data: bytes) -> str:
    try:
        return data.decode() if len(data) <= layout.STATUS_CAP else ""
    except UnicodeDecodeError:
        return ""


def _pack(file: File, sink: BinaryIO, limit: int) -> None:
    """Measure the file, and add it to the bundle if it fits. Compression stops as soon as it cannot."""
    start = sink.tell()
    digest = hashlib.sha256()
    packer = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
    for block in _blocks(file.path):
        file.size += len(block)
        file.rows += block.count(b"\n")
        file.ends_in_mid_row = not block.endswith(b"\n")
        digest.update(block)
        if sink.tell() <= limit:
            sink.write(packer.compress(block))
    sink.write(packer.flush())
    file.sha256 = digest.hexdigest()
    if sink.tell() <= limit:
        file.packed = sink.tell() - start
    else:
        sink.seek(start)
        sink.truncate()


def _blocks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as source:
        while block := source.read(_BLOCK):
            yield block
