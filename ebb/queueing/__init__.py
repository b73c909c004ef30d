"""What the life cycle needs to know of Kueue."""

from dataclasses import dataclass

from ebb import objects
from ebb.kinds.view import View
from ebb.objects import Obj
from ebb.standing import Phase, Standing

QUEUE_LABEL = "kueue.x-k8s.io/queue-name"


@dataclass(frozen=True)
class Admission:
    hold: Standing | None = None  # why the job may not run; work that exists is stopped
    workload: Obj | None = None  # what let it run; read again before each release


def owns_suspend(view: View) -> bool:
    """Whether the job's `suspend` only mirrors admission, and so is no wish of the user's."""
    return QUEUE_LABEL in objects.labels(view.job)


def admission(view: View) -> Admission:
    """The same test for every function. It is asked of jobs under way too, so it must be cheap."""
    if not owns_suspend(view):
        return Admission()
    return Admission(Standing(Phase.QUEUED, "Queued", "waiting for Kueue to admit the job"))


def place(view: View, pod_set: str, template: Obj) -> Obj:
    """A copy of the pod template with what admission adds to it."""
    copy: Obj = objects.without_nulls(template)
    return copy
