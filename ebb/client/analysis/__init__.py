"""Comparing, reporting and exporting finished evaluations. Their libraries come with extras."""

from collections.abc import Iterator
from contextlib import contextmanager

from ebb.core.errors import EbbError


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Around the import of what needs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise EbbError(f"this needs {error.name}. In Ebb's checkout, run: pip install '.[{name}]'") from None
