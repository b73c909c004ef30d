"""A PyTorchJob's status."""

from ebb.core import diagnosis, objects
from ebb.core.objects import Obj, dig
from ebb.core.states import JobState, Phase
from ebb.kinds.pytorchjob import members
from ebb.kinds.pytorchjob.model import ROLES
from ebb.kinds.shared import sidecars
from ebb.kinds.shared.kubeflow import status
from ebb.kinds.view import View


def render(view: View, state: JobState) -> Obj:
    roles = [role for role in ROLES if dig(view.spec, "pytorchReplicaSpecs", role)]
    rendered = status.render(view, state, {role: _replicas(view, state, role) for role in roles})
    # Upstream's printer column, and its clients, take the last condition's type for the job's state.
    rendered.get("conditions", []).sort(
        key=lambda each: (each["type"] != "Created", each["status"] == "True")
    )
    return rendered


def _replicas(view: View, state: JobState, role: str) -> Obj:
    own = (pod for pod in view.work if members.role_of(pod) == role and not objects.is_terminating(pod))
    counts = status.tally(
        own, lambda pod: "Succeeded" if sidecars.has_succeeded(view, pod) else diagnosis.phase(pod)
    )
    if state.phase.is_final and (active := counts.pop("active", 0)) and state.phase is Phase.SUCCEEDED:
        counts["succeeded"] = counts.get("succeeded", 0) + active  # as upstream
    selector = ",".join(f"{key}={value}" for key, value in members.selector(view, role).items())
    return counts | {"selector": selector}
