"""The few system calls that the standard library lacks."""

import ctypes
import os
import struct
from pathlib import Path

MS_BIND = 0x1000
MS_REC = 0x4000
MS_SHARED = 0x100000
MNT_DETACH = 2
CLONE_NEWCGROUP = 0x2000000
SYS_MOUNT_SETATTR = 442
AT_FDCWD = -100
AT_RECURSIVE = 0x8000
MOUNT_ATTR_RDONLY = 1

_LIBC = ctypes.CDLL(None, use_errno=True)


def mount(kind: str, target: Path, options: str = "") -> None:
    target.mkdir(parents=True, exist_ok=True)
    _check(_LIBC.mount(kind.encode(), bytes(target), kind.encode(), 0, options.encode()), target)


def bind(source: Path, target: Path) -> None:
    if source.is_dir():
        target.mkdir(parents=True, exist_ok=True)
    elif not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        target.touch()
    _check(_LIBC.mount(bytes(source), bytes(target), None, MS_BIND | MS_REC, None), target)


def make_read_only(mount_point: Path, *, recursive: bool) -> None:
    """Affects this mount alone, never the file system behind it."""
    attributes = struct.pack("4Q", MOUNT_ATTR_RDONLY, 0, 0, 0)
    flags = AT_RECURSIVE if recursive else 0
    size = ctypes.c_size_t(len(attributes))
    result = _LIBC.syscall(SYS_MOUNT_SETATTR, AT_FDCWD, bytes(mount_point), flags, attributes, size)
    _check(result, mount_point)


def make_shared(mount_point: Path) -> None:
    _check(_LIBC.mount(None, bytes(mount_point), None, MS_SHARED | MS_REC, None), mount_point)


def detach(mount_point: Path) -> None:
    _check(_LIBC.umount2(bytes(mount_point), MNT_DETACH), mount_point)


def enter_cgroup_namespace() -> None:
    _check(_LIBC.unshare(CLONE_NEWCGROUP), "a cgroup namespace")


def _check(result: int, subject: object) -> None:
    if result != 0:
        number = ctypes.get_errno()
        raise OSError(number, os.strerror(number), str(subject))
