"""Restart policies, and the count of a run's restarts, which the ledger's notes keep."""

from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta

from ebb.core import diagnosis, objects
from ebb.core.diagnosis import Trouble
from ebb.core.objects import Obj, dig
from ebb.kinds.pytorchjob import members
from ebb.kinds.pytorchjob.model import CONTAINER, ROLES, Spec
from ebb.kinds.view import View

_IN_A_ROW = 6  # restarts of a job without a backoffLimit, each within _RECOVERED of the last
_RECOVERED = timedelta(hours=1)
_FIRST_PAUSE, _LONGEST_PAUSE = 5, 300  # seconds
_SIGNALLED = 128


def policy(view: View, role: str) -> str:
    return str(dig(view.spec, "pytorchReplicaSpecs", role, "restartPolicy") or "OnFailure")


def is_gang(view: View) -> bool:
    """Whether all pods may be started again when one of them fails."""
    return all(policy(view, role) != "Never" for role in ROLES)


def of_pod(view: View, spec: Spec, role: str) -> str:
    """The kubelet would restart one rank alone. A job's only pod is left to it, and keeps its emptyDirs."""
    asked, has_peers = policy(view, role), spec.nodes != "1"
    return "Never" if asked == "ExitCode" or (asked == "OnFailure" and has_peers and is_gang(view)) else asked


def allows(view: View, pod: Obj) -> bool:
    asked = policy(view, members.role_of(pod))
    if asked == "ExitCode":
        return diagnosis.exit_codes(pod).get(CONTAINER, _SIGNALLED) >= _SIGNALLED
    return asked != "Never"


def in_place(pod: Obj) -> tuple[int, Trouble | None]:
    """How often the kubelet has seen the pod's program or an init container fail, and the latest cause."""
    if dig(pod, "spec", "restartPolicy") == "Never" or diagnosis.disruption(pod):
        return 0, None
    beside = {*diagnosis.container_names(pod), *diagnosis.native_sidecars(pod)} - {CONTAINER}
    trouble = diagnosis.pod_trouble(pod, beside)
    down = trouble if trouble and trouble.exit_code is not None else None
    cause = down or diagnosis.last_crash(pod)
    if cause is None or cause.container in beside:
        return 0, None
    statuses = (status for status in diagnosis.container_statuses(pod) if status["name"] not in beside)
    return sum(status.get("restartCount", 0) for status in statuses) + bool(down), cause


@dataclass(frozen=True)
class Notes:
    restarts: int = 0
    in_a_row: int = 0  # which sets the pause
    futile: int = 0  # those of them that suggest a program which always fails
    at: str = ""  # when the latest failure was seen
    cause: str = ""  # its reason and message
    message: str = ""
    start: int = 0  # the ledger's `starts` at that time
    attempt: int = 0  # to which the rest belongs
    in_place: int = 0  # restarts by the kubelet that are counted already
    finished: list[str] = field(default_factory=list)  # pods that ended well and were then deleted

    @staticmethod
    def of(view: View) -> "Notes":
        ledger, empty = view.ledger, vars(Notes())
        notes = Notes(**{k: v for k, v in ledger.notes.items() if k in empty and type(v) is type(empty[k])})
        attempt = ledger.attempt
        return notes if notes.attempt == attempt else replace(notes, attempt=attempt, in_place=0, finished=[])

    def changes(self, view: View) -> Obj | None:
        return asdict(self) if self != Notes.of(view) else None

    def after(self, view: View, failure: Trouble, count: int, is_futile: bool) -> "Notes":
        is_soon = self.at and view.now - objects.parse_time(self.at) < _RECOVERED
        return replace(
            self,
            restarts=self.restarts + count,
            in_a_row=self.in_a_row + 1 if is_soon else 1,
            futile=(self.futile if is_soon else 0) + is_futile,
            at=objects.timestamp(view.now),
            cause=failure.reason,
            message=objects.clip(failure.message, 1024),
            start=view.ledger.starts,
        )

    def excess(self, view: View) -> str:
        """Why no restart follows the latest failure. Empty if one does."""
        limit = view.policy.get("backoffLimit")
        if limit is not None:
            return f"no restart is left (backoffLimit is {limit})" if self.restarts > limit else ""
        advice = "set runPolicy.backoffLimit to allow more"
        return f"{_IN_A_ROW} restarts in a row have not helped; {advice}" if self.futile > _IN_A_ROW else ""

    def is_recent(self, view: View) -> bool:
        """Whether the latest failure came after the job was last started or resumed."""
        return bool(self.at and view.ledger.since) and self.start == view.ledger.starts

    def pause_end(self, view: View) -> datetime | None:
        """When new pods may be made, if that is still to come. The first restart has no pause."""
        if self.in_a_row < 2 or not self.is_recent(view):
            return None
        pause = min(_FIRST_PAUSE << min(self.in_a_row - 2, 16), _LONGEST_PAUSE)
        due = objects.parse_time(self.at) + timedelta(seconds=pause)
        return due if view.now < due else None
