"""The names and labels of an MPIJob's children, and those of them that exist."""

from dataclasses import dataclass

from ebb.core import apis, objects, well_known
from ebb.core.objects import Obj, dig
from ebb.kinds.shared.kubeflow.model import NAME_LABEL, OPERATOR_LABEL
from ebb.kinds.view import View


def selector(view: View) -> dict[str, str]:
    return {OPERATOR_LABEL: "mpi-operator", NAME_LABEL: view.name}


def launcher_name(view: View) -> str:
    return f"{view.name}-launcher"


def worker_name(view: View, index: int) -> str:
    return f"{view.name}-worker-{index}"


def find_work(view: View) -> list[Obj]:
    launcher = view.own(apis.JOB, launcher_name(view))
    workers = [pod for pod in _labelled_pods(view) if objects.is_controlled_by(pod, view.job)]
    return [launcher, *workers] if launcher else workers


def find_pods(view: View) -> list[Obj]:
    # The pods of upstream's launcher have no label of Ebb's, and Ebb's may outlast their Job.
    owners = {view.uid, *map(objects.uid, view.all_work)}
    return [
        pod
        for pod in _labelled_pods(view)
        if dig(objects.controller(pod), "uid") in owners
        or objects.labels(pod).get(well_known.JOB_UID) == view.uid
    ]


def _labelled_pods(view: View) -> list[Obj]:
    is_label_value = len(view.name) <= 63
    return view.select(apis.POD, selector(view)) if is_label_value else []


@dataclass(frozen=True)
class Members:
    """What takes part in the job now. Anything that is on its way out is left out."""

    launcher: Obj | None
    launcher_pods: list[Obj]
    workers: dict[str, Obj]  # by name

    @staticmethod
    def of(view: View) -> "Members":
        launcher = next((obj for obj in view.work if obj["kind"] == "Job"), None)
        pods = [pod for pod in view.pods if launcher and objects.is_controlled_by(pod, launcher)]
        workers = [obj for obj in view.work if obj["kind"] == "Pod" and not objects.is_terminating(obj)]
        return Members(
            launcher,
            [pod for pod in pods if not objects.is_terminating(pod)],
            {objects.name(pod): pod for pod in workers},
        )

    def wanted(self, view: View, count: int) -> list[Obj]:
        """Those of the first `count` workers that exist."""
        names = (worker_name(view, index) for index in range(count))
        return [self.workers[name] for name in names if name in self.workers]
