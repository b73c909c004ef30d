"""Ebb's errors, told apart by what their catcher should do."""

from collections.abc import Iterable
from typing import NamedTuple


class EbbError(Exception):
    """A fault whose message is fit to show to a person, with no traceback."""


class NotFound(EbbError, LookupError):
    """There is no such job or run, or it was deleted."""


class Fault(NamedTuple):
    field: str  # such as spec.modelArgs[0].name
    problem: str

    def __str__(self) -> str:
        return f"{self.field}: {self.problem}" if self.field else self.problem


class Invalid(EbbError):
    """The manifest is wrong, and waiting will not fix it."""

    def __init__(self, faults: Iterable[Fault], reason: str = "InvalidSpec") -> None:
        self.faults = list(faults)
        self.reason = reason
        super().__init__("; ".join(map(str, self.faults)))


class Blocked(EbbError):
    """Something that the job needs is not there yet. The job waits, says why, and is looked at again."""

    def __init__(self, reason: str, message: str, remedy: str = "") -> None:
        self.reason = reason
        self.remedy = remedy
        super().__init__(message)


class Denied(Blocked):
    """The API server does not let the caller do this."""

    def __init__(self, message: str) -> None:
        super().__init__("Forbidden", message, "Run `ebb doctor` to see which right is missing.")


class Refused(EbbError):
    """A write was turned down, and would be again if it were repeated now."""

    def __init__(self, code: int, message: str) -> None:
        self.code = code  # an HTTP status; 0 when the refusal did not come from the API server
        super().__init__(message)


class TransientError(EbbError):
    """A fault that a later attempt may not meet: a time-out, a busy server, a cut connection."""


class InternalServerError(TransientError):
    """A plain 500. Most pass, but an admission plug-in gives the same for an object that it cannot judge."""


class Conflict(TransientError):
    """What was read is out of date. Read everything again."""


class Unreachable(TransientError):
    """A command in a pod gave no whole answer. It means "ask again", never an outcome."""
