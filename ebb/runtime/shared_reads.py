"""Passes that overlap share their reads of what many jobs use. It saves work; nothing depends on it."""

import itertools
import threading
from collections.abc import Callable
from weakref import WeakValueDictionary

from ebb.core.apis import Ref
from ebb.core.objects import Obj
from ebb.core.snapshot import Share


class _Read(threading.Event):
    """It is set when it has ended. One that failed has no answer."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number
        self.answers: list[Obj | None] = []


class SharedReads:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._numbers = itertools.count()
        self._latest: WeakValueDictionary[Ref, _Read] = WeakValueDictionary()

    def from_now(self) -> Share:
        """A read that begins after this is as fresh as one that the pass itself might have made."""
        now, used = next(self._numbers), []

        def share(ref: Ref, get: Callable[[Ref], Obj | None]) -> Obj | None:
            with self._lock:
                read, own = self._latest.get(ref), None
                if read is None or read.number < now:
                    read = own = self._latest[ref] = _Read(next(self._numbers))
            used.append(read)  # it is forgotten with the last pass that used it
            if own:
                try:
                    own.answers.append(get(ref))
                finally:
                    own.set()
            read.wait()
            return read.answers[0] if read.answers else get(ref)

        return share
