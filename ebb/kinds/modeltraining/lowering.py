"""A TaskRun as one plain pod, for clusters without Tekton. All steps but the last are init containers."""

from ebb.core import apis, objects
from ebb.core.objects import Obj
from ebb.driver import layout
from ebb.kinds.modeltraining.taskrun import REPORT_PATH, container_name
from ebb.steps import plan


def pod_name(taskrun_name: str) -> str:
    return f"{taskrun_name}-pod"


def to_pod(taskrun: Obj) -> Obj:
    spec = taskrun["spec"]
    *first, last = map(_container, spec["taskSpec"]["steps"])
    pod_spec = spec["podTemplate"] | {
        "restartPolicy": "Never",
        "serviceAccountName": spec.get("serviceAccountName"),
        "initContainers": first,
        "containers": [last],
        "volumes": [{"name": "workspace", "emptyDir": {}}, *spec["taskSpec"]["volumes"]],
    }
    metadata = taskrun["metadata"] | {"name": pod_name(objects.name(taskrun))}
    pod: Obj = objects.without_nulls(apis.POD.new("", metadata=metadata, spec=pod_spec))
    return pod


def _container(step: Obj) -> Obj:
    return step | {
        "name": container_name(step["name"]),
        "args": [layout.TERMINATION_LOG if word == REPORT_PATH else word for word in step["args"]],
        "computeResources": None,
        "resources": step["computeResources"],
        "volumeMounts": [{"name": "workspace", "mountPath": plan.WORKSPACE}, *step.get("volumeMounts", [])],
    }
