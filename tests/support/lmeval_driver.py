"""The real driver, from the very file that pods mount, as a process of this machine."""

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from ebb.core.errors import Unreachable
from ebb.driver import archive, client, layout
from tests.support import lmeval
from tests.support.wait import eventually

STAND_IN = [sys.executable, "-S", str(lmeval.STAND_IN)]


class Driver:
    def __init__(self, directory):
        self.directory = directory
        self.output = directory / "output"
        self.gate = directory / "gate"
        self.segments = directory / "segments"
        self.own_journal = directory / "work" / layout.OWN_JOURNAL
        self._socket = directory / "work" / layout.SOCKET
        self.pod_uid = ""
        self.process = None
        (directory / "driver").write_bytes(archive.build())
        self.interpreter = sys.executable
        self._file = [directory / "driver", "--work-dir", directory / "work"]

    def start(self, *flags, program=None, env=None, samples=None, model="hf", batch_size=None, **wishes):
        """Run the stand-in with these wishes (see `lmeval.job`), or `program`, given as Python source."""
        if samples is not None:
            wishes["samples"] = samples
        model_args = ",".join(f"{name}={value}" for name, value in wishes.items())
        argv = [sys.executable, "-c", program] if program else STAND_IN
        if not program and {"--journal", "--shard", "--score-only"} & set(flags):  # the hook must import it
            shutil.copy(lmeval.STAND_IN, self.directory / "lm_eval.py")
            argv = [self.interpreter, "-m", "lm_eval"]
            env = {"PYTHONPATH": str(self.directory), **(env or {})}
        argv = [*argv, "--output_path", self.output, "--tasks", "quiz,riddle", "--model_args", model_args]
        argv += ["--model", model, *(["--batch_size", str(batch_size)] if batch_size else [])]
        return self.run([*argv, *["--log_samples"] * (samples is not None)], *flags, env=env)

    def run(self, argv, *flags, env=None):
        paths = {
            "--output-path": self.output,
            "--task-path": self.directory / "tasks",
            "--task-files": self.directory / "task-files.json",
            "--journal-dir": self.segments,
            "--termination-log": self.directory / "termination-log",
        }
        options = [word for pair in paths.items() for word in pair]
        command = [self.interpreter, "-I", *self._file]
        with (self.directory / "log").open("wb") as log:
            self.process = subprocess.Popen(
                [*command, *options, *map(str, flags), "--", *argv],
                stdout=log,
                stderr=log,
                env={"PATH": os.environ["PATH"], "HOME": str(self.directory), **(env or {})},
            )
        return self

    def client(self, *arguments):
        env = {layout.POD_UID: self.pod_uid}
        command = [self.interpreter, "-IS", *self._file, *arguments]
        return subprocess.run(command, capture_output=True, timeout=60, env=env)

    def exec(self, namespace, pod, container, argv):
        """For `Plane.exec_handler`."""
        assert container == "main"
        done = self.client(*argv[argv.index(layout.DRIVER) + 1 :])
        if done.returncode:
            raise Unreachable(done.stderr.decode())
        return done.stdout

    def status(self):
        done = self.client("--get-status")
        assert done.returncode == 0, done.stderr.decode() + self.log()
        return json.loads(done.stdout)

    def until(self, truth, timeout=90):
        """The first status that `truth` holds of. A process for each look would take a whole core."""

        def look():
            try:
                body = client._exchange(str(self._socket), b"GET /GetStatus HTTP/1.0\r\n\r\n")
            except (OSError, ValueError) as error:
                raise AssertionError(error) from None
            return truth(status := json.loads(body)) and status

        return eventually(look, timeout, interval=0.05, message=self.log)

    def halfway(self):
        self.until(lambda status: any(bar["percent"] == "50%" for bar in status.get("progressBars", [])))
        return self

    def outcome(self):
        return self.until(lambda status: status["state"] == "Complete", 300)

    ended = outcome

    def journal(self):
        """The whole lines that this driver has to offer."""
        size = self.until(bool)["journal"]["size"]
        return self.client("--read", layout.OWN_JOURNAL, "--length", str(size)).stdout

    def mount(self, *journals):
        """Before the start: each becomes a segment."""
        self.segments.mkdir(exist_ok=True)
        for journal in journals:
            (self.segments / f"{len(os.listdir(self.segments))}.gz").write_bytes(gzip.compress(journal))
        return self

    def asked(self):
        """The numbers of the requests that the stand-in's model was asked."""
        (log,) = self.written("stdout.log")
        return [int(number) for number in re.findall(r"^asked (\d+)$", log.read_text(), re.MULTILINE)]

    def last_words(self):
        return (self.directory / "termination-log").read_bytes()

    def log(self):
        return (self.directory / "log").read_text(errors="replace")

    def written(self, pattern):
        return sorted(self.output.rglob(pattern))


@contextmanager
def driver_process():
    directory = Path(tempfile.mkdtemp(prefix="driver"))  # a socket's path must be short
    driver = Driver(directory)
    try:
        yield driver
    finally:
        if driver.process:
            driver.process.kill()
            driver.process.wait()
        shutil.rmtree(directory, ignore_errors=True)
