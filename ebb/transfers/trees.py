"""A file or a folder as a stream of pieces. Both ends of a copy to or from a claim run this.

Pieces go into a hidden draft beside the target, and take their names only when all have arrived.
"""

import os
import shutil
import stat
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

FOLDER, FILE, PROGRAM = "folder", "file", "program"
DRAFT = ".ebb-partial-"
_NEVER = (f"{DRAFT}*", "lost+found/")
_SEGMENTS = 256  # in a piece, since each is synced to the disk

Tree = Mapping[str, Path | bytes]  # by the path below its root, whose own is ""


class Entry(NamedTuple):
    name: str
    kind: str
    size: int
    changed: int


class Segment(NamedTuple):
    name: str
    kind: str
    offset: int
    length: int


def walk(root: Path, skipped: Sequence[str] = (), above: tuple[Path, ...] = ()) -> dict[str, Path]:
    """Links are followed. A pattern in `skipped` that ends with a slash is for folders only."""
    found = {"": root}
    if root.is_dir():
        if (real := root.resolve()) in above:
            raise ValueError(f"{root} is a link to a folder that holds it")
        for path in root.iterdir():
            names = (path.name, path.name + "/" * path.is_dir())
            if not any(fnmatchcase(name, pattern) for name in names for pattern in (*_NEVER, *skipped)):
                below = walk(path, skipped, (*above, real))
                found |= {f"{path.name}/{name}".rstrip("/"): each for name, each in below.items()}
    return found


def entries(tree: Tree) -> list[Entry]:
    return [_entry(name, tree[name]) for name in sorted(tree)]


def _entry(name: str, source: Path | bytes) -> Entry:
    if isinstance(source, bytes):
        return Entry(name, FILE, len(source), 0)
    if source.is_dir():
        return Entry(name, FOLDER, 0, 0)
    if source.is_symlink() and not source.exists():
        raise ValueError(f"{source} is a link that leads nowhere")
    status = source.stat()
    if not stat.S_ISREG(status.st_mode):
        raise ValueError(f"{source} is neither a file nor a folder")
    return Entry(name, PROGRAM if status.st_mode & stat.S_IXUSR else FILE, status.st_size, status.st_ctime_ns)


def pieces(listed: Iterable[Entry], size: int) -> Iterator[list[Segment]]:
    """Small files share a piece, and a large one takes several."""
    piece: list[Segment] = []
    room = size
    for entry in listed:
        offset = 0
        while True:
            length = min(room, entry.size - offset)
            piece.append(Segment(entry.name, entry.kind, offset, length))
            offset, room = offset + length, room - length
            if not room or len(piece) == _SEGMENTS:
                yield piece
                piece, room = [], size
            if offset == entry.size:
                break
    if piece:
        yield piece


def read(tree: Tree, piece: Iterable[Segment]) -> bytes:
    return b"".join(_read(tree[segment.name], segment) for segment in piece if segment.length)


def _read(source: Path | bytes, segment: Segment) -> bytes:
    if isinstance(source, bytes):
        return source[segment.offset :][: segment.length]
    with source.open("rb") as file:
        file.seek(segment.offset)
        if len(data := file.read(segment.length)) != segment.length:
            raise ValueError(f"{source} changed while it was read")
    return data


def begin(target: Path, name: str, is_folder: bool, token: str) -> tuple[Path, Path]:
    """The draft, and where it will go: as with `cp`, to `name` in a target that is a folder."""
    target = Path(os.path.realpath(target / name if target.is_dir() else target))
    _check(target, is_folder)
    draft = next(path for path in (target, *target.parents) if path.is_dir()) / f"{DRAFT}{token}"
    draft.mkdir(exist_ok=True)
    return draft, target


def write(draft: Path, piece: Iterable[Segment], data: bytes) -> None:
    """A piece may come twice."""
    if not draft.is_dir():
        raise ValueError("what had been copied so far is gone")
    rest = memoryview(data)
    for name, kind, offset, length in piece:
        path = draft / "root" / name
        if ".." in Path(name).parts or Path(name).is_absolute():
            raise ValueError(f"{name} leads out of the folder")
        if kind == FOLDER:
            path.mkdir(parents=True, exist_ok=True)
        else:
            store(path, offset, rest[:length], 0o777 if kind == PROGRAM else 0o666)
        rest = rest[length:]


def store(path: Path, offset: int, data: bytes | memoryview, mode: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(os.open(path, os.O_WRONLY | os.O_CREAT, mode), "wb") as file:
        file.seek(offset)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def finish(draft: Path, target: Path) -> None:
    moves = list(_moves(draft / "root", target))  # so that what is in the way stops all of them
    target.parent.mkdir(parents=True, exist_ok=True)
    for source, place in moves:
        source.replace(place)
    shutil.rmtree(draft)


def _moves(source: Path, target: Path) -> Iterator[tuple[Path, Path]]:
    _check(target, source.is_dir())
    if target.is_dir():
        for path in source.iterdir():
            yield from _moves(path, target / path.name)
    else:
        yield source, target


def _check(target: Path, is_folder: bool) -> None:
    if target.exists() and not (target.is_dir() if is_folder else target.is_file()):
        raise ValueError(f"{target.name} is in the way: it is no {'folder' if is_folder else 'plain file'}")
