"""This kind's answers to the life cycle's questions."""

from ebb.core import apis
from ebb.kinds.base import Kind, SpecRules, Upstream
from ebb.kinds.mpijob import cleanup, members, model, observe, render, status, validate
from ebb.kinds.shared.kubeflow import gang
from ebb.kinds.shared.kubeflow.status import stored

_WORKER = ("mpiReplicaSpecs", "Worker")
_PLACEMENT = [(*_WORKER, "template", "spec", key) for key in ("nodeSelector", "affinity", "tolerations")]

KIND = Kind(
    api=apis.MPIJOB,
    definitions=[model.DEFINITION],
    validate=validate.validate,
    pod_sets=render.pod_sets,
    children=render.children,
    find_work=members.find_work,
    observe=observe.observe,
    status=status.render,
    stored=stored,
    upstream=Upstream(["mpi-operator"], in_kueue=True),
    spec_rules=SpecRules(("runPolicy",), live_fields=[("runPolicy",), (*_WORKER, "replicas"), *_PLACEMENT]),
    replaceable=[apis.POD],
    find_pods=members.find_pods,
    events=status.events,
    on_stop=gang.release,
    teardown=cleanup.teardown,
)
