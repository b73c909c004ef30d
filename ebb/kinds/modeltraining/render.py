"""A training's children."""

from ebb.core import objects, well_known, work
from ebb.core.objects import Obj
from ebb.kinds.base import Place, PodSet
from ebb.kinds.modeltraining import hostkeys, lowering, model, support, taskrun, upload, validate
from ebb.kinds.modeltraining.config import Config
from ebb.kinds.schema import parse
from ebb.kinds.view import NATIVE, View

_POD_SET = "main"


def pod_sets(view: View) -> list[PodSet]:
    """One container stands for the pod, since the other steps request only a LimitRange's minimums."""
    config = Config(view.settings)
    frozen = support.frozen_spec(view) if view.ledger.since else None
    spec = validate.with_defaults(parse(model.Training, frozen or view.spec), view)
    name, resources = taskrun.container_name(taskrun.TRAINER), taskrun.trainer_resources(spec, config)
    pod_spec = {"restartPolicy": "Never", "containers": [{"name": name, "resources": resources}]}
    return [PodSet(_POD_SET, 1, {"spec": pod_spec | taskrun.placement(spec, config)})]


def early_children(view: View) -> list[Obj]:
    if view.ledger.since:
        return hostkeys.to_keep(view)  # upstream's steps, in a TaskRun taken over, write the result
    return [support.result_map(view, support.result_name(view), support.NO_ARTIFACT)]


def children(view: View, place: Place) -> list[Obj]:
    if any(map(work.is_released, view.work)):
        # The inputs are frozen: neither an edit nor a lost reference reaches this attempt.
        return upload.children(view) if upload.is_waiting(view) else []
    resolved = validate.resolve(view)
    run, frozen = taskrun.build(view, resolved), support.inputs_map(view, resolved)
    # With this, work that waits for its release is replaced along with its inputs.
    run["metadata"]["annotations"][f"{well_known.PREFIX}inputs"] = objects.digest(frozen["data"])
    if view.backend == NATIVE:
        child = lowering.to_pod(run)
        child |= place(_POD_SET, {"metadata": child["metadata"], "spec": child["spec"]})
    else:
        placed = place(_POD_SET, {"metadata": run["metadata"], "spec": run["spec"]["podTemplate"]})
        placed["spec"].pop("schedulingGates", None)  # Tekton's pod template has none
        child = run | {"metadata": placed["metadata"], "spec": run["spec"] | {"podTemplate": placed["spec"]}}
    return [frozen, support.credentials(view, resolved.links), child]
