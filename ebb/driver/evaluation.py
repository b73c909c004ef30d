"""One run, from preparation to outcome."""

from __future__ import annotations

import json
import os
import pkgutil
import sys
import threading
import time
import traceback
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from . import explanation, layout, model_code, outputs, preparation, versions
from .keeper import Keeper
from .logins import Logins
from .masking import Secrets
from .outcome import Failure, Outcome
from .outputs import File
from .program import Program, Sink, writer
from .progress import Progress
from .uploader import Uploader


class Evaluation:
    """`run` blocks its thread. The other methods are for other threads meanwhile."""

    def __init__(self, options: Namespace) -> None:
        self._options = options
        self._work = Path(options.work_dir)
        self._output = Path(options.output_path)
        self._logins = Logins([*options.program, *os.environ.values()])
        self._secrets = Secrets(options.secret_env, options.secret_mount, self._logins.secrets())
        self.keeper = Keeper(options)
        self._lock = threading.Lock()
        self._progress = Progress()
        self._program: Program | None = None
        self._stopping = False

    def bars(self) -> list[dict[str, str]]:
        with self._lock:
            return self._progress.bars()

    def tail(self) -> str:
        with self._lock:
            return explanation.tail(self._progress.last_lines())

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
            outcome = self._evaluate()
        except Failure as failure:
            outcome = Outcome(str(failure), failure.cause)
        except OSError as error:
            outcome = Outcome(f"the driver cannot go on: {error}", "DriverFailed")
        except Exception as error:  # whatever happens, the job must end and say why
            traceback.print_exc()
            outcome = Outcome(f"the driver failed: {error!r}", "DriverFailed")
        return replace(outcome, message=self._secrets.masked(outcome.message)) if outcome.cause else outcome

    def _evaluate(self) -> Outcome:
        options = self._options
        uploads = options.upload_to_oci and not options.shard
        uploader = Uploader(self._work / layout.UPLOAD_SOCKET) if uploads else None
        env = preparation.environment(self._work, options.ca_bundle)
        preparation.link_files(Path(options.user_tasks), Path(options.task_path))
        preparation.write_task_files(Path(options.task_files), Path(options.task_path), self._work, env)
        argv = list(options.program)
        if self._needs_model_code(argv, env):
            at = argv.index("--model_args") + 1
            argv[at] = explanation.with_remote_code(argv[at])
        if "--include_path" in argv[:-1]:
            at = argv.index("--include_path") + 1
            argv[at] = preparation.each_task_once(argv[at], self._work)
        directory = self._run_directory()
        if "--output_path" in argv[:-1]:
            argv[argv.index("--output_path") + 1] = str(directory)
        if options.detect_device and "--device" not in argv:
            argv += ["--device", self._device(argv, env)]
        crash = self._run_program(self.keeper.hooked(versions.adapted(argv, env), env), env, directory)
        self._logins.remove_from(directory)
        crash = self.keeper.failure(crash)
        if options.shard:
            return Outcome(str(crash), crash.cause) if crash else Outcome(layout.SHARD_COMPLETED)
        written = outputs.gather(directory, self._output)
        if crash and self._stopping:
            raise crash  # no outcome: it was cut short
        try:
            collected = outputs.collect(written, self._work / "bundle", options.bundle_limit)
        except ValueError as error:
            raise crash or Failure("NoResults", f"{error}\n{self.tail()}".strip()) from None
        if crash:
            return Outcome(str(crash), crash.cause, collected)
        if "--log_samples" in argv and (missing := collected.missing_samples()):
            more = f", and {len(missing) - 3} more tasks lack rows" if len(missing) > 3 else ""
            problem = f"the samples are incomplete: {', '.join(missing[:3])}{more}"
            message = f"{problem}. The scores are kept. Is the volume at {self._output} full?"
            return Outcome(f"{message}\n{self.tail()}".strip(), "SamplesIncomplete", collected)
        outcome = Outcome(outputs=collected)
        logs = [File(directory / name, name) for name in outputs.LOGS]
        return _published(outcome, [*written, *logs], uploader) if uploader else outcome

    def _needs_model_code(self, argv: list[str], env: dict[str, str]) -> bool:
        """Whether lm-eval has yet to be told to run the model's own code. Fails the run if it may not."""
        model_type, arguments = explanation.option(argv, "--model"), explanation.model_arguments(argv)
        refused = arguments.get("trust_remote_code", "").lower() in ("false", "0", "none")
        allowed = self._options.allow_code_execution
        trusted = allowed and "trust_remote_code" in arguments and not refused
        if trusted or not model_code.sources(model_type, arguments):
            return False
        script = (pkgutil.get_data(__name__, "model_code.py") or b"").decode()
        said = bytearray()
        probe = [argv[0], "-c", script, model_type, json.dumps(arguments)]
        code = self._wait_for(probe, env, b"", [said.extend], [])
        if code not in (0, model_code.FOUND):
            headline = f"the model's configuration cannot be read{explanation.complaint(self.tail())}"
            raise Failure("ModelNotReadable", f"{headline}\n{self.tail()}")
        if code and (refused or not allowed):
            need = "allowCodeExecution: true, and lmes-allow-code-execution on the cluster"
            remedy = "set the model argument trust_remote_code to true" if allowed else f"it needs {need}"
            problem = f"the model {said.decode(errors='replace').strip()} has code of its own (auto_map)"
            raise Failure("CodeExecutionDenied", f"{problem}, which this job may not run: {remedy}")
        return bool(code)

    def _run_directory(self) -> Path:
        directory = self._output / f"run-{time.strftime('%Y%m%dT%H%M%S')}-{os.urandom(4).hex()}"
        try:
            directory.mkdir(parents=True)
            for name in outputs.LOGS:
                (directory / name).touch()
        except OSError as error:
            problem = f"user {os.getuid()} cannot write to {self._output} ({error.strerror})"
            remedy = "a claim may need pod.securityContext.fsGroup"
            raise Failure("OutputNotWritable", f"{problem}; {remedy}") from None
        return directory

    def _device(self, argv: list[str], env: dict[str, str]) -> str:
        if not (self._options.has_gpu or preparation.has_accelerator()):
            return "cpu"
        code = self._wait_for([argv[0], "-c", preparation.DEVICE_PROBE], env, b"", [], [])
        if code not in (0, preparation.NO_CUDA):
            raise Failure("DeviceProbeFailed", f"torch could not say whether there is a GPU\n{self.tail()}")
        is_hidden = env.get("CUDA_VISIBLE_DEVICES") in ("", "-1")
        if code and not is_hidden and model_code.is_local(explanation.option(argv, "--model")):
            raise Failure("GpuNotUsable", f"{explanation.NO_CUDA}\n{self.tail()}".strip())
        return "cpu" if code else "cuda"

    def _run_program(self, argv: list[str], env: dict[str, str], directory: Path) -> Failure | None:
        consent = b"y\n" if self._options.allow_code_execution else b""
        kills_before = explanation.oom_kills()
        stdout, stderr = ([writer(os.open(directory / name, os.O_WRONLY))] for name in outputs.LOGS)
        if code := self._wait_for(argv, env, consent, stdout, stderr):
            cause, headline = explanation.ending(code, explanation.oom_kills() > kills_before)
            tail = self.tail()
            if unknown := versions.unknown_task(code, tail):
                return unknown
            if code > 0:
                with self._lock:
                    errors = "\n".join(self._progress.logged_errors)
                headline += explanation.offline_remark(argv, env, errors) + explanation.complaint(tail)
            return Failure(cause, f"{headline}\n{tail}".strip())
        return None

    def _wait_for(
        self, argv: list[str], env: dict[str, str], stdin: bytes, stdout: list[Sink], stderr: list[Sink]
    ) -> int:
        stdout = [*stdout, writer(sys.stdout.fileno())]
        stderr = [self._feed, *stderr, writer(sys.stderr.fileno())]
        with self._lock:
            if self._stopping:
                raise Failure("Stopped", "the driver was stopped before the program began")
            try:
                program = self._program = Program(argv, env, stdin, stdout, stderr, self._secrets)
            except OSError as error:
                raise Failure("ContainerStartError", f"{argv[0]} cannot be run: {error.strerror}") from None
        return program.wait()

    def _feed(self, data: bytes) -> None:
        with self._lock:
            self._progress.feed(data)


def _published(outcome: Outcome, files: list[File], uploader: Uploader) -> Outcome:
    try:
        return replace(outcome, published=uploader.publish(files))
    except Failure as failure:
        return replace(outcome, message=str(failure), cause=failure.cause)
