"""Sidecars and volumes, with the real kubelet and Job controller."""

import json

import pytest

from ebb.core import apis, objects
from tests.support.wait import eventually

UPLOADER = "trap 'sleep 2; echo uploaded; exit 0' TERM; sleep 600 & wait"


def pod(*scripts, **spec):
    containers = [
        {"name": name, "image": "dev.local/host", "command": ["sh", "-c", script]}
        for name, script in zip(("node", "uploader"), scripts, strict=False)
    ]
    return {"spec": {"containers": containers, **spec}}


def mpijob(name, template, **policy):
    launcher = {"restartPolicy": "Never", "template": template}
    return apis.MPIJOB.new(name, spec={"runPolicy": policy, "mpiReplicaSpecs": {"Launcher": launcher}})


def two_steps():
    paired = pod("echo done", UPLOADER)
    steps = [
        {"name": "first", "template": {"spec": {"parallelism": 2, "completions": 2, "template": paired}}},
        {
            "name": "second",
            "dependsOn": [{"name": "first", "status": "Complete"}],
            "template": {"spec": {"template": paired}},
        },
    ]
    runtime = apis.TRAINING_RUNTIME.new("steps", spec={"template": {"spec": {"replicatedJobs": steps}}})
    reference = {"kind": "TrainingRuntime", "name": "steps"}
    return runtime, apis.TRAINJOB.new("steps", spec={"runtimeRef": reference})


@pytest.fixture(scope="module")
def namespace(kubectl, module_namespace):
    unmountable = pod("true", volumes=[{"name": "scripts", "configMap": {"name": "scripts"}}])
    unmountable["spec"]["containers"][0]["volumeMounts"] = [{"name": "scripts", "mountPath": "/scripts"}]
    kubectl.apply(
        *two_steps(),
        mpijob("good", pod("echo done", UPLOADER)),
        mpijob("bad", pod("exit 7", UPLOADER), backoffLimit=1),
        mpijob("unmountable", unmountable),
        namespace=module_namespace,
    )
    return module_namespace


def ended_pods(kubectl, namespace, name):
    def found():
        pods = [p for p in kubectl.client.list(apis.POD, namespace) if objects.name(p).startswith(name)]
        return all(p["status"]["phase"] in ("Succeeded", "Failed") for p in pods) and pods

    return eventually(found, timeout=90)


def test_status_names_a_volume_that_will_not_mount(kubectl, namespace):
    def status():
        return json.dumps(kubectl.client.get(apis.Ref(apis.MPIJOB, namespace, "unmountable")).get("status"))

    eventually(lambda: "cannot mount a volume" in status(), timeout=90)
    assert "scripts" in status()


@pytest.mark.parametrize(
    ("job", "outcome", "count"), [("mpijob/good", "Succeeded", 1), ("trainjob/steps", "Complete", 3)]
)
def test_a_job_ends_with_its_program_and_its_uploader_finishes(kubectl, namespace, job, outcome, count):
    kubectl("wait", job, "-n", namespace, f"--for=condition={outcome}", "--timeout=120s")
    pods = ended_pods(kubectl, namespace, job.partition("/")[2])
    logs = [kubectl("logs", objects.name(p), "-n", namespace, "--all-containers").stdout for p in pods]
    assert [sorted(log.split()) for log in logs] == [["done", "uploaded"]] * count


def test_a_failing_program_spends_the_backoff_limit(kubectl, namespace):
    kubectl("wait", "mpijob/bad", "-n", namespace, "--for=condition=Failed", "--timeout=180s")
    failed = objects.condition(kubectl.get("mpijob/bad", "-n", namespace), "Failed")
    assert failed["reason"] == "BackoffLimitExceeded/" and "exit code 7" in failed["message"]
    assert len(ended_pods(kubectl, namespace, "bad")) == 2
