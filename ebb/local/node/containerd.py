"""containerd's configuration."""

import json
import subprocess
from pathlib import Path

from ebb.images import programs
from ebb.local import addresses
from ebb.local.node import capacity, images, mounts, network
from ebb.local.node.registry import Registry

SOCKET = "unix:///run/containerd/containerd.sock"
CAPABILITIES = """AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE NET_RAW SETFCAP
SETGID SETPCAP SETUID SYS_CHROOT"""
SAFE = ["nosuid", "noexec", "nodev"]
KERNEL_MOUNTS = [
    ("/proc", "proc", SAFE),
    ("/dev", "tmpfs", ["nosuid", "strictatime", "mode=755", "size=65536k"]),
    ("/dev/pts", "devpts", ["nosuid", "noexec", "newinstance", "ptmxmode=0666", "mode=0620", "gid=5"]),
    ("/dev/shm", "tmpfs", [*SAFE, "mode=1777", "size=65536k"]),
    ("/dev/mqueue", "mqueue", SAFE),
    ("/sys", "sysfs", [*SAFE, "ro"]),
]


def write_config(state: Path, *, limits: bool) -> Path:
    node_programs = programs.install(*programs.NODE)
    snapshotter = "overlayfs" if mounts.overlays_work(Path("/var/lib/containerd")) else "native"
    config = f"""
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]

[debug]
level = "warn"

[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "{addresses.PAUSE_IMAGE}:latest"
stream_server_address = "{addresses.NODE_LOOPBACK}"
restrict_oom_score_adj = true
disable_apparmor = true
disable_hugetlb_controller = true
disable_cgroup = {json.dumps(not limits)}
enable_unprivileged_ports = true
registry.config_path = "{_write_registries()}"
cni.bin_dir = {json.dumps(str(node_programs / "lib/cni"), ensure_ascii=False)}
cni.conf_dir = "{network.write_cni_config()}"

[plugins."io.containerd.grpc.v1.cri".containerd]
snapshotter = "{snapshotter}"

[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
runtime_type = "io.containerd.runc.v2"
base_runtime_spec = "{_write_base_spec(state)}"

[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc.options]
BinaryName = {json.dumps(str(node_programs / "bin/runc"), ensure_ascii=False)}
# An ordinary user may hold only 200 keys, and a keyring for each container would use them up.
NoNewKeyring = true
"""
    return mounts.write("containerd.toml", config)


def forget_host_image() -> bool:
    """It describes this machine as it was at the last start. False while containerd does not answer."""
    command = ["ctr", "--namespace=k8s.io", "images", "remove", f"{addresses.HOST_IMAGE}:latest"]
    return subprocess.run(command).returncode == 0


def _write_registries() -> Path:
    registry = Registry()
    images.add_images(registry)
    url = registry.serve()
    hosts = mounts.write("registries/dev.local/hosts.toml", f'server = "{url}"\n[host."{url}"]\n')
    return hosts.parent.parent


def _write_base_spec(state: Path) -> Path:
    """containerd's usual container, plus hooks, less the resource limits that only real root may raise."""
    capabilities = [f"CAP_{name}" for name in CAPABILITIES.split()]
    spec = {
        "ociVersion": "1.0.2",
        "root": {"path": "rootfs"},
        "process": {
            "cwd": "/",
            "user": {"uid": 0, "gid": 0},
            "capabilities": dict.fromkeys(("bounding", "effective", "permitted"), capabilities),
        },
        "mounts": [
            {"destination": destination, "type": kind, "source": kind, "options": options}
            for destination, kind, options in KERNEL_MOUNTS
        ],
        "linux": {
            "namespaces": [{"type": kind} for kind in ("pid", "ipc", "uts", "mount", "network")],
            "resources": {"devices": [{"allow": False, "access": "rwm"}]},
        },
        "hooks": {
            "createRuntime": [{"path": str(capacity.write_hook())}],
            "createContainer": [{"path": str(images.write_hook(state))}],
        },
    }
    return mounts.write("base-spec.json", json.dumps(spec))
