"""The driver's side of the journal: it has the hook installed, and knows how much is yet to be stored."""

from __future__ import annotations

import contextlib
import os
import threading
from argparse import Namespace
from pathlib import Path
from typing import Any

from . import items, layout
from .journal import Orders, Report
from .outcome import Failure

_PRELUDE = """
import runpy, sys
sys.path.append({archive!r})
from {package} import hook, items
items.install({items!r})
"""
_JOURNAL = "hook.install(hook.Orders(*{!r}))\n"
_STARTS = {
    "-m": "runpy.run_module({!r}, run_name='__main__', alter_sys=True)",
    "-c": "exec({!r})",
}


class Keeper:
    def __init__(self, options: Namespace) -> None:
        self.file = Path(options.work_dir, layout.OWN_JOURNAL)
        self.stored = 0
        self._is_wanted = bool(options.journal or options.shard or options.score_only)
        shard, shards = options.shard or (0, 0)
        self._orders = Orders(
            options.journal_dir,
            str(self.file),
            f"{self.file}.report",
            options.journal_limit,
            shard,
            shards,
            options.score_only,
        )
        self._lock = threading.Lock()
        self._size = 0
        self._is_closed = False

    def hooked(self, argv: list[str], env: dict[str, str]) -> list[str]:
        if len(argv) < 3 or argv[1] not in _STARTS or not (self._is_wanted or "lm_eval" in argv[2]):
            return argv
        archive = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
        prelude = _PRELUDE.format(
            archive=archive, package=__package__, items=str(self.file.parent / items.NAME)
        )
        if self._is_wanted:
            # A task that orders a set must build the same prompts again.
            env.setdefault("PYTHONHASHSEED", "0")
            prelude += _JOURNAL.format(tuple(self._orders))
        return [argv[0], "-c", prelude + _STARTS[argv[1]].format(argv[2]), *argv[3:]]

    def failure(self, crash: Failure | None) -> Failure | None:
        """Why the program failed, where the hook knows better."""
        report = Report.read(self._orders.report)
        if report.cause:
            return Failure(report.cause, report.remark)
        if not crash and (self._orders.shards or self._orders.score_only) and report.answered != report.share:
            return Failure(
                layout.CANNOT_SHARD, "the evaluation cannot be sharded: lm-eval went round the hook"
            )
        return crash

    def status(self) -> dict[str, Any]:
        if not self._is_wanted:
            return {}
        report, is_closed = Report.read(self._orders.report), self._is_closed
        remark = "" if report.cause else report.remark
        counts = {"size": self._measure(), "answered": report.answered, "total": report.total}
        return {**counts, "remark": remark, "stopping": is_closed}

    def close(self) -> None:
        """A line that the dying program still adds is not offered, so one visit can store all."""
        self._measure()
        self._is_closed = True

    def has_unstored(self) -> bool:
        return self._measure() > self.stored

    def _measure(self) -> int:
        with self._lock, contextlib.suppress(OSError), self.file.open("rb") as file:
            if not self._is_closed:
                file.seek(self._size)
                self._size += file.read().rfind(b"\n") + 1
        return self._size
