"""ML policies. Each sizes the steps, and tells a framework's processes how to find each other."""

from collections.abc import Callable

from ebb.kinds.trainjob.policies import jax, mpi, plain, torch, xgboost
from ebb.kinds.trainjob.policies.draft import Draft

_POLICIES: dict[str, Callable[[Draft], None]] = {
    "torch": torch.apply,
    "mpi": mpi.apply,
    "jax": jax.apply,
    "xgboost": xgboost.apply,
}


def apply(draft: Draft) -> None:
    chosen = (apply for name, apply in _POLICIES.items() if getattr(draft.policy, name) is not None)
    next(chosen, plain.apply)(draft)
