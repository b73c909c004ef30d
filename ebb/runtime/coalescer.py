"""Folds a burst of events about one job into one more pass. It saves work; nothing depends on it."""

import threading
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from weakref import WeakValueDictionary


class Coalescer:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._asked_again: dict[Hashable, bool] = {}
        self._busy: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()

    def run(self, key: Hashable, action: Callable[[], None], job: Hashable = None) -> None:
        """Run `action`, or return at once and leave it to the thread that is at it now.

        That thread's event is not answered until it has run again, so if it fails or dies, the Broker's
        retry of that one event stands for all. Other keys of the same `job` wait, so that a large job is in
        memory once.
        """
        with self._lock:
            is_running = key in self._asked_again
            self._asked_again[key] = is_running
        if is_running:
            return
        try:
            while True:
                with self._lock_of(job or key):
                    action()
                with self._lock:
                    if not self._asked_again[key]:
                        del self._asked_again[key]
                        return
                    self._asked_again[key] = False
        except BaseException:
            with self._lock:
                del self._asked_again[key]
            raise

    def _lock_of(self, job: Hashable) -> AbstractContextManager[object]:
        with self._lock:
            return self._busy.setdefault(job, threading.Semaphore())
