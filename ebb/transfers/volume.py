"""`python -m ebb.transfers.volume FOLDER VERB ...`: files on a claim, reached through `pods/exec`."""

import hashlib
import json
import os
import shutil
import signal
import sys
import time
from pathlib import Path

from ebb.transfers import trees

# Each step of a copy touches this file, which names the copy's draft.
_NOTE = Path(os.environ.get("TMPDIR", "/tmp"), "ebb-copy")


def write(path: Path, offset: int, length: int, sha256: str = "") -> None:
    """Store a piece from standard input. It may come twice. The last one has the file's checksum."""
    piece = sys.stdin.buffer.read(length)
    if len(piece) != length:
        raise ValueError(f"a piece of {path.name} was cut off")
    trees.store(path, offset, piece, 0o644)
    if sha256 and _checksum(path) != sha256:
        raise ValueError(f"the copy of {path.name} does not match its checksum")


def read(path: Path, offset: int, length: int) -> None:
    with path.open("rb") as file:
        file.seek(offset)
        sys.stdout.buffer.write(file.read(length))


def find(folder: Path, size: int, sha256: str) -> None:
    """List the result file with this checksum, and the samples that lm-eval gave the same time stamp."""
    for result in folder.rglob("*result*.json"):
        if result.stat().st_size == size and _checksum(result) == sha256:
            stamp = result.stem.removeprefix("results")
            samples = (path for path in result.parent.glob("samples_*.jsonl") if path.stem.endswith(stamp))
            files = [
                {
                    "name": str(path.relative_to(folder)),
                    "size": path.stat().st_size,
                    "sha256": _checksum(path),
                }
                for path in (result, *samples)
            ]
            print(json.dumps(files))
            return
    raise ValueError("the run's result file is not there")


def attend(idle: float) -> None:
    """Stay for a copy, and remove what is left of it when the pod is deleted or its client has gone."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    _NOTE.touch()
    try:
        while (left := _NOTE.stat().st_mtime + idle - time.time()) > 0:
            time.sleep(left)
    finally:
        if draft := _NOTE.read_text():
            shutil.rmtree(draft, ignore_errors=True)


def step(folder: Path, request: bytes) -> bytes:
    """One step of a copy. The request is a line of JSON, and then a piece's bytes."""
    _NOTE.touch()
    line, _, data = request.partition(b"\n")
    answer: object = None
    match json.loads(line):
        case ["list", name]:
            answer = trees.entries(trees.walk(folder / name))
        case ["read", name, piece, start]:
            segments = [trees.Segment(*each) for each in piece]
            return trees.read({each.name: folder / name / each.name for each in segments}, segments)[start:]
        case ["begin", target, name, is_folder, token]:
            answer = paths = list(map(str, trees.begin(folder / target, name, is_folder, token)))
            _NOTE.write_text(paths[0])
        case ["write", draft, piece]:
            trees.write(Path(draft), (trees.Segment(*each) for each in piece), data)
        case ["finish", draft, target]:
            trees.finish(Path(draft), Path(target))
        case _:
            raise ValueError("this step of a copy is unknown; upgrade Ebb on the cluster")
    return json.dumps(answer).encode()


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def main(folder: Path, arguments: list[str]) -> None:
    match arguments:
        case ["wait"]:
            signal.signal(signal.SIGTERM, lambda *_: None)  # a container's first process has no default
            signal.pause()
        case ["write", name, offset, length, *sha256]:
            write(folder / name, int(offset), int(length), *sha256)
        case ["read", name, offset, length]:
            read(folder / name, int(offset), int(length))
        case ["find", size, sha256]:
            find(folder, int(size), sha256)
        case ["attend", idle]:
            attend(float(idle))
        case ["step", length]:
            os.umask(0)  # jobs may run as another user, and libraries write beside what they read
            if len(request := sys.stdin.buffer.read(int(length))) != int(length):
                raise ValueError("a piece was cut off")
            sys.stdout.buffer.write(step(folder, request))
        case _:
            raise ValueError("name one of wait, write, read, find, attend and step")


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]), sys.argv[2:])
    except (OSError, ValueError) as error:
        sys.exit(str(error))
