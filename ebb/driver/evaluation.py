"""One run, from preparation to outcome."""

from __future__ import annotations

import contextlib
import os
import sys
import threading
import time
import traceback
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from . import explanation, layout, outputs, preparation
from .outcome import Failure, Outcome
from .outputs import File
from .program import Program, Sink, writer
from .progress import Progress
from .uploader import Uploader

_LOGS = ("stdout.log", "stderr.log")


class Evaluation:
    """`run` blocks its thread. The other methods are for other threads meanwhile."""

    def __init__(self, options: Namespace) -> None:
        self._options = options
        self._work = Path(options.work_dir)
        self._output = Path(options.output_path)
        self._secrets = [os.environ.get(name, "") for name in options.secret_env]
        self._lock = threading.Lock()
        self._progress = Progress()
        self._program: Program | None = None
        self._stopping = False

    def bars(self) -> list[dict[str, str]]:
        with self._lock:
            bars = self._progress.bars()
        return [{**bar, "message": explanation.redacted(bar["message"], self._secrets)} for bar in bars]

    def tail(self) -> str:
        with self._lock:
            lines = self._progress.last_lines()
        return explanation.tail([explanation.redacted(line, self._secrets) for line in lines])

    def running_status(self) -> dict[str, Any]:
        bars = self.bars()
        message = bars[-1]["message"] if bars else layout.INITIALIZING
        return {"state": "Running", "reason": "NoReason", "message": message}

    def send(self, signal_number: int, stopping: bool) -> None:
        with self._lock:
            self._stopping |= stopping
            if self._program:
                self._program.send(signal_number)

    @property
    def has_begun(self) -> bool:
        return self._program is not None

    def run(self) -> Outcome:
        try:
            return self._evaluate()
        except Failure as failure:
            return Outcome(str(failure), failure.cause)
        except OSError as error:
            return Outcome(f"the driver cannot go on: {error}", "DriverFailed")
        except Exception as error:  # whatever happens, the job must end and say why
            traceback.print_exc()
            return Outcome(f"the driver failed: {error!r}", "DriverFailed")

    def _evaluate(self) -> Outcome:
        options = self._options
        uploader = Uploader(self._work / layout.UPLOAD_SOCKET) if options.upload_to_oci else None
        env = preparation.environment(self._work, options.ca_bundle)
        preparation.write_task_files(Path(options.task_files), Path(options.task_path), self._work, env)
        directory = self._run_directory()
        argv = list(options.program)
        if "--output_path" in argv[:-1]:
            argv[argv.index("--output_path") + 1] = str(directory)
        if options.detect_device and "--device" not in argv:
            argv += ["--device", self._device(argv[0], env)]
        try:
            self._run_program(argv, env)
        finally:
            written = outputs.gather(directory, self._output)
        try:
            outcome = Outcome(outputs=outputs.collect(written, self._work / "bundle", options.bundle_limit))
        except ValueError as error:
            raise Failure("NoResults", f"{error}\n{self.tail()}".strip()) from None
        return self._published(outcome, written, uploader) if uploader else outcome

    def _run_directory(self) -> Path:
        directory = self._output / f"run-{time.strftime('%Y%m%dT%H%M%S')}-{os.urandom(4).hex()}"
        try:
            directory.mkdir(parents=True)
        except OSError as error:
            problem = f"user {os.getuid()} cannot write to {self._output} ({error.strerror})"
            remedy = "a claim may need pod.securityContext.fsGroup"
            raise Failure("OutputNotWritable", f"{problem}; {remedy}") from None
        return directory

    def _device(self, python: str, env: dict[str, str]) -> str:
        if not preparation.has_accelerator():
            return "cpu"
        code = self._wait_for([python, "-c", preparation.DEVICE_PROBE], env, b"", [], [])
        if code not in (0, preparation.NO_CUDA):
            raise Failure("DeviceProbeFailed", f"torch could not say whether there is a GPU\n{self.tail()}")
        return "cpu" if code else "cuda"

    def _run_program(self, argv: list[str], env: dict[str, str]) -> None:
        consent = b"y\n" if self._options.allow_code_execution else b""
        kills_before = explanation.oom_kills()
        stdout, stderr = (self._log(name) for name in _LOGS)
        if code := self._wait_for(argv, env, consent, stdout, stderr):
            cause, headline = explanation.ending(code, explanation.oom_kills() > kills_before)
            tail = self.tail()
            if code > 0:
                with self._lock:
                    errors = explanation.redacted("\n".join(self._progress.logged_errors), self._secrets)
                headline += explanation.offline_remark(argv, env, errors) + explanation.complaint(tail)
            raise Failure(cause, f"{headline}\n{tail}".strip())

    def _log(self, name: str) -> list[Sink]:
        with contextlib.suppress(OSError):  # an earlier run may have left it under another user
            return [writer(os.open(self._output / name, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o666))]
        return []

    def _wait_for(
        self, argv: list[str], env: dict[str, str], stdin: bytes, stdout: list[Sink], stderr: list[Sink]
    ) -> int:
        stdout = [*stdout, writer(sys.stdout.fileno())]
        stderr = [self._feed, *stderr, writer(sys.stderr.fileno())]
        with self._lock:
            if self._stopping:
                raise Failure("Stopped", "the driver was stopped before the program began")
            try:
                program = self._program = Program(argv, env, stdin, stdout, stderr)
            except OSError as error:
                raise Failure("ContainerStartError", f"{argv[0]} cannot be run: {error.strerror}") from None
        return program.wait()

    def _feed(self, data: bytes) -> None:
        with self._lock:
            self._progress.feed(data)

    def _published(self, outcome: Outcome, written: list[File], uploader: Uploader) -> Outcome:
        logs = [File(self._output / name, name) for name in _LOGS if (self._output / name).is_file()]
        try:
            reference = uploader.publish([*written, *logs])
        except Failure as failure:
            return replace(outcome, message=str(failure), cause=failure.cause)
        return replace(outcome, published=reference)
