"""The `ebb` command in this process or on a terminal, and small jobs to point it at."""

import base64
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
from contextlib import contextmanager

import yaml
from click.testing import CliRunner

from ebb import manifests
from ebb.cli.main import main
from tests.support.wait import eventually


def invoke(*arguments, input=None, code=0, kubeconfig=None):
    """Quicker than a process. A traceback fails the test, and so does another exit code."""
    words = [*map(str, arguments), *(["--kubeconfig", str(kubeconfig)] if kubeconfig else [])]
    result = CliRunner().invoke(main, words, input=input, catch_exceptions=False, prog_name="ebb")
    assert code is None or result.exit_code == code, f"ebb {words} gave {result.exit_code}:\n{result.output}"
    return result


class Shell:
    """`ebb` and its manifests, in one namespace of one cluster."""

    def __init__(self, kubeconfig, namespace):
        self.kubeconfig, self.namespace = kubeconfig, namespace

    def __call__(self, *arguments, **options):
        return invoke(*arguments, "-n", self.namespace, kubeconfig=self.kubeconfig, **options)

    def start(self, *objects, **options):
        return self("run", "--detach", "-f", "-", input=manifests.dump(objects), **options)


def as_user(kubectl, namespace, directory, role="edit", rules=None):
    """A kubeconfig with one role in one namespace, and no other right."""
    name = f"user-{base64.b32encode(os.urandom(5)).decode().lower()}"
    kubectl("create", "serviceaccount", name, "-n", namespace)
    if rules:
        own = {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "Role", "metadata": {"name": name}}
        kubectl.apply(own | {"rules": rules}, namespace=namespace)
    granted = f"--role={name}" if rules else f"--clusterrole={role}"
    kubectl("create", "rolebinding", name, granted, f"--serviceaccount={namespace}:{name}", "-n", namespace)
    config = yaml.safe_load(kubectl("config", "view", "--raw", "--minify", "--flatten").stdout)
    config["users"][0]["user"] = {"token": kubectl("create", "token", name, "-n", namespace).stdout.strip()}
    path = directory / name
    path.write_text(yaml.safe_dump(config))
    return path


def named(obj, name=None, **metadata):
    return obj | {"metadata": obj["metadata"] | ({"name": name} if name else {}) | metadata}


def shell_job(name, script="true", container=None, pod=None, restart="Never", **run_policy):
    """An MPIJob with a launcher alone: the lightest job that runs a command of its own."""
    main = {"name": "main", "image": "dev.local/host", "command": ["sh", "-c", script], **(container or {})}
    template = {"spec": {"containers": [main], "terminationGracePeriodSeconds": 0, **(pod or {})}}
    launcher = {"replicas": 1, "restartPolicy": restart, "template": template}
    spec = {"runPolicy": {"backoffLimit": 0, **run_policy}, "mpiReplicaSpecs": {"Launcher": launcher}}
    return {"apiVersion": "kubeflow.org/v2beta1", "kind": "MPIJob", "metadata": {"name": name}, "spec": spec}


def train_job(name, script="true", runtime="torch-distributed", **trainer):
    spec = {
        "runtimeRef": {"name": runtime},
        "trainer": {"image": "dev.local/host", "command": ["sh", "-c", script], **trainer},
    }
    api = {"apiVersion": "trainer.kubeflow.org/v1alpha1", "kind": "TrainJob"}
    return api | {"metadata": {"name": name}, "spec": spec}


class Terminal:
    def __init__(self, process, master):
        self.process, self._master, self._seen = process, master, b""

    @property
    def raw(self):
        while select.select([self._master], [], [], 0)[0]:
            try:
                self._seen += os.read(self._master, 2**16)
            except OSError:  # the other end has closed
                break
        return self._seen.decode(errors="replace")

    @property
    def text(self):
        return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", self.raw)

    def expect(self, pattern):
        return eventually(lambda: re.search(pattern, self.text), message=lambda: self.text[-2000:])

    def type(self, keys):
        os.write(self._master, keys.encode())

    def exit_code(self):
        eventually(lambda: self.raw and self.process.poll() is not None, message=lambda: self.text[-2000:])
        return self.process.returncode


@contextmanager
def on_terminal(*arguments, **env):
    master, slave = pty.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 120, 0, 0))
    # The terminal must be the process's own for Ctrl-C to reach it.
    start = (
        "import fcntl, signal, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0);"
        "signal.signal(signal.SIGINT, signal.default_int_handler); import ebb.__main__"
    )
    inherited = {key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "COLUMNS")}
    process = subprocess.Popen(
        [sys.executable, "-c", start, *map(str, arguments)],
        stdin=slave,
        stdout=slave,
        stderr=slave,
        start_new_session=True,
        env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | env,
    )
    os.close(slave)
    try:
        yield Terminal(process, master)
    finally:
        process.kill()
        process.wait()
        os.close(master)
