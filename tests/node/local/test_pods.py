"""What the local cluster promises to pods."""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import psutil
import pytest

from ebb.core import paths
from ebb.local import addresses, cgroups, gateway, size
from tests.support.cluster import host_pod, open_port, pod_output
from tests.support.wait import eventually

WHO = """
import getpass, json, os, sys, ebb, pydantic
directories = ["/usr", sys.prefix, os.path.dirname(ebb.__file__)]
read_only = [bool(os.statvfs(path).f_flag & os.ST_RDONLY) for path in directories]
print(json.dumps([os.getuid(), sys.prefix, ebb.__path__[0], read_only, bool(getpass.getuser())]))
"""
FETCH = "import sys, urllib.request; print(urllib.request.urlopen(sys.argv[1], timeout=60).read().decode())"
LIST = "import os, sys; print(*os.listdir(sys.argv[1]))"
WEIGHT = "cd /sys/fs/cgroup; cat cpu.weight cpu/cpu.shares 2>/dev/null; true"
CALL_API = """
import ssl, urllib.request
trust = ssl.create_default_context(cafile="/var/run/secrets/kubernetes.io/serviceaccount/ca.crt")
print(urllib.request.urlopen("https://kubernetes.default.svc/readyz", context=trust, timeout=60).status)
"""
RESTRICTED = {
    "runAsNonRoot": True,
    "readOnlyRootFilesystem": True,
    "allowPrivilegeEscalation": False,
    "capabilities": {"drop": ["ALL"]},
    "seccompProfile": {"type": "RuntimeDefault"},
}
CLAIM = {
    "apiVersion": "v1",
    "kind": "PersistentVolumeClaim",
    "metadata": {"name": "data"},
    "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}},
}


class Greeter(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"hello from the host")


def with_volume(name, script, source):
    mount = {"volumeMounts": [{"name": "data", "mountPath": "/data"}]}
    return host_pod(name, "sh", "-c", script, container=mount, volumes=[{"name": "data", **source}])


@pytest.fixture(scope="module")
def output(kubectl, local_home, module_namespace, tmp_path_factory):
    shared = tmp_path_factory.mktemp("shared")
    shared.chmod(0o755)
    (shared / "model").write_text("weights")
    server = HTTPServer(("127.0.0.1", 0), Greeter)
    Thread(target=server.serve_forever, daemon=True).start()
    open_port(server.server_port)
    closed = HTTPServer(("127.0.0.1", 0), Greeter)
    Thread(target=closed.serve_forever, daemon=True).start()
    source = {"kind": "PersistentVolumeClaim", "name": "data"}
    large = {"resources": {"requests": {"cpu": 64, "memory": "200Gi"}}}
    hog = {"resources": {"limits": {"memory": "32Mi"}}}
    kubectl.apply(
        CLAIM,
        CLAIM | {"metadata": {"name": "copy"}, "spec": CLAIM["spec"] | {"dataSource": source}},
        host_pod("restricted", "python", "-c", WHO, container={"securityContext": RESTRICTED}),
        host_pod("any-user", "python", "-c", WHO, securityContext={"runAsUser": 54321}),
        host_pod("root", "python", "-c", WHO, securityContext={"runAsUser": 0}),
        host_pod("api", "python", "-c", CALL_API),
        host_pod("host", "python", "-c", FETCH, f"http://{addresses.HOST_NAME}:{server.server_port}"),
        host_pod("closed", "python", "-c", FETCH, f"http://{addresses.HOST_NAME}:{closed.server_port}"),
        host_pod(
            "as-node", "python", "-c", FETCH, f"http://127.0.0.1:{closed.server_port}", hostNetwork=True
        ),
        host_pod("checkout", "python", "-c", LIST, str(paths.PACKAGE.parent)),
        host_pod("large", "sh", "-c", f"echo fits; {WEIGHT}", container=large),
        host_pod("modest", "sh", "-c", WEIGHT),
        host_pod("hog", "python", "-c", "b'x' * 2**28", container=hog),
        host_pod("sleeper", "sleep", "600"),
        host_pod("ordinary", image=addresses.PAUSE_IMAGE),
        with_volume("writer", "echo kept > /data/note", {"persistentVolumeClaim": {"claimName": "data"}}),
        with_volume("host-path", "cat /data/model", {"hostPath": {"path": str(shared)}}),
        namespace=module_namespace,
    )
    yield lambda name, **options: pod_output(kubectl, module_namespace, name, **options).strip()
    server.shutdown()
    closed.shutdown()


@pytest.mark.parametrize(("pod", "uid"), [("restricted", 65532), ("any-user", 54321), ("root", 0)])
def test_the_host_image_has_ebbs_python_read_only_under_any_user(output, pod, uid):
    assert json.loads(output(pod)) == [uid, sys.prefix, str(paths.PACKAGE), [True] * 3, True]


def test_pods_reach_the_api_server_by_its_service_name(output):
    assert output("api") == "200"


def test_pods_reach_the_hosts_loopback(output):
    assert output("host") == "hello from the host"


@pytest.mark.parametrize("pod", ["closed", "as-node"])
def test_a_port_that_nobody_opened_is_refused(output, pod):
    assert "Connection reset" in output(pod, phase="Failed")


def test_a_refusal_is_an_event_on_the_pod_with_the_remedy(output, kubectl, module_namespace):
    output("closed", phase="Failed")
    port = kubectl.get("pod", "closed", "-n", module_namespace)["spec"]["containers"][0]["command"][-1]
    (event,) = kubectl.items("events", "-n", module_namespace, f"--field-selector=reason={gateway.REASON}")
    assert event["involvedObject"]["name"] == "closed"
    assert event["message"].endswith(f"ebb up --host-port {port.rpartition(':')[2]}")


def test_of_the_checkout_only_the_package_is_shown(output):
    environment = {path.name for path in (Path(sys.prefix), *Path(sys.prefix).parents)}
    assert set(output("checkout").split()) - environment == {"ebb"}


def test_the_whole_cluster_is_bounded(kubectl, local_home):
    options, hierarchies = local_home.options(), cgroups.plan(local_home.name)
    assert kubectl.get("node", "ebb")["status"]["allocatable"]["pods"] == str(size.max_pods(options))
    if not cgroups.enforce_limits(hierarchies):
        pytest.skip("No control group here can hold limits")
    files = [(h.group / name, value) for h in hierarchies for name, value in size.limits(options).items()]
    found = [(int(file.read_text()), value) for file, value in files if file.exists()]
    assert len(found) >= 3 and all(set_ == pytest.approx(value, rel=1e-5) for set_, value in found)
    children = psutil.Process(local_home.supervisor()).children()
    assert len(children) >= 2, "the node and the relay"
    for child in children:
        process = child.children()[0] if child.name() == "unshare" else child
        assert local_home.name in Path(f"/proc/{process.pid}/cgroup").read_text()


def test_requests_sized_for_a_real_cluster_fit(output):
    assert output("large").startswith("fits")


def test_a_container_that_requests_nothing_weighs_as_much_as_one_that_requests_much(output, local_home):
    if not cgroups.enforce_limits(cgroups.plan(local_home.name)):
        pytest.skip("No control group here can hold limits")
    assert output("modest") == output("large").removeprefix("fits\n") in ("100", "1024")


def test_a_host_path_is_the_hosts(output):
    assert output("host-path") == "weights"


def test_memory_limits_are_enforced(output, kubectl, local_home, module_namespace):
    if not cgroups.enforce_limits(cgroups.plan(local_home.name)):
        pytest.skip("No control group here can hold limits")
    output("hog", phase="Failed")
    (status,) = kubectl.get("pod", "hog", "-n", module_namespace)["status"]["containerStatuses"]
    assert status["state"]["terminated"]["exitCode"] == 137


def test_exec_passes_input_and_the_exit_code(output, kubectl, module_namespace):
    kubectl("wait", "--for=condition=Ready", "--timeout=120s", "pod/sleeper", "-n", module_namespace)
    command = ["exec", "-i", "sleeper", "-n", module_namespace, "--", "sh", "-c", "wc -c; exit 7"]
    done = kubectl(*command, input="x" * 1_000_000, check=False)
    assert (done.stdout.strip(), done.returncode) == ("1000000", 7)


def test_an_ordinary_image_gets_nothing_of_the_host(output, kubectl, module_namespace):
    kubectl("wait", "--for=condition=Ready", "--timeout=120s", "pod/ordinary", "-n", module_namespace)
    done = kubectl("exec", "ordinary", "-n", module_namespace, "--", "/usr/bin/env", check=False)
    assert "no such file or directory" in done.stderr


def test_a_claim_for_a_copy_gets_no_empty_volume(output, kubectl, module_namespace):
    selector = "--field-selector=reason=ProvisioningFailed,involvedObject.name=copy"
    eventually(lambda: kubectl.items("events", "-n", module_namespace, selector))
    assert kubectl.get("pvc", "copy", "-n", module_namespace)["status"]["phase"] == "Pending"


def test_a_claim_gets_a_volume_that_goes_with_it(output, kubectl, module_namespace):
    output("writer")
    volume = kubectl.get("pvc", "data", "-n", module_namespace)["spec"]["volumeName"]
    directory = Path(kubectl.get("pv", volume)["spec"]["hostPath"]["path"])
    assert (directory / "note").read_text() == "kept\n"
    kubectl("delete", "pod/writer", "pvc/data", "-n", module_namespace)
    eventually(lambda: kubectl.get("pv", volume) is None)
    assert not directory.exists()
