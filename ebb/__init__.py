"""Ebb: a Kubernetes control plane for ML jobs that scales to zero."""

from importlib import import_module
from typing import TYPE_CHECKING

# Each is imported on first use, since every function and command imports this package.
_PUBLIC = {
    "Client": "client.api",
    "compare": "client.analysis.comparison",
    **dict.fromkeys(("Job", "Jobs", "Scores", "JobFailed", "TimedOut"), "client.handles"),
    **dict.fromkeys(("EbbError", "Denied", "NotFound", "TransientError"), "core.errors"),
    "Rejected": "manifests",
}

if TYPE_CHECKING:
    from ebb.client.analysis.comparison import compare as compare
    from ebb.client.api import Client as Client
    from ebb.client.handles import Job as Job
    from ebb.client.handles import JobFailed as JobFailed
    from ebb.client.handles import Jobs as Jobs
    from ebb.client.handles import Scores as Scores
    from ebb.client.handles import TimedOut as TimedOut
    from ebb.core.errors import Denied as Denied
    from ebb.core.errors import EbbError as EbbError
    from ebb.core.errors import NotFound as NotFound
    from ebb.core.errors import TransientError as TransientError
    from ebb.manifests import Rejected as Rejected
else:  # or type checkers would take any name

    def __getattr__(name: str) -> object:
        if name not in _PUBLIC:
            raise AttributeError(f"module 'ebb' has no attribute {name!r}")
        with import_module("ebb.client.analysis").extra("compare"):
            return getattr(import_module(f"ebb.{_PUBLIC[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *_PUBLIC]
