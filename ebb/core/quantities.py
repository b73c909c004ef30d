"""Kubernetes quantities as exact numbers, and what a pod asks of a node."""

import math
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from importlib import util
from importlib.machinery import PathFinder
from typing import Any

from ebb.core.objects import Obj, dig

Resources = dict[str, Fraction]

_SUFFIXES = ("", *"kMGTPE", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei", *"mun")
# The library also takes what the API server refuses, such as 1K, "1 Gi" and NaN.
_VALID = re.compile(
    rf"[+-]?(\d{{1,30}}(\.\d{{0,30}})?|\.\d{{1,30}})([eE][+-]?\d\d?|{'|'.join(_SUFFIXES)})", re.ASCII
)


def _library() -> Any:
    """kubernetes.utils.quantity by itself. Its package would add 0.3 s and 36 MiB to a cold start."""
    package: Any = util.find_spec("kubernetes")
    spec: Any = PathFinder.find_spec("quantity", [f"{package.submodule_search_locations[0]}/utils"])
    spec.loader.exec_module(module := util.module_from_spec(spec))
    return module


_parse_quantity = _library().parse_quantity


def parse(value: object) -> Fraction:
    """Raises ValueError for what is no quantity."""
    return _parse(str(value))


@lru_cache(maxsize=256)
def _parse(text: str) -> Fraction:
    if not _VALID.fullmatch(text):
        raise ValueError("must be a quantity such as 2, 500m or 4Gi")
    return Fraction(_parse_quantity(text))


@lru_cache(maxsize=256)
def render(amount: Fraction) -> str:
    """The shortest exact spelling, rounded up to a billionth as the API server does."""
    rounded = Fraction(math.ceil(amount * 10**9), 10**9)
    counts = {suffix: rounded / parse(f"1{suffix}") for suffix in _SUFFIXES}
    return min((f"{count}{suffix}" for suffix, count in counts.items() if count.denominator == 1), key=len)


def render_all(resources: Mapping[str, Fraction]) -> dict[str, str]:
    return {name: render(amount) for name, amount in sorted(resources.items())}


def requests(holder: Obj) -> Resources:
    """The `resources` of a container or a pod spec. A limit stands in for a missing request."""
    given = dig(holder, "resources", "limits", default={}) | dig(holder, "resources", "requests", default={})
    return {name: parse(value) for name, value in given.items()}


def total(parts: Iterable[Mapping[str, Fraction]]) -> Resources:
    sums: Resources = {}
    for part in parts:
        for name, amount in part.items():
            sums[name] = sums.get(name, Fraction()) + amount
    return sums


def pod_requests(spec: Obj) -> Resources:
    """What the scheduler counts: containers and sidecars together, or the costliest init step if more."""
    sidecars: Resources = {}
    steps = []
    for container in spec.get("initContainers") or []:
        steps.append(total([sidecars, requests(container)]))
        if container.get("restartPolicy") == "Always":
            sidecars = steps[-1]
    needed = total([sidecars, *map(requests, spec.get("containers") or [])])
    for step in steps:
        needed |= {name: max(amount, needed.get(name, amount)) for name, amount in step.items()}
    # A pod-level request wins; a pod-level limit counts only where no container asks.
    stated = dig(spec, "resources", "requests", default={})
    needed |= {
        name: amount for name, amount in requests(spec).items() if name in stated or name not in needed
    }
    overhead = {name: parse(value) for name, value in (spec.get("overhead") or {}).items()}
    return total([needed, overhead])


def sum_requests(groups: Iterable[tuple[int, Obj]]) -> dict[str, str]:
    """The requests of so many pods of each pod spec."""
    scaled = (
        {name: amount * count for name, amount in pod_requests(spec).items()}
        for count, spec in groups
        if count > 0
    )
    return render_all(total(scaled))
