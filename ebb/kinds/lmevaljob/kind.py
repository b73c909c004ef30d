"""This kind's answers to the life cycle's questions."""

from ebb.core import apis, work
from ebb.kinds.base import Kind, SpecRules, Upstream
from ebb.kinds.lmevaljob import (
    cleanup,
    draining,
    model,
    observe,
    observe_shards,
    outputs,
    pod_status,
    render,
    status,
    validate,
)

KIND = Kind(
    api=apis.LMEVALJOB,
    definitions=[model.DEFINITION],
    validate=validate.validate,
    pod_sets=render.pod_sets,
    children=render.children,
    find_work=observe.find_work,
    observe=lambda view: observe_shards.observe(view) if view.ledger.shards > 1 else observe.observe(view),
    status=status.render,
    stored=status.stored,
    upstream=Upstream(
        ["trustyai-service-operator", "trustyai-operator"],
        "enable-services",
        "LMES",
        "Take LMES and JOB_MGR out of its --enable-services",
    ),
    spec_rules=SpecRules(
        reruns_on_edit=True, resumable_with=[("batchSize",), ("pod", "container", "resources")]
    ),
    find_pods=lambda view: view.all_work,
    speaks_for_job=lambda pod: pod_status.is_driver_up(pod) and not work.is_shard(pod),
    events=status.events,
    drain=draining.drain,
    dismiss=draining.dismiss,
    teardown=cleanup.teardown,
    archive=cleanup.archive,
    outputs=outputs.outputs,
    earlier_status=outputs.earlier_status,
)
