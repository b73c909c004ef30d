"""What one invocation has seen of the cluster. Each thing is read when first asked for, and only once."""

import builtins
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, Protocol, TypeVar, cast

from ebb.core import apis, compact, objects, settings, writes
from ebb.core.apis import Api, Ref
from ebb.core.errors import Refused, Unreachable
from ebb.core.lazy import lazy
from ebb.core.objects import Obj
from ebb.core.settings import Settings
from ebb.core.writes import Delete, Write

T = TypeVar("T")
Selector = Mapping[str, str | None]  # labels that must match; None matches any value
Share = Callable[[Ref, Callable[[Ref], Obj | None]], Obj | None]  # another pass's answer, or that of the call


def matches(obj: Obj, selector: Selector) -> bool:
    labels = objects.labels(obj)
    return all(key in labels and value in (None, labels[key]) for key, value in selector.items())


class Source(Protocol):
    """Where objects come from. An API that is not installed has no objects."""

    def get(self, ref: Ref) -> Obj | None: ...

    def events(self, about: Obj) -> list[Obj]: ...

    def list(self, api: Api, namespace: str = "", selector: Selector | None = None) -> list[Obj]: ...

    def serves(self, api: Api) -> bool: ...

    def exec(self, pod: Obj, container: str, command: Sequence[str], limit: int) -> bytes: ...

    def log(self, pod: Obj, query: Mapping[str, str | int], silence: float) -> Iterator[bytes]: ...


class Fixed:
    """A source that holds the given objects and nothing else: files for `ebb render`, rows for tests."""

    def __init__(self, contents: Iterable[Obj] = (), served: Iterable[Api] = ()) -> None:
        self._objects = {apis.ref_of(obj): obj for obj in contents}
        self._served = set(served)

    def get(self, ref: Ref) -> Obj | None:
        return self._objects.get(ref)

    def events(self, about: Obj) -> list[Obj]:
        found = self.list(apis.EVENT, objects.namespace(about))
        return [event for event in found if objects.dig(event, "involvedObject", "uid") == objects.uid(about)]

    def list(self, api: Api, namespace: str = "", selector: Selector | None = None) -> list[Obj]:
        return [
            obj
            for ref, obj in self._objects.items()
            if ref.api == api and namespace in ("", ref.namespace) and matches(obj, selector or {})
        ]

    def serves(self, api: Api) -> bool:
        return api in self._served

    def exec(self, pod: Obj, container: str, command: Sequence[str], limit: int) -> bytes:
        raise Unreachable("there is no cluster")

    def log(self, pod: Obj, query: Mapping[str, str | int], silence: float) -> Iterator[bytes]:
        raise Unreachable("there is no cluster")


class Snapshot:
    """Objects that come out of here are shared: copy before changing one."""

    def __init__(self, source: Source, now: datetime, *, is_first_try: bool = False) -> None:
        self.source = source
        self.now = now
        self.is_first_try = is_first_try  # of an invocation, which reads everything again after a conflict
        self.share: Share = lambda ref, get: get(ref)
        self.reads = 0
        self.changes = 0  # the writes to objects that it has taken in
        self.refusals: dict[Ref | str, Refused] = {}  # this invocation's, by object or by upload URL
        self.performed: set[Hashable] = set()  # the writes that leave no trace to read, by `writes.identity`
        self._objects: dict[Ref, Obj | None] = {}
        self._lists: dict[tuple[Api, str, frozenset[tuple[str, str | None]]], dict[Ref, Obj]] = {}
        self._served: dict[Api, bool] = {}
        self._other: dict[Hashable, Any] = {}
        self._written: Obj | None = None

    def once(self, key: Hashable, read: Callable[[], T]) -> T:
        """For what is not an object."""
        if key not in self._other:
            self._other[key] = read()
        return cast(T, self._other[key])

    def get(self, ref: Ref) -> Obj | None:
        if ref not in self._objects:
            self.reads += 1
            self._objects[ref] = self.source.get(ref)
        return self._objects[ref]

    def get_common(self, ref: Ref) -> Obj | None:
        """For what many jobs use. It is newer than the job, but may be older than this pass's other reads."""
        if ref not in self._objects:
            self._objects[ref] = self.share(ref, self.get)
        return self._objects[ref]

    def known(self, ref: Ref) -> Obj | None:
        """Without a read."""
        return self._objects.get(ref)

    def events(self, about: Obj) -> list[Obj]:
        key = ("events", objects.uid(about))
        self.reads += key not in self._other
        return self.once(key, lambda: self.source.events(about))

    def list(self, api: Api, namespace: str = "", selector: Selector | None = None) -> list[Obj]:
        key = (api, namespace, frozenset((selector or {}).items()))
        if key not in self._lists:
            self.reads += 1
            self._lists[key] = {apis.ref_of(obj): obj for obj in self.source.list(api, namespace, selector)}
            for ref, obj in self._lists[key].items():
                self._objects.setdefault(ref, obj)
        return list(self._lists[key].values())

    def serves(self, api: Api) -> bool:
        if api not in self._served:
            self.reads += 1
            self._served[api] = self.source.serves(api)
        return self._served[api]

    @lazy
    def settings(self) -> Settings:
        config = self.get_common(Ref(apis.CONFIG_MAP, settings.NAMESPACE, settings.CONFIG_NAME))
        return Settings(objects.dig(config, "data"))

    def is_done(self, write: Write) -> bool:
        if isinstance(write, Delete):
            return objects.is_terminating(write.obj)
        return writes.identity(write) in self.performed

    def pending(self, asked: Iterable[Write]) -> builtins.list[Write]:
        return [write for write in asked if not self.is_done(write)]

    def refusal_of(self, write: Write) -> Refused | None:
        return self.refusals.get(writes.target(write))

    def assuming(self, made: Iterable[Obj]) -> "Snapshot":
        """For reads by name and lists, as if these had been created."""
        later = Snapshot(cast(Source, self), self.now)
        later._objects = {apis.ref_of(obj): obj for obj in made}
        return later

    def absorb(self, ref: Ref, obj: Obj | None) -> None:
        """Take in the answer to a write, so that the next round sees it without another read."""
        if obj is not None:
            self.changes += 1
            obj = self._written = compact.like(obj, self._objects.get(ref) or self._written)
        self._objects[ref] = obj
        for (api, namespace, selector), members in self._lists.items():
            if api != ref.api or namespace not in ("", ref.namespace):
                continue
            if obj is not None and matches(obj, dict(selector)):
                members[ref] = obj
            else:
                members.pop(ref, None)
