"""The background process behind `ebb up`. It stays on the host's network and keeps the node and the relay.

Until the cluster is ready it reports each step on standard output. If nobody reads that any more, `ebb up`
was killed, and the cluster goes with it.
"""

import fcntl
import json
import os
import resource
import select
import signal
import socket
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from ebb.core.errors import EbbError
from ebb.images import programs
from ebb.local import addresses, cgroups, forward, preflight, size
from ebb.local.apiserver import ApiServer
from ebb.local.gateway import Gateway
from ebb.local.home import Home, Options
from ebb.local.processes import Daemon, wait_until

READY = "ready"
TUN = "/dev/net/tun"


def local_settings(options: Options) -> dict[str, str]:
    online = "false" if options.offline else "true"
    return {
        "tools-image": addresses.HOST_IMAGE,
        "lmes-pod-image": addresses.HOST_IMAGE,
        "lmes-image-pull-policy": "IfNotPresent",
        "lmes-allow-online": online,
        "lmes-online-by-default": online,
    }


class Supervisor:
    def __init__(self, home: Home, cleanup: ExitStack) -> None:
        self._home = home
        self._options = home.options()
        self._cleanup = cleanup
        self._groups = cgroups.plan(home.name)
        self._restarted: list[Daemon] = []
        self._owner = [os.pidfd_open(self._options.owner)] if self._options.owner else []
        self._line, self._far_end = socket.socketpair()

    def start(self) -> None:
        print("Starting the API server")
        node = self._start_node()
        (gateway,) = self._await_word_from(node, "the API server")
        forward.serve(socket.socket(fileno=gateway), Gateway(self._home).destination)
        if not self._options.offline:
            self._start_route_out(node)
        if not self._options.bare:
            print("Installing Ebb")
            self._install()
        self._line.send(b".")
        print("Starting the node")
        if not self._options.bare:
            self._start_relay()
        self._await_word_from(node, "the node")
        pods, memory = size.max_pods(self._options), size.max_memory(self._options) / size.GIB
        if cgroups.enforce_limits(self._groups):
            print(f"It runs up to {pods} pods at once (--max-pods), in {memory:.0f} GiB (--max-memory)")
        else:
            print(f"It runs up to {pods} pods at once (--max-pods)")
            print("Note: memory and processes are not limited, because this user may make no control group")

    def watch(self) -> None:
        """Return once the node or the cluster's owner has ended."""
        while not select.select([self._line.fileno(), *self._owner], [], [], 0.5)[0]:
            for daemon in self._restarted:
                if not daemon.running():
                    daemon.kill()
                    self._start_within_limits(daemon)

    def _start_within_limits(self, daemon: Daemon) -> Daemon:
        daemon.start()
        assert daemon.process is not None
        cgroups.add(self._groups, daemon.process.pid)
        return daemon

    def _install(self) -> None:
        """Write only the settings that differ from the last start's, so that the user's own stay."""
        from ebb.local.installing import install_local

        record, settings = self._home.settings, local_settings(self._options)
        written = json.loads(record.read_text()) if record.exists() else {}
        install_local(self._home.kubeconfig, dict(settings.items() - written.items()))
        record.write_text(json.dumps(settings))

    def _start_node(self) -> Daemon:
        with forward.listen("127.0.0.1") as listener, self._far_end:
            api = ApiServer(self._home.state, listener.getsockname()[1])
            api.write_kubeconfig(self._home.kubeconfig, f"https://127.0.0.1:{api.port}")
            descriptors = [self._far_end.fileno(), listener.fileno()]
            # Read here: since Linux 6.14 a PID namespace has a pid_max of its own, far above the host's.
            bounds = json.dumps(size.limits(self._options))
            program = [sys.executable, "-P", "-m", "ebb.local.node", str(self._home.root), bounds]
            command = [*preflight.in_new_namespaces(), *program, *map(str, descriptors)]
            node = Daemon("node", command, self._home.logs, env=_node_environment(), pass_fds=descriptors)
            self._cleanup.callback(self._stop_node, node.start())
        return node

    def _stop_node(self, node: Daemon) -> None:
        """Hang up and wait: `unshare` ends only once the node's last process is gone."""
        self._line.close()
        deadline = time.monotonic() + 30
        while node.running() and time.monotonic() < deadline:
            time.sleep(0.05)
        node.kill()
        cgroups.remove_recorded(self._home.cgroups)

    def _await_word_from(self, node: Daemon, what: str) -> list[int]:
        """The node sets its own deadlines, and hangs up when it gives up."""
        word, descriptors, _, _ = socket.recv_fds(self._line, 1, 1)
        if not word:
            wait_until(lambda: not node.running(), "the node to end", [])
            raise EbbError(f"Could not start {what}. {node.termination_report(lines=25)}")
        return descriptors

    def _start_route_out(self, node: Daemon) -> None:
        if not os.access(TUN, os.R_OK | os.W_OK):
            print(f"Note: the cluster has no route out, because this user may not open {TUN}")
            return
        assert node.process is not None
        ready, signal_ready = os.pipe()
        options = ["--configure", "--disable-host-loopback", "--mtu=65520", f"--ready-fd={signal_ready}"]
        command = ["slirp4netns", *options, str(node.process.pid), "tap0"]
        slirp = Daemon("slirp4netns", command, self._home.logs, pass_fds=[signal_ready])
        self._cleanup.callback(self._start_within_limits(slirp).kill)
        wait_until(lambda: select.select([ready], [], [], 0)[0], "the route out", [slirp])

    def _start_relay(self) -> None:
        home = self._home
        ready = home.relay / "ready"
        ready.unlink(missing_ok=True)
        options = ["--kubeconfig", str(home.kubeconfig), "--state-dir", str(home.relay)]
        relay = Daemon("relay", [sys.executable, "-P", "-m", "ebb.local.relay", *options], home.logs)
        self._cleanup.callback(self._start_within_limits(relay).stop)
        self._restarted.append(relay)
        wait_until(ready.exists, "the relay", [relay])


def _node_environment() -> dict[str, str]:
    """Only what the node needs: a desktop session's variables would lead runc and containerd astray."""
    wanted = ("SSL_CERT_", "PYTHON", "GOGC")
    kept = {name: value for name, value in os.environ.items() if name.startswith(wanted)}
    return {
        **kept,
        "PATH": preflight.search_path(),
        "HOME": str(Path.home()),
        "EBB_CACHE": str(programs.cache_directory()),
    }


def _leave(number: int, frame: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a second signal must not cut the clean-up short
    sys.exit(0)


def main(home: Home) -> None:
    signal.signal(signal.SIGTERM, _leave)
    os.umask(0o022)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with home.lock.open("w") as lock, ExitStack() as cleanup:
        fcntl.flock(lock, fcntl.LOCK_EX)
        print(os.getpid(), file=lock, flush=True)
        supervisor = Supervisor(home, cleanup)
        supervisor.start()
        cleanup.callback(home.ready.unlink, missing_ok=True)
        home.ready.touch()
        print(READY)
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        supervisor.watch()


if __name__ == "__main__":
    try:
        main(Home(Path(sys.argv[1])))
    except EbbError as error:
        sys.exit(str(error))
