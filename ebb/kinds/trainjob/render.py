"""A TrainJob's children."""

from ebb.core import objects, work
from ebb.core.objects import Obj
from ebb.kinds.base import Place, PodSet
from ebb.kinds.shared import pods, ssh
from ebb.kinds.trainjob import backends, blueprint, claims, lowering, ownership, runtimes, steps
from ebb.kinds.trainjob.policies import restricted
from ebb.kinds.view import View


def pod_sets(view: View) -> list[PodSet]:
    index = {"podIndexLabel": pods.INDEX_LABEL, "subGroupIndexLabel": lowering.INDEX_LABEL}
    return [
        PodSet(step.name, step.pod_count, step.pod, index | {"subGroupCount": step.replicas})
        for step in steps.of(blueprint.shape(view))
    ]


def early_children(view: View) -> list[Obj]:
    plan = blueprint.if_possible(view)
    return [runtimes.snapshot(view, plan.runtime)] if plan and not plan.runtime.kept else []


def children(view: View, place: Place) -> list[Obj]:
    inherited = ownership.inherited(view)
    if inherited and work.is_released(inherited):
        return []  # its pods rely on what upstream's operator made, which Ebb would render otherwise
    plan = blueprint.if_possible(view)
    if plan is None and any(map(work.is_released, view.work)):
        return []  # `observe` says why
    plan = plan or blueprint.of(view)
    if not view.ledger.since:
        ownership.require_name_is_free(view)
    jobset = objects.without_nulls(plan.jobset)
    restricted.apply(view, plan.runtime, jobset)
    for step in steps.of(jobset):
        step.job_spec["template"] = place(step.name, step.pod)
    return [
        *(ssh.key_secret(view, plan.key_secret, immutable=True) if plan.key_secret else []),
        *plan.support,
        *claims.missing(view, plan.claims),
        *plan.pod_groups,
        *backends.of(view).children(jobset),
    ]
