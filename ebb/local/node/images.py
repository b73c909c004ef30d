"""The built-in images: the pods' sandbox, and `dev.local/host`.

The host image is little more than a marker file. A hook, run for each new container, binds this machine's
programs into those that have the marker, so ordinary images on the same node stay as they are.
"""

import os
import shlex
import stat
import sys
from pathlib import Path

from ebb import paths
from ebb.local import addresses, preflight, programs
from ebb.local.node import kernel, mounts
from ebb.local.node.registry import Layer, Registry

MARKER = ".ebb-host-image"
DEFAULT_USER = 65532
USERS = {"root": 0, "mpiuser": 1000, "nonroot": DEFAULT_USER}
# Links into /usr on most systems.
BESIDE_USR = [Path(name) for name in ("/bin", "/sbin", "/lib", "/lib64")]
SYSTEM = ("/usr", "/etc/alternatives", "/etc/pki/ca-trust", "/etc/openmpi")
COPIED = ("/etc/ld.so.cache", "/etc/os-release", "/etc/protocols", "/etc/services", "/etc/ssl/openssl.cnf")
CERTIFICATES = Path("/etc/ssl/certs")  # copied, since a bind would hide what a pod mounts there


def host_directories() -> list[Path]:
    """This machine's programs, Ebb's Python environment and the programs from conda-forge."""
    python = [sys.prefix, sys.base_prefix, *filter(None, sys.path), str(paths.PACKAGE)]
    named = [*SYSTEM, *python, str(programs.cache_directory() / "programs")]
    found = {Path(os.path.abspath(path)) for path in named} | {Path(path).resolve() for path in named}
    found |= {path for path in BESIDE_USR if not path.is_symlink()}
    found = {path for path in found if path.is_dir() and path != Path("/")}
    return sorted(path for path in found if found.isdisjoint(path.parents))


def add_images(registry: Registry) -> None:
    pause = Layer()
    pause.file("/sleep", _busybox().read_bytes(), 0o755)
    registry.add(addresses.PAUSE_IMAGE, pause, {"Entrypoint": ["/sleep", "2147483647"], "User": "65535"})
    path = f"{Path(sys.executable).parent}:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
    # HOME and USER let libraries work under an id that has no account.
    environment = [f"PATH={path}", "HOME=/tmp", "USER=nonroot", "LANG=C.UTF-8"]
    config = {"Cmd": ["python"], "Env": environment, "User": f"{DEFAULT_USER}:{DEFAULT_USER}"}
    registry.add(addresses.HOST_IMAGE, _host_layer(), {**config, "WorkingDir": "/tmp"})


def write_hook() -> Path:
    """Stage read-only copies of the host's directories, and write the script that binds them."""
    lines = ["#!/bin/sh -e", f"[ -e {MARKER} ] || exit 0"]  # it starts in the container's root
    busybox = shlex.quote(str(_busybox()))
    for number, directory in enumerate(_open_to_all(host_directories())):
        staged = mounts.RUN / "host" / str(number)
        kernel.bind(directory, staged)
        kernel.make_read_only(staged, recursive=True)
        target = shlex.quote(f".{directory}")
        lines.append(f"[ -d {target} ] || {busybox} mkdir -p {target}")
        lines.append(f"{busybox} mount -o rbind {staged} {target}")
    return mounts.write("bind-host", "\n".join(lines) + "\n", 0o755)


def _open_to_all(directories: list[Path]) -> list[Path]:
    """A directory that only its owner may enter, as `mktemp -d` makes, gives way to those inside it."""
    found = []
    for directory in directories:
        if directory.stat().st_mode & stat.S_IXOTH:
            found.append(directory)
        else:
            found += sorted(entry for entry in directory.iterdir() if entry.is_dir())
    return found


def _host_layer() -> Layer:
    layer = Layer()
    layer.file(MARKER, b"")
    layer.directory("/tmp", 0o1777)
    layer.directory("/var/tmp", 0o1777)
    layer.directory("/run/sshd")
    layer.link("/var/run", "../run")
    for path in BESIDE_USR:
        if path.is_symlink():
            layer.link(str(path), os.readlink(path))
    for name in (*COPIED, *map(str, sorted(CERTIFICATES.glob("*")))):
        if os.path.isfile(name) and os.access(name, os.R_OK):
            layer.file(name, Path(name).read_bytes())
    accounts = ["sshd:*:100:65534::/run/sshd:/bin/false", "nobody:*:65534:65534::/tmp:/bin/sh"]
    groups = ["tty:*:5:", "nogroup:*:65534:"]
    for user, number in USERS.items():
        home = f"/home/{user}" if number else "/root"
        layer.directory(home, owner=number)
        accounts.append(f"{user}:*:{number}:{number}::{home}:/bin/sh")
        groups.append(f"{user}:*:{number}:")
    layer.file("/etc/passwd", _lines(accounts))
    layer.file("/etc/group", _lines(groups))
    layer.file("/etc/nsswitch.conf", _lines(["passwd: files", "group: files", "hosts: files dns"]))
    layer.file("/etc/ssh/sshd_config", _lines(["PasswordAuthentication no"]))
    return layer


def _lines(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _busybox() -> Path:
    found = preflight.find("busybox")
    assert found, "the preflight check looked for it"
    return Path(found)
