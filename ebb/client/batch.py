"""One look at many jobs, at the cost of one list for each type of child and not of one for each job."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from ebb.core import apis, objects
from ebb.core.apis import Api, Ref
from ebb.core.objects import Obj
from ebb.core.snapshot import Selector, Source

_BULKY = (apis.CONFIG_MAP, apis.SECRET)
FEW = 8  # lists of one shape that are passed on, since the namespace may hold far more than is asked for

_Shape = tuple[Api, str, tuple[str, ...]]  # with the namespace, and the labels that must have a given value
_Values = tuple[str | None, ...]


class Batch:
    """A source for one moment: the API server walks a whole namespace for each list by label."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._asked: Counter[_Shape] = Counter()
        self._indexes: dict[_Shape, dict[_Values, list[Obj]]] = {}

    def get(self, ref: Ref) -> Obj | None:
        return self._source.get(ref)

    def events(self, about: Obj) -> list[Obj]:
        namespace = objects.namespace(about)
        if self._is_rare(shape := (apis.EVENT, namespace, ("involvedObject",))):
            return self._source.events(about)
        if shape not in self._indexes:
            found = self._source.list(apis.EVENT, namespace)
            self._indexes[shape] = _index(found, lambda event: (objects.dig(event, "involvedObject", "uid"),))
        return self._indexes[shape].get((objects.uid(about),), [])

    def list(self, api: Api, namespace: str = "", selector: Selector | None = None) -> list[Obj]:
        wanted = dict(sorted((selector or {}).items()))
        shape = api, namespace, tuple(wanted)
        if api in _BULKY or None in wanted.values() or (wanted and self._is_rare(shape)):
            return self._source.list(api, namespace, selector)
        if shape not in self._indexes:
            found = self._source.list(api, namespace, dict.fromkeys(wanted))
            self._indexes[shape] = _index(found, lambda obj: tuple(map(objects.labels(obj).get, wanted)))
        return self._indexes[shape].get(tuple(wanted.values()), [])

    def serves(self, api: Api) -> bool:
        return self._source.serves(api)

    def exec(self, pod: Obj, container: str, command: Sequence[str], limit: int) -> bytes:
        return self._source.exec(pod, container, command, limit)

    def log(self, pod: Obj, query: Mapping[str, str | int], silence: float) -> Iterator[bytes]:
        return self._source.log(pod, query, silence)

    def _is_rare(self, shape: _Shape) -> bool:
        self._asked[shape] += 1
        return self._asked[shape] <= FEW


def _index(found: list[Obj], key: Callable[[Obj], _Values]) -> dict[_Values, list[Obj]]:
    index = defaultdict(list)
    for obj in found:
        index[key(obj)].append(obj)
    return index
