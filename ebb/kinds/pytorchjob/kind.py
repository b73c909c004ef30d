"""This kind's answers to the life cycle's questions."""

from ebb.core import apis
from ebb.kinds.base import Kind, SpecRules, Upstream
from ebb.kinds.pytorchjob import cleanup, members, model, observe, render, status, validate
from ebb.kinds.shared.kubeflow.status import events, stored

_LIVE = [("runPolicy",), ("pytorchReplicaSpecs", "Worker", "replicas"), ("elasticPolicy", "metrics")]

KIND = Kind(
    api=apis.PYTORCHJOB,
    definitions=[model.DEFINITION],
    validate=validate.validate,
    pod_sets=render.pod_sets,
    children=render.children,
    find_work=members.owned,
    observe=observe.observe,
    status=status.render,
    stored=stored,
    spec_rules=SpecRules(("runPolicy",), live_fields=_LIVE),
    upstream=Upstream(
        ["training-operator", "pytorch-operator"],
        "enable-scheme",
        "pytorchjob",
        "Scale it to 0, or give it an --enable-scheme for each of its other kinds",
        in_kueue=True,
    ),
    program=model.CONTAINER,
    find_pods=members.owned,
    events=events,
    prune=cleanup.prune,
    on_stop=cleanup.on_stop,
    teardown=cleanup.teardown,
)
