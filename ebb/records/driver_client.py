"""The line to a driver: its client modes, run through `pods/exec`."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence

from ebb.core import objects
from ebb.core.errors import Refused, Unreachable
from ebb.core.objects import Obj
from ebb.driver import layout
from ebb.records import answers
from ebb.records.answers import Answer, File

Ask = Callable[[Obj, str, Sequence[str], int], bytes]  # pod, container, command, limit

MAIN = "main"  # the container that the driver runs in
PIECE = 8 * 2**20
_EMPTY_ANSWERS = 3  # in a row, before a file counts as ended
_ANSWER_LIMIT = 8 * 2**20
_UPSTREAM_ANSWER_LIMIT = 48 * 2**20  # it has no other way to hand over a result file


def is_upstream(pod: Obj) -> bool:
    return all(volume["name"] != layout.VOLUME for volume in objects.dig(pod, "spec", "volumes", default=[]))


def command(pod: Obj, *arguments: str) -> tuple[str, ...]:
    if is_upstream(pod):
        return (layout.DRIVER, *arguments)
    # Without site packages the interpreter starts in a fraction of the time.
    return ("python", "-IS", layout.DRIVER, "--pod-uid", objects.uid(pod), *arguments)


def read_whole(read: Callable[[int, int], bytes], offset: int, length: int) -> bytes:
    """An exec can lose the end of its output and still report success, so the rest is asked for."""
    data, empty = b"", 0
    while len(data) < length:
        more = read(offset + len(data), length - len(data))
        data, empty = data + more, 0 if more else empty + 1
        if empty == _EMPTY_ANSWERS:
            raise Refused(0, "a file is shorter than it was listed")
    return data


def verified(pieces: Iterable[bytes], sha256: str, mismatch: Exception) -> Iterator[bytes]:
    """Raises after the last piece."""
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
        yield piece
    if digest.hexdigest() != sha256:
        raise mismatch


class Line:
    def __init__(self, pod: Obj, ask: Ask) -> None:
        self.pod = pod
        self.upstream = is_upstream(pod)
        self._ask = ask

    def command(self, *arguments: str) -> tuple[str, ...]:
        return command(self.pod, *arguments)

    def status(self) -> Answer:
        limit = _UPSTREAM_ANSWER_LIMIT if self.upstream else _ANSWER_LIMIT
        data = self._ask(self.pod, MAIN, self.command("--get-status"), limit)
        try:
            return answers.parse(data)
        except ValueError as error:
            raise Unreachable(f"the driver's answer cannot be read: {error}") from None

    def bundle(self, length: int) -> bytes:
        return b"".join(self._pieces(layout.BUNDLE, length))

    def file(self, number: int, file: File) -> Iterator[bytes]:
        changed = Refused(0, f"{file.name} was changed in the pod after the program wrote it")
        return verified(self._pieces(str(number), file.size), file.sha256, changed)

    def piece(self, what: str, offset: int, length: int) -> bytes:
        def read(start: int, size: int) -> bytes:
            command = self.command("--read", what, "--offset", str(start), "--length", str(size))
            return self._ask(self.pod, MAIN, command, size)

        return read_whole(read, offset, length)

    def _pieces(self, what: str, size: int) -> Iterator[bytes]:
        return (self.piece(what, offset, min(PIECE, size - offset)) for offset in range(0, size, PIECE))
