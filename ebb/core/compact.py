"""A job's pods are nearly alike, so memory holds what they have in common only once."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

from ebb.core.objects import Obj

_KINDS = ("Pod", "Job")


def each(objs: Iterable[Obj]) -> Iterator[Obj]:
    """Neighbours share parts: copy before changing one."""
    last = None
    for obj in objs:
        yield (last := like(obj, last))


def like(obj: Obj, other: Obj | None) -> Obj:
    """A pod or Job made of the other's parts where they are equal. Other objects stay as they are."""
    if obj["kind"] not in _KINDS:
        return obj
    # These take more room than the spec, and nothing reads a pod's or a Job's.
    metadata = {key: value for key, value in obj["metadata"].items() if key != "managedFields"}
    shared: Obj = _shared(obj | {"metadata": metadata}, other)
    return shared


def _shared(value: Any, other: Any) -> Any:
    if value == other:
        return other
    if isinstance(value, dict) and isinstance(other, dict):
        return {key: _shared(item, other.get(key)) for key, item in value.items()}
    if isinstance(value, list) and isinstance(other, list):
        return [_shared(item, theirs) for item, theirs in zip_longest(value, other[: len(value)])]
    return value
