"""The relay with functions that only record what they are sent, and answer as the event tells them."""

import json
import sys
from contextlib import contextmanager

from ebb.core.well_known import FUNCTIONS
from ebb.local.processes import Daemon, wait_until

RECORDER = """
import json, os, time
import flask

def {name}(request):
    seen = {{key[3:].lower(): value for key, value in request.headers if key.startswith("Ce-")}}
    with open(os.environ["EBB_SERVICE_ACCOUNT_DIR"] + "/token") as file:
        token = file.read()
    record = dict(seen, function="{name}", pid=os.getppid(), token=token, body=request.get_data(as_text=True))
    record.update(broker=os.environ["EBB_BROKER_URL"], pythonpath=os.environ.get("PYTHONPATH"))
    with open({records!r}, "a") as file:
        file.write(json.dumps(record) + "\\n")
    time.sleep(float(seen.get("sleep", 0)))
    if "reply" in seen:
        reply = dict(specversion="1.0", id="reply", source="test", type=seen["reply"], name=seen["name"])
        return "", 200, {{"Ce-" + key: value for key, value in reply.items()}}
    return seen.get("answer", ""), int(seen.get("status", 204))
"""


class RecordingRelay:
    def __init__(self, kubeconfig, directory):
        self.state = directory / "state"
        self._records = directory / "records.jsonl"
        self._records.touch()
        for name in FUNCTIONS:
            (directory / name).mkdir()
            (directory / name / "main.py").write_text(RECORDER.format(name=name, records=str(self._records)))
        options = ["--kubeconfig", kubeconfig, "--state-dir", self.state, "--functions", directory]
        self.daemon = Daemon("relay", [sys.executable, "-m", "ebb.local.relay", *options], directory)

    def start(self):
        (self.state / "ready").unlink(missing_ok=True)
        self.daemon.start()
        wait_until((self.state / "ready").exists, "the relay", [self.daemon], timeout=90)

    @contextmanager
    def running(self):
        try:
            self.start()
            yield self
        finally:
            self.daemon.kill()

    def seen(self, **wanted):
        lines = self._records.read_text().split("\n")[:-1]  # the last may be half written
        return [record for record in map(json.loads, lines) if wanted.items() <= record.items()]
