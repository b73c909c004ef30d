"""A directory as a stream of gzip-compressed tar, with no copy of it on disk or in memory."""

import logging
import os
import stat
import tarfile
import zlib
from collections.abc import Iterator

from ebb.errors import EbbError
from ebb.steps.context import NO_LINK

_log = logging.getLogger("ebb")
_READ_SIZE = 2**20
_GZIP = 16 + zlib.MAX_WBITS
_LEVEL = 1  # weights hardly compress, and this step may have little CPU


def pack(directory: int) -> Iterator[bytes]:
    """Takes a descriptor. Members lie under `./`. A link is stored as a link and never followed."""
    compressor = zlib.compressobj(_LEVEL, wbits=_GZIP)
    for block in _entry(".", directory, "."):
        if compressed := compressor.compress(block):
            yield compressed
    yield compressor.compress(bytes(2 * tarfile.BLOCKSIZE)) + compressor.flush()


def _entry(name: str, parent: int, member: str) -> Iterator[bytes]:
    facts = os.stat(name, dir_fd=parent, follow_symlinks=False)
    info = tarfile.TarInfo(member)
    info.mode, info.mtime = facts.st_mode & 0o777, int(facts.st_mtime)
    if stat.S_ISLNK(facts.st_mode):
        info.type, info.linkname = tarfile.SYMTYPE, os.readlink(name, dir_fd=parent)
        _log.warning("%s is stored as a link to %s, not as its content.", member, info.linkname)
        yield info.tobuf()
        return
    if not (stat.S_ISDIR(facts.st_mode) or stat.S_ISREG(facts.st_mode)):
        _log.warning("%s is left out: it is no file, directory or link.", member)
        return
    # Opened through its parent, so that nothing can be swapped for a link meanwhile.
    handle = os.open(name, NO_LINK, dir_fd=parent)
    try:
        if stat.S_ISDIR(facts.st_mode):
            info.type = tarfile.DIRTYPE
            yield info.tobuf()
            for child in sorted(os.listdir(handle)):
                yield from _entry(child, handle, f"{member}/{child}")
        else:
            info.size = facts.st_size
            yield info.tobuf()
            yield from _content(handle, info)
    finally:
        os.close(handle)


def _content(handle: int, info: tarfile.TarInfo) -> Iterator[bytes]:
    left = info.size
    while left:
        block = os.read(handle, min(left, _READ_SIZE))
        if not block:
            raise EbbError(f"{info.name} shrank while it was being stored")
        left -= len(block)
        yield block
    yield bytes(-info.size % tarfile.BLOCKSIZE)
