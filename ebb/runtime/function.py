"""One of the four functions: what it decides, and how that meets a cluster."""

import logging
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from ebb.core.apis import Ref
from ebb.core.errors import Blocked, Denied, InternalServerError, Refused, TransientError
from ebb.core.snapshot import Snapshot
from ebb.core.well_known import ADMIT, POLL, SHUTDOWN
from ebb.core.writes import Event, Wake
from ebb.kube.executor import Executor
from ebb.runtime import catch_up, finalizers, probe, pruning, sweep
from ebb.runtime import hint as hints
from ebb.runtime.coalescer import Coalescer
from ebb.runtime.hint import Hint, Probe, Restart, Subject, Unrelated
from ebb.runtime.log import Invocation
from ebb.runtime.runner import Clock, Decide, Runner, Then

_OTHERS = (ADMIT, POLL, SHUTDOWN)
_WAKE_RETRIES = 5
_log = logging.getLogger("ebb")


@dataclass(frozen=True)
class Router:
    """Names the functions that have something to do about an event."""

    by_payload: Callable[[Hint], list[str] | None]  # None asks for a pass
    after_pass: Then


@dataclass(frozen=True)
class Function:
    name: str
    decide: Decide
    one_status: bool = False
    # The function that gets every event. It also renews the Lease, and makes up for a restart of the source.
    router: Router | None = None


def _now() -> datetime:
    return datetime.now(UTC)


class Instance:
    """A function at work in one process."""

    def __init__(
        self,
        function: Function,
        executor: Executor,
        clock: Clock = _now,
        report: Callable[[Invocation], None] = Invocation.emit,
    ) -> None:
        self.function = function
        self.executor = executor
        self.clock = clock
        self._report = report
        self._runner = Runner(function.decide, executor, clock, one_status=function.one_status)
        self._coalescer = Coalescer()
        self._dispatcher = catch_up.Dispatcher(sweep.LEASE)
        self._otlp_endpoint = ""

    def handle(self, subject: Subject, event_id: str = "", traceparent: str = "") -> str:
        """The outcome, in a word. Raises TransientError if the event should be sent again."""
        outcome = self._handle(subject, event_id, traceparent)
        if self.function.router:
            self._keep_watch(subject)
        return outcome

    def _handle(self, subject: Subject, event_id: str, traceparent: str) -> str:
        router = self.function.router
        if isinstance(subject, Probe):
            if probe.answer(
                self.executor.client, subject.ref, self.function.name, bool(router), self.clock()
            ):
                self._hand_over(Hint(subject.ref), _OTHERS if router else ())
            return "ok"
        if isinstance(subject, Unrelated) and subject.ref:
            found = self.executor.client.get(subject.ref)
            subject = hints.about(found) if found else subject
        if isinstance(subject, Unrelated) or (isinstance(subject, Restart) and not router):
            return "skipped"
        if isinstance(subject, Hint) and router and (turns := router.by_payload(subject)) is not None:
            self._hand_over(subject, turns)
            return "skipped"
        outcomes = ["merged"]

        def once() -> None:
            ref = subject.ref if isinstance(subject, Hint) else None
            with self._recorded(Invocation(self.function.name, ref, event_id, traceparent)) as invocation:
                if isinstance(subject, Hint):
                    self._pass(subject, invocation)
                elif isinstance(subject, Restart):
                    catch_up.begin(self.executor.client, self.clock())
                    invocation.writes.append(f"Apply PingSource/{catch_up.TIMER.name}")
                else:
                    self._sweep(subject.is_routine, invocation)
            outcomes.append(invocation.outcome)

        self._coalescer.run(subject, once, subject.ref if isinstance(subject, Hint) else None)
        return outcomes[-1]

    def _pass(self, hint: Hint, invocation: Invocation) -> None:
        router = self.function.router
        try:
            self._runner.run(hint, invocation, router.after_pass if router else None)
        except Exception as error:
            # A fault that may last must not keep a cancel from `shutdown`.
            is_passing = isinstance(error, TransientError) and not isinstance(error, InternalServerError)
            if router and not is_passing:
                self._hand_over(hint, [name for name in _OTHERS if name != POLL or hint.may_poll])
            raise
        self._hand_over(hint, invocation.turns)

    def _hand_over(self, hint: Hint, functions: Iterable[str]) -> None:
        for function in functions:
            self.executor.wake(Wake(hint.ref, function, hint.changed))

    def _keep_watch(self, subject: Subject) -> None:
        client = self.executor.client
        self._dispatcher.look(client, self.clock())
        changed = subject.changed if isinstance(subject, Hint) else None
        for namespace in finalizers.bound_namespaces():
            if isinstance(subject, hints.Sweep) or (changed and finalizers.concerns(changed, namespace)):
                self._coalescer.run(namespace, partial(finalizers.keep_rights, client, namespace))

    def _sweep(self, is_routine: bool, invocation: Invocation) -> None:
        client, began = self.executor.client, self.clock()
        snapshot = Snapshot(client, began)
        config = snapshot.settings
        invocation.otlp_endpoint = config.text("otlp-endpoint")
        count = 0
        for count, ref in enumerate(sweep.unsettled_objects(client, config, began, is_routine), 1):  # noqa: B007
            if self.executor.outbox:
                self._wake(ref)
            else:
                self._visit(ref, invocation.event_id)
        invocation.writes += [f"Wake {count} objects"] if count else []
        if self.function.router:
            sweep.renew_lease(client, self.clock())
            invocation.writes.append(f"Apply Lease/{sweep.LEASE.name}")
            if catch_up.end_if_done(client, began):
                invocation.writes.append(f"Delete PingSource/{catch_up.TIMER.name}")
            if dropped := pruning.prune(self.executor, snapshot):
                invocation.writes.append(f"Delete {dropped} objects of the history")

    def _wake(self, ref: Ref) -> None:
        """A sweep that fails starts again from the top, which adds most to a Broker that is already slow."""
        for _ in range(_WAKE_RETRIES):
            with suppress(TransientError):
                return self.executor.wake(Wake(ref))
        return self.executor.wake(Wake(ref))

    def _visit(self, ref: Ref, event_id: str) -> None:
        """With no Broker to spread the work, a function does its own part."""
        try:
            self.handle(Hint(ref), event_id)
        except Exception:  # it has been logged, and one job must not keep the sweep from the rest
            return

    @contextmanager
    def _recorded(self, invocation: Invocation) -> Iterator[Invocation]:
        began = time.perf_counter()
        try:
            yield invocation
        except (Refused, Blocked) as error:
            invocation.outcome, invocation.error = "refused", str(error)
            if isinstance(error, Blocked) and invocation.job:
                self._warn(invocation.job, error.reason, f"{self.function.name} cannot go on: {error}")
        except TransientError as error:
            invocation.outcome, invocation.error = "retry", str(error)
            raise
        except Exception as error:
            # Only the type: the text of an unforeseen error could hold anything that the job does.
            invocation.outcome, invocation.error = "error", type(error).__name__
            if invocation.job:
                message = f"{self.function.name} had an internal error ({invocation.error}); see its log"
                self._warn(invocation.job, "InternalError", message)
            raise
        finally:
            invocation.duration = time.perf_counter() - began
            self._report(invocation)
            self._export(invocation)

    def _warn(self, ref: Ref, reason: str, message: str) -> None:
        snapshot = Snapshot(self.executor.client, self.clock())
        try:
            if job := snapshot.get(ref):
                self.executor.perform(Event(job, reason, message, warning=True), snapshot)
        except (Denied, TransientError, Refused) as error:
            _log.warning("could not create an Event for %s: %s", ref, error)

    def _export(self, invocation: Invocation) -> None:
        if invocation.otlp_endpoint is not None:
            self._otlp_endpoint = invocation.otlp_endpoint
        if endpoint := self._otlp_endpoint or os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT"):
            try:
                from ebb.runtime import telemetry  # an extra, and heavy

                telemetry.record(endpoint, invocation)
            except ImportError as error:
                _log.warning("telemetry needs the extra `telemetry`: %s", error)
            except Exception as error:
                _log.warning("telemetry was not sent: %s", error)
