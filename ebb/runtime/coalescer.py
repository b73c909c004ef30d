"""Folds a burst of events about one job into at most one more pass. It saves work; nothing depends on it."""

import math
import threading
from collections.abc import Callable, Hashable


class Coalescer:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._awaited: dict[Hashable, float] = {}  # the newest version that was asked for during the pass

    def run(self, key: Hashable, action: Callable[[], int | None], version: int | None = None) -> None:
        """Run `action`, or return at once and leave it to the thread that is at it now.

        `version` is the job's as the event showed it, and `action` gives the one that it came to rest on.
        An event that showed no later one is dealt with already. Any other gets one more pass, and that
        thread's event is not answered before it. So if it fails or dies, one retry stands for all.
        """
        with self._lock:
            if key in self._awaited:
                self._awaited[key] = max(self._awaited[key], version or math.inf)
                return
            self._awaited[key] = 0
        try:
            while True:
                reached = action() or 0
                with self._lock:
                    if self._awaited[key] <= reached:
                        del self._awaited[key]
                        return
                    self._awaited[key] = 0
        except BaseException:
            with self._lock:
                del self._awaited[key]
            raise
