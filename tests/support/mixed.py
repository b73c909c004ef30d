"""Small jobs of every kind, whose programs report each start to a witness outside the cluster."""

import shutil
import sys
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from ebb.core import apis
from ebb.local.addresses import HOST_IMAGE, HOST_NAME
from tests.support import lmeval
from tests.support.cluster import open_port

SOURCE = Path(__file__).with_name("mixed_program.py")
PROGRAM = Path(sys.prefix, "bin/ebb-test-program")  # the host image shows the environment, not the checkout
TRAIN_NODES = 2


def references(endpoint="http://store.invalid", bucket="bucket", key_id="id", key_secret="secret"):
    """What the jobs refer to. The bucket must hold something under `code/` if they are to run."""
    stand_in = lmeval.stand_in()
    stand_in["data"]["lm_eval.py"] = SOURCE.read_text() + stand_in["data"]["lm_eval.py"]
    store = {
        "type": "s3",
        "region": "us-east-1",
        "endpoint": endpoint,
        "keyID": key_id,
        "keySecret": key_secret,
    }
    return [
        stand_in,
        apis.TOOLCHAIN.new("plain", spec={"entrypoint": str(PROGRAM), "defaultImage": HOST_IMAGE}),
        apis.CONNECTION.new("code", spec=store | {"uri": f"s3://{bucket}/code/"}),
        apis.CONNECTION.new("models", spec=store | {"uri": f"s3://{bucket}/models"}),
    ]


def job(api, name, witness="http://witness.invalid", seconds=0):
    env = [{"name": "WITNESS", "value": f"{witness}/{name}"}, {"name": "SECONDS", "value": str(seconds)}]
    if api == apis.LMEVALJOB:
        return lmeval.job(name, {"pod": {"container": {"env": env}}})
    if api == apis.TRAINJOB:
        trainer = {"numNodes": TRAIN_NODES, "command": [str(PROGRAM)], "env": env}
        return api.new(name, spec={"runtimeRef": {"name": "torch-distributed"}, "trainer": trainer})
    if api == apis.MPIJOB:
        replicas = {"Launcher": _replica([str(PROGRAM)], env), "Worker": _replica(["sleep", "infinity"], [])}
        policy = {"backoffLimit": 0, "cleanPodPolicy": "Running"}
        return api.new(name, spec={"mpiReplicaSpecs": replicas, "runPolicy": policy})
    if api == apis.PYTORCHJOB:  # with no master, the job waits for every pod
        workers = _replica([str(PROGRAM)], env, "pytorch") | {"replicas": TRAIN_NODES}
        return api.new(name, spec={"pytorchReplicaSpecs": {"Worker": workers}})
    spec = {
        "model": {"name": name, "version": "1"},
        "toolchain": "plain",
        "entrypoint": "main",
        "algorithmSource": {"objectStorage": {"connection": "code"}},
        "outputConnection": "models",
        "envs": env,
    }
    return api.new(name, spec=spec)


def starts_expected(api):
    return TRAIN_NODES if api in (apis.TRAINJOB, apis.PYTORCHJOB) else 1


def _replica(command, env, name="main"):
    container = {"name": name, "image": HOST_IMAGE, "command": command, "env": env}
    pod = {"containers": [container], "terminationGracePeriodSeconds": 0}
    return {"replicas": 1, "restartPolicy": "Never", "template": {"spec": pod}}


class Witness(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Noter)
        self.url = f"http://{HOST_NAME}:{open_port(self.server_port)}"
        self.heard = []

    def starts(self):
        return Counter(self.heard)


class _Noter(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.heard.append(self.path.lstrip("/"))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def witness():
    """Also puts the program where pods find it."""
    shutil.copy(SOURCE, PROGRAM)
    with Witness() as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
