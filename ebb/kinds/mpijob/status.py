"""An MPIJob's status."""

from ebb.core import diagnosis, objects
from ebb.core.objects import Obj, dig
from ebb.core.states import JobState, Phase
from ebb.core.writes import Event
from ebb.kinds.mpijob import cleanup
from ebb.kinds.mpijob.members import Members
from ebb.kinds.mpijob.model import LAUNCHER
from ebb.kinds.shared.kubeflow import status
from ebb.kinds.shared.kubeflow.model import WORKER
from ebb.kinds.view import View


def render(view: View, state: JobState) -> Obj:
    present = Members.of(view)
    leaving = set(map(objects.uid, cleanup.discarded(view, state) if state.phase.is_final else []))
    workers = present.workers.values()
    counts = {
        WORKER: status.tally(
            p for p in workers if objects.uid(p) not in leaving or diagnosis.phase(p) != "Running"
        )
    }
    if launcher := present.launcher:
        counts[LAUNCHER] = {
            "active": 0 if state.phase.is_final else status.tally(present.launcher_pods).get("active", 0),
            "succeeded": int(objects.is_true(launcher, "Complete")),
            "failed": dig(launcher, "status", "failed", default=0),
        }
    elif (last := dig(view.status, "replicaStatuses", LAUNCHER)) is not None:
        counts[LAUNCHER] = last | {"active": 0}
    replicas = {role: {key: n for key, n in entry.items() if n} for role, entry in counts.items()}
    return status.render(view, state, replicas)


def events(view: View, state: JobState) -> list[Event]:
    found = status.events(view, state)
    overridden = dig(view.spec, "mpiReplicaSpecs", LAUNCHER, "template", "spec", "restartPolicy")
    if overridden and not view.status.get("conditions") and state.phase is not Phase.NEW:
        message = "the restartPolicy in the launcher's template is ignored; set the one beside `replicas`"
        found.append(Event(view.job, "SetPodTemplateRestartPolicy", message, True))
    return found
