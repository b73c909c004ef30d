"""Which objects in the namespace are this job's."""

from ebb.core import apis, objects, well_known, work
from ebb.core.errors import Blocked
from ebb.core.objects import Obj
from ebb.kinds.shared.pods import JOBSET_UID_LABEL
from ebb.kinds.trainjob import lowering
from ebb.kinds.view import View

# On each JobSet that Ebb makes: what it was rendered from.
RENDERED = "ebb.dev/rendered-from"


def find_work(view: View) -> list[Obj]:
    # After a re-run, work of the other back end may still be on its way out.
    backend = "" if view.ledger.retired else view.ledger.backend
    found = []
    may_have_jobset = backend == "jobset" or (not backend and view.serves(apis.JOBSET))
    if may_have_jobset and (made := view.own(apis.JOBSET, view.name)):
        found.append(made)
    if backend != "jobset":
        jobs = view.select(apis.JOB, {lowering.NAME_LABEL: view.name})
        found += [job for job in jobs if objects.is_controlled_by(job, view.job)]
    return found


def find_pods(view: View) -> list[Obj]:
    """By JobSet's label, since the pods of a job that was taken over carry none of Ebb's."""
    owners = {objects.uid(obj) for obj in view.all_work}

    def is_ours(labels: dict[str, str]) -> bool:
        if well_known.JOB_UID in labels:
            return labels[well_known.JOB_UID] == view.uid
        return labels[JOBSET_UID_LABEL] in owners if JOBSET_UID_LABEL in labels else bool(owners)

    pods = view.select(apis.POD, {lowering.NAME_LABEL: view.name})
    return [pod for pod in pods if is_ours(objects.labels(pod))]


def require_name_is_free(view: View) -> None:
    """Pods of a deleted job of this name have the same DNS names, so a new rank could join them."""
    own = {objects.uid(pod) for pod in view.pods}
    for pod in view.select(apis.POD, {lowering.NAME_LABEL: view.name}):
        if objects.uid(pod) not in own and not work.has_ended(pod):
            message = f"waiting for {objects.title(pod)}, of another job named {view.name}, to stop"
            raise Blocked("NameTaken", message, "If that job still exists, delete it or rename this one.")


def jobset(view: View) -> Obj | None:
    return next(filter(apis.JOBSET.describes, view.work), None)


def inherited(view: View) -> Obj | None:
    """The JobSet, if upstream's operator made it."""
    found = jobset(view)
    return found if found and RENDERED not in objects.annotations(found) else None


def belongs(view: View, obj: Obj) -> bool:
    return any(objects.is_controlled_by(obj, owner) for owner in (view.job, *view.all_work))
