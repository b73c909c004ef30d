"""Between Ebb's phases and upstream's five states. All that has not begun is `scheduling`."""

from ebb.core import objects
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj, dig
from ebb.core.states import JobState, Phase, Request
from ebb.kinds.modeltraining import observe, support
from ebb.kinds.view import View

_STATES = {
    Phase.RUNNING: "running",
    Phase.SUCCEEDED: "succeeded",
    Phase.FAILED: "failed",
    Phase.CANCELLED: "failed",
}
_HOLDS = {"Suspended": Phase.SUSPENDED, "Paused": Phase.SUSPENDED, "Queued": Phase.QUEUED}
_MESSAGE_LIMIT = 4096


def render(view: View, state: JobState) -> Obj:
    previous, phase = view.status, state.phase
    if phase is Phase.NEW:
        return {}
    status: Obj = {"state": _STATES.get(phase, "scheduling")}
    if phase.is_underway or phase.is_final:
        status["podName"] = previous.get("podName")
    if phase.is_final and previous.get("state") == status["state"]:
        status |= {key: previous.get(key) for key in ("exitCode", "artifacts")}
    elif phase is Phase.CANCELLED and view.ledger.restored:
        status["artifacts"] = support.artifacts(view) or None
    status |= state.details
    # The reason is all that tells these phases from others of the same state.
    named = {Phase.CANCELLED: observe.CANCELLED, Phase.SUSPENDED: "Suspended", Phase.QUEUED: "Queued"}
    status["reason"] = named.get(phase, state.reason)
    status["message"] = objects.clip(state.message, _MESSAGE_LIMIT)
    return {key: value for key, value in status.items() if value not in (None, "")}


def stored(job: Obj) -> JobState:
    state, reason = dig(job, "status", "state"), dig(job, "status", "reason", default="")
    if state == "scheduling":
        started = Ledger.of(job).since or dig(job, "status", "podName") or reason in ("", "Pending")
        phase = _HOLDS.get(reason, Phase.STARTING if started else Phase.WAITING)
    elif state == "failed":
        phase = Phase.CANCELLED if reason == observe.CANCELLED else Phase.FAILED
    else:
        phase = {"running": Phase.RUNNING, "succeeded": Phase.SUCCEEDED}.get(state, Phase.NEW)
    message = dig(job, "status", "message", default="")
    request = Request.RERUN if state == "unknown" else None
    return JobState(phase, reason, message, cause=observe.cause_of(reason), request=request)
