"""Ebb: a Kubernetes control plane for ML jobs that scales to zero."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ebb.client.analysis.comparison import compare as compare


def __getattr__(name: str) -> object:
    """The Python API is imported on first use, since every function and command imports this package."""
    if name != "compare":
        raise AttributeError(f"module 'ebb' has no attribute {name!r}")
    from ebb.client.analysis import extra

    with extra("compare"):
        from ebb.client.analysis.comparison import compare
    return compare
