"""What the API-server tier and the whole-node tier share: kubectl, namespaces and API servers."""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import uuid
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

import pytest

from ebb.core import apis, objects
from ebb.images import programs
from ebb.kube.client import Client
from ebb.local import cluster, preflight
from ebb.local.apiserver import bare_api_server
from ebb.local.home import Home, Options
from ebb.local.node.images import MARKER
from tests.support.wait import eventually

ROOT = Path(__file__).resolve().parents[2]
_PORTS, _HOMES = set(), []
# A quarter of a start of PyTorch or lm-eval goes into looking for garbage, as it imports and as it exits.
# And between the steps of a small model, OpenMP's threads spin for longer than they work.
_THRIFT_IN_PODS = (
    f"import atexit, gc, os; os.path.exists('/{MARKER}') and (gc.set_threshold(100_000),"
    " atexit.register(gc.freeze), os.environ.setdefault('OMP_WAIT_POLICY', 'PASSIVE'))\n"
)


def run(command, *, input=None, check=True, timeout=300, env=None, cwd=None):
    """Run a command with text output. A failure shows all that it printed."""
    command = [str(word) for word in command]
    done = subprocess.run(
        command,
        input=input or "",
        capture_output=True,
        text=True,
        timeout=timeout,
        env={**os.environ, **(env or {})},
        cwd=cwd,
    )
    if check:
        assert done.returncode == 0, f"{command} gave {done.returncode}:\n{done.stdout}\n{done.stderr}"
    return done


def program(name, *specs):
    """The path of a program from conda-forge: `program("crane")`, `program("weed", "seaweedfs")`."""
    try:
        return programs.install(*(specs or [name])) / "bin" / name
    except programs.ProgramsUnavailable as error:
        pytest.skip(str(error))


class Kubectl:
    def __init__(self, kubeconfig):
        self.kubeconfig = Path(kubeconfig)
        self._program = program("kubectl", *programs.KUBERNETES)

    @cached_property
    def client(self):
        """For loops that wait: a start of kubectl costs as much as thirty requests."""
        return Client.connect(self.kubeconfig)

    def __call__(self, *arguments, **options):
        env = {"KUBECONFIG": str(self.kubeconfig), "KUBECACHEDIR": str(self.kubeconfig.parent / "cache")}
        return run([self._program, *arguments], env=env, **options)

    def get(self, *arguments):
        """The object or list as a dict; None for a named object that does not exist."""
        output = self("get", *arguments, "-o", "json", "--ignore-not-found").stdout
        return json.loads(output) if output.strip() else None

    def items(self, *arguments):
        return json.loads(self("get", *arguments, "-o", "json").stdout)["items"]

    def apply(self, *objects, namespace=None):
        """Not as a List, for which kubectl has the API server build its whole OpenAPI document."""
        stream = "\n".join(map(json.dumps, objects))
        scope = ["-n", namespace] if namespace else []
        self("apply", "--server-side", "--force-conflicts", *scope, "-f", "-", input=stream)

    def install_crds(self, *crds):
        """Not by kubectl, for which the server would work out its OpenAPI documents."""
        client = self.client
        refs = [apis.ref_of(client.apply(crd, manager="test")) for crd in crds]
        for ref in refs:
            eventually(lambda ref=ref: objects.is_true(client.get(ref), "Established"), message=str(ref))


class Ebb:
    """Runs the `ebb` command as a user would, against one cluster."""

    def __init__(self, kubeconfig):
        self.env = {"KUBECONFIG": str(kubeconfig), "NO_COLOR": "1", "COLUMNS": "200"}

    def __call__(self, *arguments, env=None, **options):
        return run([sys.executable, "-m", "ebb", *arguments], env={**self.env, **(env or {})}, **options)


def validate_strictly(kubeconfig, namespace, documents):
    """The API server would create each of them, and knows every field."""
    listing = json.dumps({"apiVersion": "v1", "kind": "List", "items": documents})
    options = ("-n", namespace, "--dry-run=server", "--validate=strict", "-o", "name", "-f", "-")
    accepted = Kubectl(kubeconfig)("create", *options, input=listing).stdout.split()
    assert len(accepted) == len(documents) > 0


@contextmanager
def fresh_namespace(kubeconfig, prefix="test"):
    """A new namespace whose default ServiceAccount exists. Its deletion is begun, not awaited."""
    client, name = Client.connect(kubeconfig), f"{prefix}-{uuid.uuid4().hex[:8]}"
    namespace = client.create(apis.NAMESPACE.new(name))
    client.apply(apis.SERVICE_ACCOUNT.new("", metadata={"name": "default", "namespace": name}))
    try:
        yield name
    finally:
        client.delete(apis.ref_of(namespace))


@contextmanager
def private_api_server(directory, crds=()):
    """An API server of the caller's own, with just these CRDs. Gives its kubeconfig."""
    program("etcd", *programs.KUBERNETES)
    with bare_api_server(Path(directory)) as kubeconfig:
        Kubectl(kubeconfig).install_crds(*crds)
        yield kubeconfig


def require_local_cluster(*, offline=True):
    """Skip, with the remedy, on a machine that cannot run the whole node."""
    try:
        preflight.check(offline=offline)
        programs.install(*programs.KUBERNETES)
        programs.install(*programs.NODE)
    except (preflight.Unsupported, programs.ProgramsUnavailable) as error:
        pytest.skip(str(error))


def _session_pid():
    return os.getppid() if "PYTEST_XDIST_WORKER" in os.environ else os.getpid()


def _session_home():
    return Home(Path(tempfile.gettempdir()) / f"ebb-tests-{os.getuid()}-{_session_pid()}")


def _start_up_file():
    """Pods see this environment, and Python runs such a file at each start."""
    return Path(sysconfig.get_path("purelib"), f"ebb-tests-{_session_pid()}.pth")


def open_port(port):
    """Let pods reach a server on loopback, in the cluster that this process uses now or later."""
    _PORTS.add(port)
    for home in filter(Home.running, _HOMES):
        home.add_ports([port])
    return port


def share_ports(home):
    _HOMES[:] = [home]
    home.add_ports(_PORTS)


def session_cluster():
    """One for all workers. The first to ask starts it, and it cannot outlive pytest."""
    if not (home := _session_home()).running():
        require_local_cluster()
        with suppress(OSError):  # it only saves time
            _start_up_file().write_text(_THRIFT_IN_PODS)
        # The workers compete with the cluster for the CPU.
        cluster.up(home, Options(offline=True, max_pods=30, cpu_weight=400, owner=_session_pid()))
    share_ports(home)
    return home


def remove_session_cluster():
    cluster.down(_session_home())
    with suppress(OSError):
        _start_up_file().unlink()


def host_pod(name, *command, image="dev.local/host", container=None, **spec):
    """A pod that runs one command once."""
    main = {"name": "main", "image": image, "command": list(command), **(container or {})}
    spec = {"restartPolicy": "Never", "terminationGracePeriodSeconds": 0, "containers": [main], **spec}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec}


def pod_output(kubectl, namespace, name, phase="Succeeded"):
    """Wait for a pod to end in `phase`, and return its log."""

    def ended():
        status = kubectl.client.get(apis.Ref(apis.POD, namespace, name))["status"]
        assert status["phase"] in ("Succeeded", "Failed"), status
        return status

    status = eventually(ended, timeout=180, interval=0.5)
    log = kubectl("logs", name, "-n", namespace).stdout
    assert status["phase"] == phase, f"{log}\n{status}"
    return log
