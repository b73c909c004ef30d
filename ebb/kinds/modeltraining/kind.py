"""This kind's answers to the life cycle's questions."""

from dataclasses import replace

from ebb.core import apis
from ebb.kinds.base import Kind, Upstream
from ebb.kinds.modeltraining import cleanup, model, observe, render, status, validate

KIND = Kind(
    api=apis.MODELTRAINING,
    definitions=[replace(each, validate=validate.resource) for each in model.DEFINITIONS],
    validate=validate.validate,
    pod_sets=render.pod_sets,
    children=render.children,
    find_work=observe.find_work,
    observe=observe.observe,
    status=status.render,
    stored=status.stored,
    upstream=Upstream(["odahu-flow-operator"]),
    optional_backend=apis.TASKRUN,
    early_children=render.early_children,
    find_pods=observe.find_pods,
    teardown=cleanup.teardown,
    archive=cleanup.archive,
    outputs=cleanup.outputs,
    earlier_status=cleanup.earlier_status,
)
