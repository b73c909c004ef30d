"""Why a batch Job has no pods. The Job controller says so only in Events."""

from ebb import apis, objects
from ebb.diagnosis import Trouble
from ebb.errors import Denied
from ebb.kinds.view import View
from ebb.objects import Obj, dig


def lacks_pods(job: Obj) -> bool:
    """Whether the Job controller has taken the Job up, and has not made a single pod."""
    status = job.get("status") or {}
    counts = ("active", "succeeded", "failed", "terminating", "uncountedTerminatedPods", "conditions")
    conditions = [entry for entry in status.get("conditions", []) if entry.get("status") == "True"]
    has_counted = any((status | {"conditions": conditions}).get(key) for key in counts)
    return bool(status.get("startTime")) and not has_counted and not dig(job, "spec", "suspend")


def creation_trouble(view: View, job: Obj) -> Trouble:
    """For a Job that `lacks_pods`. It lists the namespace's Events, so ask of no other."""
    problem = f"the pods of Job {objects.name(job)} cannot be created"
    try:
        events = view.select(apis.EVENT)
    except Denied:
        events = []
    refusals = [
        event
        for event in events
        if event.get("reason") == "FailedCreate" and dig(event, "involvedObject", "uid") == objects.uid(job)
    ]
    if not refusals:
        return Trouble("PodNotCreated", f"{problem}; the Job's Events say why")
    # Each attempt names another pod. Keeping to the first holds the message still.
    first = min(refusals, key=objects.name)
    return Trouble("PodNotCreated", f"{problem}: {first.get('message', '').removeprefix('Error creating: ')}")
