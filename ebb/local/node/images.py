"""The built-in images: the pods' sandbox, and `dev.local/host`.

The host image is little more than a marker file. A hook, run for each new container, binds this machine's
programs into those that have the marker, so ordinary images on the same node stay as they are.
"""

import os
import shlex
import sys
from pathlib import Path

from ebb.local import addresses, preflight
from ebb.local.node import exposure, kernel, mounts
from ebb.local.node.registry import Layer, Registry

MARKER = ".ebb-host-image"
DEFAULT_USER = 65532
USERS = {"root": 0, "mpiuser": 1000, "nonroot": DEFAULT_USER}
COPIED = ("/etc/ld.so.cache", "/etc/os-release", "/etc/protocols", "/etc/services", "/etc/ssl/openssl.cnf")
CERTIFICATES = Path("/etc/ssl/certs")  # copied, since a bind would hide what a pod mounts there


def add_images(registry: Registry) -> None:
    pause = Layer()
    pause.file("/sleep", _busybox().read_bytes(), 0o755)
    registry.add(addresses.PAUSE_IMAGE, pause, {"Entrypoint": ["/sleep", "2147483647"], "User": "65535"})
    path = f"{Path(sys.executable).parent}:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
    # HOME and USER let libraries work under an id that has no account.
    environment = [f"PATH={path}", "HOME=/tmp", "USER=nonroot", "LANG=C.UTF-8"]
    config = {"Cmd": ["python"], "Env": environment, "User": f"{DEFAULT_USER}:{DEFAULT_USER}"}
    registry.add(addresses.HOST_IMAGE, _host_layer(), {**config, "WorkingDir": "/tmp"})


def write_hook(state: Path) -> Path:
    """Stage a read-only tree of what the image shows, and write the script that binds it."""
    tree, plan = mounts.RUN / "host", exposure.plan(state)
    kernel.mount("tmpfs", tree, "mode=755")
    lines = ["#!/bin/sh -e", f"[ -e {MARKER} ] || exit 0"]  # it starts in the container's root
    for path, shown in plan.items():
        staged = Path(f"{tree}{path}")
        if shown:
            kernel.bind(path, staged)
        else:
            kernel.mount("tmpfs", staged, "mode=755")
        if plan.keys().isdisjoint(path.parents):
            lines.append(make_mount_point(path))
            lines.append(shlex.join([str(_busybox()), "mount", "-o", "rbind", str(staged), f".{path}"]))
    kernel.make_read_only(tree, recursive=True)
    return mounts.write("bind-host", "\n".join(lines) + "\n", 0o755)


def make_mount_point(path: Path) -> str:
    """A line of shell, to run in the container's root."""
    target = shlex.quote(f".{path}")
    make = shlex.join([str(_busybox()), "mkdir", "-p", f".{path if path.is_dir() else path.parent}"])
    return f"[ -e {target} ] || {make}; [ -e {target} ] || : > {target}"


def _host_layer() -> Layer:
    layer = Layer()
    layer.file(MARKER, b"")
    layer.directory("/tmp", 0o1777)
    layer.directory("/var/tmp", 0o1777)
    layer.directory("/run/sshd")
    layer.link("/var/run", "../run")
    for path in exposure.BESIDE_USR:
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
