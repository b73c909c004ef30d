"""Can this machine run the local cluster? If not, say why and name the remedy.

As a program, it installs the missing system packages where it has the right to.
"""

import getpass
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from ebb.core.errors import EbbError

ELSEWHERE = "Or use any other cluster, such as kind or Docker Desktop, with `ebb dev --context NAME`."
OLDEST_KERNEL = (5, 12)
APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
# A program, and the package that has it under apt and under dnf.
PACKAGES = {
    "containerd": ("containerd", "containerd"),
    "ctr": ("containerd", "containerd"),
    "iptables": ("iptables", "iptables-nft"),
    "ip": ("iproute2", "iproute"),
    "unshare": ("util-linux", "util-linux"),
    "busybox": ("busybox-static", "busybox"),
    "slirp4netns": ("slirp4netns", "slirp4netns"),
    "newuidmap": ("uidmap", "shadow-utils"),
    "git": ("git", "git"),
    "git-lfs": ("git-lfs", "git-lfs"),
    "ssh": ("openssh-client", "openssh-clients"),
    "ssh-keygen": ("openssh-client", "openssh"),
    "sshd": ("openssh-server", "openssh-server"),
    "ompi_info": ("openmpi-bin", "openmpi"),
    "docker-registry": ("docker-registry", "docker-distribution"),
    "chromium": ("chromium", "chromium"),
}


class Unsupported(EbbError):
    """This machine, as it stands, cannot run the local cluster."""


def search_path() -> str:
    """An ordinary user's PATH often lacks the directories of iptables and ip."""
    return os.pathsep.join([os.environ.get("PATH", os.defpath), "/usr/local/sbin", "/usr/sbin", "/sbin"])


def find(program: str) -> str | None:
    found = shutil.which(program, path=search_path())
    if found and program == "busybox" and b"/ld-" in Path(found).read_bytes()[:4096]:
        return None  # it names a dynamic loader, so it cannot run in an otherwise empty image
    return found


def as_namespace_root() -> list[str]:
    """The start of a command that is root, over the user's subordinate ids, whoever calls it."""
    return ["unshare"] if os.geteuid() == 0 else ["unshare", "--user", "--map-auto", "--map-root-user"]


def in_new_namespaces() -> list[str]:
    kinds = ["--net", "--mount", "--pid", "--uts", "--ipc"]
    return [*as_namespace_root(), *kinds, "--propagation=private", "--mount-proc", "--fork", "--kill-child"]


def needed(*, offline: bool) -> list[str]:
    programs = ["containerd", "ctr", "iptables", "ip", "unshare", "busybox"]
    if not offline:
        programs.append("slirp4netns")
    if os.geteuid() != 0:
        programs.append("newuidmap")
    return programs


def check(*, offline: bool) -> None:
    _check_system()
    if missing := [program for program in needed(offline=offline) if not find(program)]:
        raise Unsupported(f"The local cluster needs {', '.join(missing)}. Run:\n  {install_line(missing)}")
    command = [*in_new_namespaces(), "true"]
    trial = subprocess.run(command, capture_output=True, text=True, timeout=30)
    if trial.returncode != 0:
        complaint = trial.stderr.strip()
        raise Unsupported(
            f"This machine denies the namespaces that the local cluster runs in ({complaint}).\n"
            f"{_remedy(complaint)}\n{ELSEWHERE}"
        )


def _check_system() -> None:
    if platform.system() != "Linux":
        raise Unsupported(
            f"The local cluster needs Linux, and this is {platform.system()}. Use a Linux VM.\n{ELSEWHERE}"
        )
    release = platform.release()
    if tuple(int(number) for number in re.findall(r"\d+", release)[:2]) < OLDEST_KERNEL:
        oldest = ".".join(map(str, OLDEST_KERNEL))
        raise Unsupported(f"The local cluster needs Linux {oldest} or newer, not {release}.\n{ELSEWHERE}")


def _remedy(complaint: str) -> str:
    if "--map-auto" in complaint:
        return "Without root it needs util-linux 2.38 or newer. Upgrade that, or run as root."
    if "subuid" in complaint or "subgid" in complaint:
        ids = "200000-265535"
        command = f"sudo usermod --add-subuids {ids} --add-subgids {ids} {getpass.getuser()}"
        return f"Your user needs a range of subordinate ids that nobody else has, such as:\n  {command}"
    if os.geteuid() == 0:
        return "In a container, start it with --privileged."
    if APPARMOR_SWITCH.exists() and APPARMOR_SWITCH.read_text().strip() == "1":
        return f"Run as root, or allow them with:\n  sudo sysctl kernel.{APPARMOR_SWITCH.name}=0"
    return "Run as root, or allow user namespaces (sysctl user.max_user_namespaces)."


def install_line(programs: Sequence[str]) -> str:
    """The one shell line that installs these programs."""
    sudo = "" if os.geteuid() == 0 else "sudo "
    for_apt, for_dnf = (shlex.join(names) for names in zip(*map(PACKAGES.__getitem__, programs), strict=True))
    if find("apt-get"):
        return f"{sudo}apt-get update && {sudo}apt-get install -y --no-install-recommends {for_apt}"
    if find("dnf"):
        return f"{sudo}dnf install -y {for_dnf}"
    return f"# with your package manager, install: {for_apt}"


def install_missing(programs: Sequence[str]) -> None:
    missing = [program for program in programs if not find(program)]
    if not missing:
        return
    line = install_line(missing)
    if os.geteuid() == 0 or (find("sudo") and _succeeds(["sudo", "-n", "true"])):
        print(f"Installing system packages: {line}", flush=True)
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive", "PATH": search_path()}
        subprocess.run(line, shell=True, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    if missing := [program for program in missing if not find(program)]:
        raise Unsupported(f"Missing: {', '.join(missing)}. Run:\n  {install_line(missing)}")


def _succeeds(command: list[str]) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def main(further_programs: Sequence[str]) -> None:
    try:
        _check_system()
        install_missing([*needed(offline=False), *further_programs])
        check(offline=True)
    except Unsupported as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(sys.argv[1:])
