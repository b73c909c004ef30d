"""Read, decide, write; and again on the answers, until nothing is left. A conflict restarts it."""

from collections.abc import Callable
from datetime import datetime

from ebb import kinds
from ebb.core import apis, writes
from ebb.core.errors import Conflict, InternalServerError, Refused, TransientError
from ebb.core.snapshot import Snapshot
from ebb.core.writes import Announce, Confirm, Event, SetStatus, Upload, Wake, Write
from ebb.kube.executor import Executor
from ebb.runtime import log
from ebb.runtime.hint import Hint
from ebb.runtime.log import Invocation, Transition
from ebb.runtime.shared_reads import SharedReads

Decide = Callable[[Snapshot, Hint], list[Write]]
Then = Callable[[Snapshot, Hint], list[str]]  # the functions whose turn it is after a pass
Clock = Callable[[], datetime]

_MAX_CONFLICTS = 8
_MAX_ROUNDS = 24


class Runner:
    def __init__(self, decide: Decide, executor: Executor, clock: Clock, *, one_status: bool = False) -> None:
        self._decide = decide
        self._executor = executor
        self._clock = clock
        self._shared_reads = SharedReads()
        self._one_status = one_status  # a driver always has new progress, so its reader must stop itself

    def run(self, hint: Hint, invocation: Invocation, then: Then | None = None) -> None:
        """Raises TransientError if the event should come again, and otherwise Refused or Blocked."""
        while True:
            snapshot = Snapshot(self._executor.client, self._clock(), is_first_try=not invocation.conflicts)
            try:
                snapshot.get(hint.ref)  # first, so that a job sees all that was applied before it
                snapshot.share = self._shared_reads.from_now()
                self._rounds(snapshot, hint, invocation)
                invocation.turns = then(snapshot, hint) if then else []
                return
            except Conflict:
                invocation.conflicts += 1
                if invocation.conflicts == _MAX_CONFLICTS:
                    raise
            finally:
                invocation.calls += snapshot.reads
                if "settings" in vars(snapshot):
                    invocation.otlp_endpoint = snapshot.settings.text("otlp-endpoint")

    def _rounds(self, snapshot: Snapshot, hint: Hint, invocation: Invocation) -> None:
        ref = hint.ref
        for _ in range(_MAX_ROUNDS):
            plan = snapshot.pending(self._decide(snapshot, hint))
            while plan and isinstance(plan[-1], Confirm):
                plan.pop()
            if not plan:
                if not invocation.writes and snapshot.get(ref) is None:
                    invocation.outcome = "absent"
                return
            if ref.api in kinds.JOB_APIS and not snapshot.settings.serves(ref.api.kind, ref.namespace):
                return
            is_whole = self._perform(plan, snapshot, hint, invocation)
            if is_whole and self._one_status and any(isinstance(write, SetStatus) for write in plan):
                return
        raise TransientError(f"the decision had not come to rest after {_MAX_ROUNDS} rounds")

    def _perform(self, plan: list[Write], snapshot: Snapshot, hint: Hint, invocation: Invocation) -> bool:
        """False after a refusal, which the next round gets to see. It may not ask for the same again."""
        for write in plan:
            if refusal := snapshot.refusal_of(write):
                raise self._give_up(write, refusal, snapshot, hint)
            invocation.calls += not isinstance(write, Announce | Upload | Wake)
            try:
                self._executor.perform(write, snapshot)
            except Refused as error:
                snapshot.refusals[writes.target(write)] = error
                return False
            except InternalServerError as error:
                self._warn(
                    "WriteFailed",
                    f"{log.describe(write)} failed, and is tried again: {error}",
                    snapshot,
                    hint,
                )
                raise
            if identity := writes.identity(write):
                snapshot.performed.add(identity)
            if not isinstance(write, Confirm):
                invocation.writes.append(log.describe(write))
            if isinstance(write, SetStatus):
                invocation.transitions += _transitions(write, snapshot)
        return True

    def _give_up(self, write: Write, refusal: Refused, snapshot: Snapshot, hint: Hint) -> Exception:
        message = f"{log.describe(write)} was refused: {refusal}"
        if refusal.code in (0, 500):
            return InternalServerError(message) if refusal.code else TransientError(message)
        self._warn("WriteRefused", message, snapshot, hint)
        return Refused(refusal.code, message)

    def _warn(self, reason: str, message: str, snapshot: Snapshot, hint: Hint) -> None:
        if job := snapshot.get(hint.ref):
            self._executor.perform(Event(job, reason, message, warning=True), snapshot)


def _transitions(write: SetStatus, snapshot: Snapshot) -> list[Transition]:
    ref = apis.ref_of(write.obj)
    job = snapshot.get(ref)
    if ref.api not in kinds.JOB_APIS or job is None:
        return []
    kind = kinds.load(ref.api)
    before, after = kind.stored(write.obj).phase, kind.stored(job)
    return [] if before is after.phase else [Transition(job, before, after)]
