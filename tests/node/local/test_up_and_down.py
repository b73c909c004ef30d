"""Clusters of the tests' own."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from ebb.core import apis
from ebb.local import preflight
from ebb.local.home import Home
from ebb.local.node.mounts import KUBELET_WANTS
from ebb.local.processes import Daemon, free_port
from ebb.local.supervisor import TUN
from tests.support.cluster import Ebb, Kubectl, host_pod, pod_output, require_local_cluster, run
from tests.support.servers import http_status, running
from tests.support.wait import eventually

pytestmark = pytest.mark.own_cluster

# Unless told not to, slirp4netns shows the host's loopback at its router's address.
WAYS_TO_THE_HOST = """
import sys, urllib.request
for host in ("host.ebb.internal", "10.0.2.2", "10.244.0.1"):
    try:
        urllib.request.urlopen(f"http://{host}:{sys.argv[1]}", timeout=3)
        print(host)
    except OSError:
        pass
"""
CLAIM = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}


@pytest.fixture
def home(tmp_path):
    require_local_cluster(offline=False)
    home = Home(tmp_path / "a home, with 'odd' signs")
    yield home
    ebb_in(home)("down", "--yes")


@pytest.fixture
def loopback_port(tmp_path):
    port = free_port()
    (tmp_path / "site").mkdir()
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)]
    server = Daemon("http", command, tmp_path, tmp_path / "site")
    with running(server, lambda: http_status(f"http://127.0.0.1:{port}")):
        yield port


def ebb_in(home):
    ebb = Ebb(home.root.parent / "users-kubeconfig")
    ebb.env["EBB_HOME"] = str(home.root)
    return ebb


def host_state():
    settings = [Path("/proc/sys", name) for name in (*KUBELET_WANTS, "net/ipv4/ip_forward")]
    files = [*settings, Path("/proc/self/mounts"), Path("/proc/net/route"), Path("/etc/hosts")]
    return {str(path): path.read_text() for path in files if path.exists()}, sorted(psutil.net_if_addrs())


def processes_of(home):
    supervisor = psutil.Process(home.supervisor())
    return [supervisor, *supervisor.children(recursive=True)]


def all_ended(processes):
    def alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    assert not list(filter(alive, processes))
    return True


def refusal_to_go(ebb):
    done = ebb("down", check=False)
    assert done.returncode == 1 and "--yes" in done.stderr
    return done.stdout


def test_a_cluster_comes_survives_a_crash_and_a_stop_and_goes_without_trace(home, loopback_port):
    ebb, before = ebb_in(home), host_state()
    assert "ready" in ebb("up", "--bare").stdout
    assert host_state() == before
    assert not Path(ebb.env["KUBECONFIG"]).exists()

    supervisor = home.supervisor()
    assert "ebb stop" in ebb("up", "--offline", check=False).stderr, "it must not pass for offline"
    assert home.supervisor() == supervisor
    shell = run(["sh", "-ec", ebb("env").stdout + "kubectl get nodes -o name"])
    assert shell.stdout == "node/ebb\n"

    kubectl = Kubectl(home.kubeconfig)
    scratch = {"volumeMounts": [{"name": "scratch", "mountPath": "/scratch"}]}
    work = "echo model > /scratch/only-copy; echo saved; sleep 600; true"
    kubectl.apply(
        host_pod("closed", "python", "-c", WAYS_TO_THE_HOST, str(loopback_port)),
        host_pod("routes", "cat", "/proc/net/route", hostNetwork=True),
        host_pod("work", "sh", "-c", work, container=scratch, volumes=[{"name": "scratch", "emptyDir": {}}]),
        apis.CLAIM.new("models", spec=CLAIM),
    )
    assert pod_output(kubectl, "default", "closed") == ""
    assert ("tap0" in pod_output(kubectl, "default", "routes")) == os.access(TUN, os.R_OK | os.W_OK)
    assert str(loopback_port) in ebb("up", "--host-port", loopback_port).stdout
    kubectl.apply(host_pod("open", "python", "-c", WAYS_TO_THE_HOST, str(loopback_port)))
    assert pod_output(kubectl, "default", "open") == "host.ebb.internal\n"
    eventually(lambda: kubectl("logs", "work", check=False).stdout == "saved\n")
    assert "default/models" in refusal_to_go(ebb)

    processes = processes_of(home)
    assert {"kubelet", "sleep"} <= {process.name() for process in processes if process.is_running()}
    os.kill(supervisor, signal.SIGKILL)
    eventually(lambda: all_ended(processes))
    assert "No cluster is running" in ebb("env", check=False).stderr

    assert "default/models" in refusal_to_go(ebb)

    assert "default_work" in ebb("up", "--bare", "--offline", "--max-pods", 7).stdout
    assert kubectl.get("pod", "work") is None, "work that was under way must not silently run again"
    assert [file.read_text() for file in home.interrupted.glob("*/volumes/scratch/*")] == ["model\n"]

    processes = processes_of(home)
    ebb("stop")
    assert all_ended(processes)
    assert str(loopback_port) in ebb("up", "--bare").stdout
    kubectl = Kubectl(home.kubeconfig)  # the API server has another port
    assert kubectl.get("pvc", "models")["status"]["phase"] == "Bound"
    assert kubectl.get("node", "ebb")["status"]["allocatable"]["pods"] == "7"
    eventually(lambda: kubectl("logs", "open", check=False).stdout == "host.ebb.internal\n")
    kubectl.apply(host_pod("shut-in", "cat", "/proc/net/route", hostNetwork=True))
    assert "tap0" not in pod_output(kubectl, "default", "shut-in")

    processes, groups = processes_of(home), home.cgroups.read_text().splitlines()
    ebb("down", "--yes")
    assert all_ended(processes)
    assert not home.root.exists()
    assert not list(filter(os.path.exists, groups))
    assert host_state() == before


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_start_leaves_no_process(home, number):
    command = [sys.executable, "-m", "ebb", "up", "--offline", "--bare"]
    with subprocess.Popen(
        command,
        env={**os.environ, **ebb_in(home).env},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # background jobs ignore it
    ) as up:
        eventually((home.logs / "containerd.log").exists, interval=0.05)
        processes = processes_of(home)
        up.send_signal(number)
    assert up.returncode != 0
    eventually(lambda: all_ended(processes))


def test_a_program_that_fails_at_the_start_is_named_with_its_last_words(home, tmp_path):
    broken = tmp_path / "bin" / "containerd"
    broken.parent.mkdir()
    broken.write_text("#!/bin/sh\necho out of order; exit 1\n")
    broken.chmod(0o755)
    path = f"{broken.parent}:{preflight.search_path()}"
    done = ebb_in(home)("up", "--offline", "--bare", env={"PATH": path}, check=False)
    assert done.returncode == 1
    assert "containerd ended" in done.stderr and "out of order" in done.stderr
    assert home.supervisor() is None
