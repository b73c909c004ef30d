"""Trainings on a real node. They are TaskRuns where the cluster has Tekton, and plain pods elsewhere."""

import json
import re
import subprocess
import sys
import tarfile
import time
from functools import partial
from importlib.util import find_spec

import pytest

from ebb.core import apis
from ebb.local.processes import free_port
from tests.support.cluster import ROOT, open_port, program, run
from tests.support.s3_users import set_user
from tests.support.servers import system_program
from tests.support.steps import https_connection, s3_connection, ssh_connection, unpack
from tests.support.trainings import TEXT, Trainings
from tests.support.wait import eventually

EXAMPLE = ROOT / "examples/modeltraining"


@pytest.fixture(scope="module")
def example(kubectl, module_namespace):
    """The shipped example with its own servers, on free ports. Gives the S3 server's."""
    if not find_spec("mlflow"):
        pytest.skip("Needs the `examples` extra")
    program("weed", "seaweedfs")
    git_port, s3_port = str(open_port(free_port())), str(open_port(free_port()))
    command = [sys.executable, EXAMPLE / "serve.py", "--git-port", git_port, "--s3-port", s3_port]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as servers:
        try:
            assert servers.stdout.readline().startswith("Serving")
            text = "\n---\n".join(path.read_text() for path in sorted(EXAMPLE.glob("*.yaml")))
            text = text.replace("19418", git_port).replace("18333", s3_port)
            kubectl("apply", "-n", module_namespace, "-f", "-", input=text)
            yield s3_port
        finally:
            servers.terminate()


@pytest.fixture(scope="module")
def trainings(kubectl, module_namespace, s3, git_server, registry, example):
    trainings, bucket = Trainings(kubectl, module_namespace), s3.new_bucket()
    trainings.bucket, trainings.store = bucket, s3.store(bucket)
    trainings.store.put("data/a.csv", b"data\n")
    set_user(s3, bucket, "revoked", writes=True)
    repository = trainings.push_trainer(git_server)
    here = {"pod": True, "namespace": module_namespace}
    login = {"username": git_server.username, "password": git_server.password}
    kubectl.apply(
        https_connection(git_server, repository, "https", **here, **login),
        s3_connection(s3, "store", f"s3://{bucket}/models", **here),
        s3_connection(s3, "revoked", f"s3://{bucket}/kept", **here, keyID="revoked", keySecret="revoked"),
        ssh_connection(git_server, repository, "trusting", **here, publicKey=None),
    )
    trainings.start("healthy")
    trainings.start("failing", "fail", algorithmSource={"vcs": {"connection": "https"}})
    trainings.start("greedy", "greedy")
    trainings.start("no-data", data=[{"connection": "store", "remotePath": "/none", "localPath": "in/"}])
    trainings.start("no-image", image=f"{registry.image_host}/{module_namespace}:1")
    fixed = {"name": "kept", "version": "1", "artifactNameTemplate": "model.zip"}
    source = {"vcs": {"connection": "trusting"}}
    trainings.start("kept", "gated", model=fixed, outputConnection="revoked", algorithmSource=source)
    for name in ("cancelled", "deleted"):
        trainings.start(name, "hang")
    return trainings


def test_a_missing_image_is_named_and_the_training_goes_on_once_it_appears(trainings, registry, tmp_path):
    status = trainings.until("no-image", state="scheduling", reason="ImagePullFailed")
    assert f"{registry.image_host}/{trainings.namespace}:1" in status["message"]
    with tarfile.open(tmp_path / "layer.tar", "w", dereference=True) as layer:
        for name in ("sh", "mkdir", "cp", "env", "cat"):
            layer.add(system_program("busybox"), f"bin/{name}")
    image = f"{registry.host}/{trainings.namespace}:1"
    run([program("crane"), "append", "--oci-empty-base", "-f", tmp_path / "layer.tar", "-t", image])
    status = trainings.outcome("no-image")
    assert status["state"] == "succeeded", status


def test_a_healthy_training_stores_one_artifact_and_its_trainer_sees_no_credential(trainings, s3, git_server):
    status = trainings.outcome("healthy")
    assert status["state"] == "succeeded", status
    owner = trainings.get(apis.POD, status["podName"])["metadata"]["ownerReferences"][0]
    assert owner["kind"] == ("TaskRun" if trainings.has_tekton() else "ModelTraining")
    (artifact,) = status["artifacts"]
    assert (artifact["runId"], artifact["commitID"]) == ("run-7", trainings.commit)
    stored = [
        entry["path"] for entry in trainings.store.list("models").collect() if "healthy" in entry["path"]
    ]
    assert stored == [f"models/{artifact['artifactName']}"]
    files = unpack(bytes(trainings.store.get(stored[0]).bytes()))
    assert (files["./a.csv"], files["./text"].decode()) == (b"data\nappended\n", TEXT)
    assert json.loads(files["./mt.json"])["modelTraining"]["spec"]["workDir"] == "./"
    assert not re.search(rb" /etc/ebb|/run/ebb |serviceaccount", files["./mounts"])

    logs = trainings.command("logs", "healthy")
    assert "training in /workspace with --verbose --mt /workspace/mt.json --target /workspace/output" in logs
    assert "Checked out" in logs and "Stored s3://" in logs and "validation" not in logs
    assert artifact["artifactName"] in trainings.command("results", "healthy")
    seen = logs + repr(files) + json.dumps(trainings.get(apis.POD, status["podName"]))
    assert not [
        text for text in (s3.access_key, s3.secret_key, git_server.private_key.split()[8]) if text in seen
    ]


def test_a_model_outlasts_credentials_that_go_bad_during_the_training(trainings, s3):
    pod = trainings.until("kept", state="running")["podName"]
    kubectl = partial(trainings.kubectl, "-n", trainings.namespace)
    in_trainer = partial(kubectl, "exec", pod, "-c", "step-trainer", "--", check=False)
    eventually(lambda: in_trainer("test", "-e", "mt.json").returncode == 0, 240, 1)
    set_user(s3, trainings.bucket, "revoked", writes=False)
    in_trainer("touch", "go")
    assert "AccessDenied" in trainings.until("kept", state="running", reason="UploadFailed")["message"]
    assert "Fix the Connection" in trainings.command("why", "kept")

    keys = {"spec": {"keyID": s3.access_key, "keySecret": s3.secret_key}}
    kubectl("patch", "connection", "revoked", "--type=merge", "-p", json.dumps(keys))

    def is_stored():  # a change to the pod has the kubelet refresh its volumes without the usual minute
        kubectl("annotate", "pod", pod, "--overwrite", f"nudge={time.monotonic()}")
        return trainings.status("kept")["state"] == "succeeded"

    eventually(is_stored, 240, 2, lambda: trainings.status("kept"))
    own = re.search(r"kept/runs/kept-\w+-1/model\.zip", trainings.command("results", "kept", "-o", "json"))
    for key in (own[0], "kept/model.zip"):
        assert unpack(bytes(trainings.store.get(key).bytes()))["./a.csv"] == b"data\nappended\n"


def test_a_later_training_refuses_another_host_key_than_the_first(trainings):
    trainings.until("kept", state="succeeded")
    maps = trainings.kubectl("get", "configmaps", "-n", trainings.namespace, "-o", "name").stdout
    (name,) = re.findall(r"ebb-host-key-\w+", maps)
    host, type_, _ = trainings.get(apis.CONFIG_MAP, name)["data"]["known_hosts"].split()
    other = {"data": {"known_hosts": f"{host} {type_} AAAAC3NzaC1lZDI1NTE5AAAAI{'A' * 43}"}}
    trainings.kubectl("patch", "configmap", name, "-n", trainings.namespace, "-p", json.dumps(other))
    trainings.start("changed-key", algorithmSource={"vcs": {"connection": "trusting"}})
    message = trainings.outcome("changed-key")["message"]
    assert "Host key verification failed for SHA256:" in message and f"delete ConfigMap {name}" in message


def test_a_failing_trainer_gives_its_exit_code_and_keeps_its_logs(trainings):
    status = trainings.outcome("failing")
    assert (status["reason"], status["exitCode"]) == ("StepFailed", 3), status
    assert status["message"].startswith("step trainer failed with exit code 3")
    assert trainings.has_tekton() or "training in /workspace" in status["message"]
    eventually(lambda: trainings.get(apis.POD, status["podName"])["status"]["phase"] == "Failed")
    assert "training in /workspace" in trainings.command("logs", "failing")


def test_a_trainer_that_runs_out_of_memory_says_so(trainings):
    status = trainings.outcome("greedy")
    if "left nothing" in status["message"]:
        pytest.skip("This node enforces no memory limits")
    assert status["reason"] == "StepOOM", status


def test_with_data_missing_the_trainer_never_starts(trainings):
    status = trainings.outcome("no-data")
    assert re.fullmatch(
        r"step setup failed with exit code 1: spec.data\[0\] \(Connection store\): "
        r"there is no file or directory at s3://.*/none",
        status["message"],
    )
    assert "training in" not in trainings.command("logs", "no-data")


def test_a_cancelled_training_stops(trainings):
    pod = trainings.until("cancelled", state="running")["podName"]
    trainings.command("cancel", "cancelled")
    trainings.until("cancelled", state="failed", reason="TaskRunCancelled")
    eventually(lambda: trainings.get(apis.POD, pod) is None, interval=1)


def test_a_training_whose_pod_is_deleted_fails_and_does_not_run_again(trainings):
    pod = trainings.until("deleted", state="running")["podName"]
    trainings.kubectl("delete", "pod", pod, "-n", trainings.namespace, "--grace-period=1", "--wait=false")
    status = trainings.outcome("deleted")
    # If Tekton's verdict is all that is left to see, it tells only of a step that was stopped.
    reasons = ("WorkLost", "StepFailed") if trainings.has_tekton() else ("WorkLost",)
    assert status["state"] == "failed" and status["reason"] in reasons, status
    eventually(lambda: trainings.get(apis.POD, pod) is None, interval=1)


def test_the_example_trains_a_model_through_mlflow_that_predicts(trainings, example):
    status = trainings.outcome("wine")
    assert status["state"] == "succeeded", (status, trainings.command("logs", "wine"))
    (artifact,) = status["artifacts"]
    assert re.fullmatch("[0-9a-f]{32}", artifact["runId"])
    assert artifact["runId"] in trainings.command("logs", "wine")
    right, total = re.findall(
        r"\d+", run([sys.executable, EXAMPLE / "predict.py", "--s3-port", example]).stdout
    )
    assert int(right) >= 0.95 * int(total) > 0
