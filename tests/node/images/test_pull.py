"""The kubelet pulls what `ebb build` pushed, and it runs under the restricted Pod Security level."""

import json

import pytest

from tests.support.cluster import fresh_namespace, pod_output
from tests.support.images import EVENT, HOST_PLATFORM, push_tree, python_tree, registry

ASK = """
import sys, urllib.request
headers = {"Content-Type": "application/cloudevents+json"}
request = urllib.request.Request("http://127.0.0.1:8080", sys.argv[1].encode(), headers)
print(urllib.request.urlopen(request).status)
"""
INSPECT = """
import json, os, sys
compiled = []
sys.addaudithook(lambda event, arguments: event == "compile" and compiled.append(str(arguments[1])))
import functions_framework, functions.reconcile.main
print(json.dumps({
    "uid": os.getuid(),
    "read_only": bool(os.statvfs("/").f_flag & os.ST_RDONLY),
    "compiled": [name for name in compiled if name.endswith(".py")],
}))
"""


def pod(name, container, **security):
    locked_down = {
        "allowPrivilegeEscalation": False,
        "capabilities": {"drop": ["ALL"]},
        "readOnlyRootFilesystem": True,
        "runAsNonRoot": True,
        "seccompProfile": {"type": "RuntimeDefault"},
    }
    main = {
        "name": "main",
        "securityContext": {**locked_down, **security},
        "volumeMounts": [{"name": "tmp", "mountPath": "/tmp"}],
        **container,
    }
    spec = {"restartPolicy": "Never", "containers": [main], "volumes": [{"name": "tmp", "emptyDir": {}}]}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec}


@pytest.fixture(scope="module")
def namespace(kubeconfig, kubectl, ebb, tmp_path_factory):
    """Runs a function under a user id that the image does not know, and a step in the tools image."""
    directory = tmp_path_factory.mktemp("images")
    with registry(directory) as served, fresh_namespace(kubeconfig) as namespace:
        base = push_tree(python_tree(directory / "base"), f"{served.host}/python")
        options = [f"--platform={HOST_PLATFORM}", f"--base=functions={base}", f"--base=tools={base}"]
        functions, tools = ebb(
            "build", "--push", *options, env={"KO_DOCKER_REPO": served.host}
        ).stdout.split()
        assert functions.startswith(f"{served.host}/ebb-functions@sha256:")

        kubectl("label", "namespace", namespace, "pod-security.kubernetes.io/enforce=restricted")
        kubectl("-n", namespace, "create", "role", "read", "--verb=get,list", "--resource=*.*")
        account = f"--serviceaccount={namespace}:default"
        kubectl("-n", namespace, "create", "rolebinding", "read", "--role=read", account)
        env = {"FUNCTION_SOURCE": "functions/reconcile/main.py", "FUNCTION_TARGET": "reconcile"}
        function = {
            "image": functions,
            "env": [{"name": name, "value": value} for name, value in env.items()],
            "readinessProbe": {"tcpSocket": {"port": 8080}, "periodSeconds": 1},
        }
        imports = "import ebb.steps, ebb.transfers.storage, obstore, requests, os; print(os.getuid())"
        step = {"image": tools, "workingDir": "/tmp", "command": ["python", "-c", imports]}
        step["volumeMounts"] = [{"name": "tmp", "mountPath": path} for path in ("/tmp", "/workspace")]
        kubectl.apply(pod("function", function, runAsUser=12345), pod("step", step), namespace=namespace)
        kubectl("-n", namespace, "wait", "--for=condition=Ready", "--timeout=240s", "pod/function")
        yield namespace


def python_in_function(kubectl, namespace, *arguments):
    return kubectl("-n", namespace, "exec", "function", "--", "python", "-c", *arguments).stdout


def test_the_function_answers_an_event(kubectl, namespace):
    event = json.dumps(EVENT).replace('"default"', f'"{namespace}"')
    assert python_in_function(kubectl, namespace, ASK, event) == "204\n"


def test_it_starts_on_a_read_only_root_without_compiling_anything(kubectl, namespace):
    seen = json.loads(python_in_function(kubectl, namespace, INSPECT))
    assert seen == {"uid": 12345, "read_only": True, "compiled": []}


def test_the_tools_image_finds_ebb_from_any_directory(kubectl, namespace):
    assert pod_output(kubectl, namespace, "step") == "65534\n"
