"""Parses a job, with the checks of its name."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from ebb.core import objects
from ebb.core.errors import Fault, Invalid
from ebb.core.objects import Obj
from ebb.kinds import schema
from ebb.kinds.shared.kubeflow.model import NAME, NAME_FORM, NAME_LENGTH

S = TypeVar("S", bound=schema.Model)


def parse(
    job: Obj, model: type[S], workers: Callable[[S], int], check: Callable[[S], Iterable[Fault]], reason: str
) -> S:
    """Raises Invalid."""
    name = objects.name(job)
    faults = [] if re.fullmatch(NAME, name) else [Fault("metadata.name", NAME_FORM)]
    try:
        spec = schema.parse(model, job.get("spec") or {})
    except Invalid as error:
        raise Invalid([*faults, *error.faults], reason) from None
    if len(f"{name}-worker-{max(workers(spec) - 1, 0)}") > 63:
        faults.append(Fault("metadata.name", NAME_LENGTH))
    if faults := [*faults, *check(spec)]:
        raise Invalid(faults, reason)
    return spec
