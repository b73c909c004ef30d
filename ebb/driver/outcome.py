"""How a run ended, and the two forms in which that is reported: the status, and the termination message."""

from __future__ import annotations

import json
import time
from dataclasses import dataclass
from typing import Any

from . import layout, summary
from .outputs import Outputs


class Failure(Exception):
    """The run cannot go on. `cause` is a reason for an Event."""

    def __init__(self, cause: str, message: str) -> None:
        self.cause = cause
        super().__init__(message)


@dataclass(frozen=True)
class Outcome:
    message: str = layout.COMPLETED
    cause: str = ""  # empty for success
    outputs: Outputs | None = None
    published: str = ""

    def status(self) -> dict[str, Any]:
        status = self._head()
        if self.outputs:
            status["results"] = self.outputs.whole or self.outputs.summary(layout.STATUS_CAP // 4)
            status["summarized"] = not self.outputs.whole
            status["files"] = [file.listing() for file in self.outputs.files]
            status.update(self.outputs.for_record)
        return status

    def termination_report(self, limit: int) -> bytes:
        """As much of the outcome as fits, for when the pod ends before anyone has asked."""
        status = self._head()
        if not self.outputs:
            return fitted(status, limit)
        status = json.loads(fitted(status, limit // 2))  # a long message must leave room for the scores
        status["samples"] = len(self.outputs.files) > 1
        whole = _encode({**status, "results": self.outputs.whole})
        if self.outputs.whole and len(whole) <= limit:
            return whole
        status["summarized"] = True
        for room in range(limit, 0, -limit // 16):  # quoting makes the summary grow
            scores = self.outputs.summary(room)
            text = _encode({**status, "results": scores})
            if len(text) <= limit and summary.has_scores(scores):
                return text
        return fitted(status, limit)

    def upstream_line(self) -> str:
        """The last line in the log of upstream's driver, which its clients look for."""
        state = {key: self._head()[key].partition("\n")[0] for key in ("state", "reason", "message")}
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        return f'{now}\tINFO\tdriver\tupdate status: job completed\t{{"state": {_encode(state).decode()}}}'

    def _head(self) -> dict[str, Any]:
        reason = "Failed" if self.cause else "Succeeded"
        head = {"state": "Complete", "reason": reason, "message": self.message}
        return {**head, **{key: value for key in ("cause", "published") if (value := getattr(self, key))}}


def fitted(status: dict[str, Any], limit: int) -> bytes:
    """The status with the middle of its message cut until it fits: a cut by the kubelet would spoil it."""
    message = status["message"]
    keep = len(message) // 2
    while len(text := _encode(status)) > limit and keep > 8:
        keep = keep * 3 // 4
        status = {**status, "message": f"{message[:keep]} ... {message[-keep:]}"}
    return text


def _encode(status: dict[str, Any]) -> bytes:
    return json.dumps(status, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
