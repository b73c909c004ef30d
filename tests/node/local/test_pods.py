"""What the local cluster promises to pods."""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest

from ebb import paths
from ebb.local import addresses, cgroups
from tests.support.cluster import host_pod, pod_output
from tests.support.wait import eventually

WHO = """
import getpass, json, os, sys, ebb, pydantic
directories = ["/usr", sys.prefix, os.path.dirname(ebb.__file__)]
read_only = [bool(os.statvfs(path).f_flag & os.ST_RDONLY) for path in directories]
print(json.dumps([os.getuid(), sys.prefix, ebb.__path__[0], read_only, bool(getpass.getuser())]))
"""
FETCH = "import sys, urllib.request; print(urllib.request.urlopen(sys.argv[1], timeout=60).read().decode())"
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
    large = {"resources": {"requests": {"cpu": 64, "memory": "200Gi"}}}
    hog = {"resources": {"limits": {"memory": "32Mi"}}}
    kubectl.apply(
        CLAIM,
        host_pod("restricted", "python", "-c", WHO, container={"securityContext": RESTRICTED}),
        host_pod("any-user", "python", "-c", WHO, securityContext={"runAsUser": 54321}),
        host_pod("root", "python", "-c", WHO, securityContext={"runAsUser": 0}),
        host_pod("api", "python", "-c", CALL_API),
        host_pod("host", "python", "-c", FETCH, f"http://{addresses.HOST_NAME}:{server.server_port}"),
        host_pod("large", "echo", "fits", container=large),
        host_pod("hog", "python", "-c", "b'x' * 2**28", container=hog),
        host_pod("sleeper", "sleep", "600"),
        host_pod("ordinary", image=addresses.PAUSE_IMAGE),
        with_volume("writer", "echo kept > /data/note", {"persistentVolumeClaim": {"claimName": "data"}}),
        with_volume("host-path", "cat /data/model", {"hostPath": {"path": str(shared)}}),
        namespace=module_namespace,
    )
    yield lambda name, **options: pod_output(kubectl, module_namespace, name, **options).strip()
    server.shutdown()


@pytest.mark.parametrize(("pod", "uid"), [("restricted", 65532), ("any-user", 54321), ("root", 0)])
def test_the_host_image_has_ebbs_python_read_only_under_any_user(output, pod, uid):
    assert json.loads(output(pod)) == [uid, sys.prefix, str(paths.PACKAGE), [True] * 3, True]


def test_pods_reach_the_api_server_by_its_service_name(output):
    assert output("api") == "200"


def test_pods_reach_the_hosts_loopback(output):
    assert output("host") == "hello from the host"


def test_requests_sized_for_a_real_cluster_fit(output):
    assert output("large") == "fits"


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


def test_a_claim_gets_a_volume_that_goes_with_it(output, kubectl, module_namespace):
    output("writer")
    volume = kubectl.get("pvc", "data", "-n", module_namespace)["spec"]["volumeName"]
    directory = Path(kubectl.get("pv", volume)["spec"]["hostPath"]["path"])
    assert (directory / "note").read_text() == "kept\n"
    kubectl("delete", "pod/writer", "pvc/data", "-n", module_namespace)
    eventually(lambda: kubectl.get("pv", volume) is None)
    assert not directory.exists()
