"""Reading for the functions' decisions with a user's narrower RBAC rights."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from ebb.core import apis, settings
from ebb.core.apis import Api, Ref
from ebb.core.errors import Blocked, Denied, Invalid, Unreachable
from ebb.core.objects import Obj
from ebb.core.snapshot import Selector, Source

T = TypeVar("T")


class AsUser:
    """A source that remembers whether a read was denied."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.was_denied = False

    def get(self, ref: Ref) -> Obj | None:
        try:
            return self._tracked(lambda: self._source.get(ref))
        except Denied:
            if ref.api == apis.CONFIG_MAP and ref.namespace == settings.NAMESPACE:
                return None  # use the default settings
            raise

    def events(self, about: Obj) -> list[Obj]:
        return self._tracked(lambda: self._source.events(about))

    def list(self, api: Api, namespace: str = "", selector: Selector | None = None) -> list[Obj]:
        return self._tracked(lambda: self._source.list(api, namespace, selector))

    def serves(self, api: Api) -> bool:
        return self._source.serves(api)

    def exec(self, pod: Obj, container: str, command: Sequence[str], limit: int) -> bytes:
        raise Unreachable("only the functions ask a pod")

    def log(self, pod: Obj, query: Mapping[str, str | int], silence: float) -> Iterator[bytes]:
        raise Unreachable("only the functions ask a pod")

    def _tracked(self, read: Callable[[], T]) -> T:
        try:
            return read()
        except Denied:
            self.was_denied = True
            raise


def optional(read: Callable[[], T]) -> T | None:
    """None if the read is denied, or needs something that is missing or invalid."""
    try:
        return read()
    except (Blocked, Invalid):
        return None
