"""A back end's counts, without the dip that a Job shows while its pods end well."""

from ebb.core import objects
from ebb.core.objects import Obj, dig
from ebb.kinds.shared.pods import STEP_LABEL
from ebb.kinds.trainjob import backends, steps
from ebb.kinds.trainjob.counts import Count, stored_counts
from ebb.kinds.view import View


def steady(view: View, jobset: Obj) -> dict[str, Count]:
    """A pod stops being ready a moment before it counts as succeeded. Meanwhile the stored count stays."""
    counts, stored = dict(backends.of(view).counts(jobset)), stored_counts(view.job)
    for step in steps.of(jobset) if view.ledger.since else []:
        now, before = counts[step.name], stored.get(step.name, Count(step.name))
        has_dipped = now.ready < before.ready and (now.succeeded, now.failed) == (before.succeeded, 0)
        if has_dipped and sum(_is_well(pod, step) for pod in view.pods) >= step.pod_count:
            counts[step.name] = before
    return counts


def _is_well(pod: Obj, step: steps.Step) -> bool:
    if objects.labels(pod).get(STEP_LABEL) != step.name or objects.is_terminating(pod):
        return False
    containers = dig(pod, "status", "containerStatuses", default=[])
    return bool(containers) and all(
        container.get("ready") or dig(container, "state", "terminated", "exitCode") == 0
        for container in containers
    )
