"""Kubernetes quantities as exact numbers, and what a pod asks of a node."""

import math
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction

from ebb.objects import Obj, dig

Resources = dict[str, Fraction]

_BINARY = {suffix: 1024**power for power, suffix in enumerate(("Ki", "Mi", "Gi", "Ti", "Pi", "Ei"), 1)}
_DECIMAL = {"n": -9, "u": -6, "m": -3, "": 0, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}
_QUANTITY = re.compile(
    r"(?P<number>[+-]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30}))"
    r"(?:[eE](?P<exponent>[+-]?\d{1,2})|(?P<suffix>[KMGTPE]i|[numkMGTPE]?))",
    re.ASCII,
)


def parse(value: object) -> Fraction:
    """Raises ValueError for what is no quantity."""
    match = _QUANTITY.fullmatch(str(value))
    if not match:
        raise ValueError("must be a quantity such as 2, 500m or 4Gi")
    number, suffix = Fraction(match["number"]), match["suffix"]
    if suffix in _BINARY:
        return number * int(_BINARY[suffix])
    return number * Fraction(10) ** (int(match["exponent"]) if suffix is None else _DECIMAL[suffix])


def render(amount: Fraction) -> str:
    """The shortest exact spelling, rounded up to a billionth as the API server does."""
    if amount.denominator == 1:
        whole = amount.numerator
        units = {"": 1} | {s: 10**power for s, power in _DECIMAL.items() if power > 0} | _BINARY
        return min((f"{whole // unit}{s}" for s, unit in units.items() if whole % unit == 0), key=len)
    for suffix in ("m", "u"):
        scaled = amount * 10 ** -_DECIMAL[suffix]
        if scaled.denominator == 1:
            return f"{scaled}{suffix}"
    return f"{math.ceil(amount * 10**9)}n"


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
