"""Kubernetes quantities, such as `250m` and `4Gi`."""

import re
from fractions import Fraction

_SUFFIXES = {"": Fraction(1), "n": Fraction(1, 10**9), "u": Fraction(1, 10**6), "m": Fraction(1, 1000)}
_SUFFIXES |= {unit: Fraction(1000**power) for power, unit in enumerate("kMGTPE", 1)}
_SUFFIXES |= {f"{unit}i": Fraction(1024**power) for power, unit in enumerate("KMGTPE", 1)}
_QUANTITY = re.compile(r"([+-]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})(?:[eE][+-]?\d{1,2}$)?)(\w*)", re.ASCII)


def parse(text: str) -> Fraction:
    parts = _QUANTITY.fullmatch(text)
    if not parts or parts[2] not in _SUFFIXES:
        raise ValueError("must be a quantity such as 2, 500m or 4Gi")
    return Fraction(parts[1]) * _SUFFIXES[parts[2]]
