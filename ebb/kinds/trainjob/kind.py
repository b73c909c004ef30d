"""This kind's answers to the life cycle's questions."""

from dataclasses import replace

from ebb.core import apis
from ebb.kinds.base import Kind, Upstream
from ebb.kinds.trainjob import cleanup, observe, ownership, render, status, validate
from ebb.kinds.trainjob.model.definitions import DEFINITIONS

KIND = Kind(
    api=apis.TRAINJOB,
    definitions=[replace(each, validate=validate.resource) for each in DEFINITIONS],
    validate=validate.validate,
    pod_sets=render.pod_sets,
    children=render.children,
    find_work=ownership.find_work,
    observe=observe.observe,
    status=status.render,
    stored=status.stored,
    upstream=Upstream(["trainer-controller-manager"], in_kueue=True),
    optional_backend=apis.JOBSET,
    early_children=render.early_children,
    find_pods=ownership.find_pods,
    events=status.events,
    on_stop=cleanup.on_stop,
    teardown=cleanup.teardown,
)
