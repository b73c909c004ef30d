"""Which part of a job a part of its pod came from."""

import json
from collections import defaultdict
from collections.abc import Iterable

from ebb.core.objects import Obj

_Entries = frozenset[tuple[str, str]]
_MAX_SHARED = 64  # an entry that more mappings have is no sign of which one is meant


class Origins:
    """An index of a job's mappings, so that the cost of one answer does not grow with the job."""

    def __init__(self, mappings: Iterable[tuple[str, Obj]]) -> None:
        self._entries = {path: _entries(mapping) for path, mapping in mappings}
        self._whole = {entries: path for path, entries in sorted(self._entries.items()) if entries}
        self._having: dict[tuple[str, str], list[str]] = defaultdict(list)
        for path, entries in self._entries.items():
            for entry in entries:
                self._having[entry].append(path)
        self._ranked: dict[int, tuple[Obj, _Entries, list[str]]] = {}

    def of(self, holder: Obj, field: str) -> str:
        """The path of the mapping that is most like the faulty one, to which Ebb may have added."""
        if id(holder) not in self._ranked:
            self._ranked[id(holder)] = holder, (entries := _entries(holder)), self._alike(entries)
        _, entries, paths = self._ranked[id(holder)]
        if field not in holder:
            return next((path for path in paths if self._entries[path] <= entries), "")
        faulty = field, _text(holder[field])
        return next((path for path in paths if faulty in self._entries[path]), "")

    def _alike(self, entries: _Entries) -> list[str]:
        """The likeliest first."""
        if entries in self._whole:
            return [self._whole[entries]]
        shared = {path for entry in entries for path in self._having[entry][-_MAX_SHARED:]}
        return sorted(shared, key=lambda path: (len(self._entries[path] & entries), path), reverse=True)


def _entries(mapping: Obj) -> _Entries:
    return frozenset((key, _text(value)) for key, value in mapping.items())


def _text(value: object) -> str:
    return json.dumps(value, sort_keys=True)
