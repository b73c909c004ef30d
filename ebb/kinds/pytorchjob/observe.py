"""What a PyTorchJob's pods mean."""

from dataclasses import replace

from ebb.core import diagnosis, objects, work
from ebb.core.diagnosis import Trouble
from ebb.core.objects import Obj, dig
from ebb.core.states import JobState, Phase
from ebb.kinds.base import Observation
from ebb.kinds.pytorchjob import members, render, restarts, validate
from ebb.kinds.pytorchjob.model import MASTER, Spec
from ebb.kinds.pytorchjob.restarts import Notes
from ebb.kinds.shared import pods, sidecars
from ebb.kinds.shared.kubeflow import run_policy, status
from ebb.kinds.shared.kubeflow.model import TEMPLATE, WORKER
from ebb.kinds.view import View

_FAILED = "PyTorchJobFailed"


def observe(view: View) -> Observation:
    return _Attempt(view).judge()


class _Attempt:
    def __init__(self, view: View) -> None:
        self.view, self.notes, self.spec = view, Notes.of(view), validate.if_valid(view.job)
        present = members.present(view)
        told = {objects.annotations(pod).get(members.SHAPE) for pod in present if work.is_released(pod)}
        self.is_resized = bool(self.spec and told - {None, self.spec.shape})
        # After a bad edit, or one that the ranks know nothing of, the pods that exist are the job.
        shape = None if self.is_resized else self.spec
        self.names = set(members.names(view, shape) if shape else map(objects.name, present))
        self.is_elastic = bool(shape and shape.elastic_policy)
        self.pods = [pod for pod in present if objects.name(pod) in self.names]
        self.surplus = [pod for pod in present if objects.name(pod) not in self.names]
        self.master = members.name(view, MASTER)

    def judge(self) -> Observation:
        view = self.view
        if ended := self._success():
            return Observation(status.succeeded(view, ended), ready=True, has_result=True)
        if overdue := run_policy.overdue(view):
            return Observation(overdue.state(Phase.FAILED, _FAILED))
        trouble = pods.trouble(view, self.pods)
        if trouble and trouble.is_hopeless:
            return Observation(
                trouble.state(Phase.FAILED),
                untouched=not view.ledger.restarts and not any(map(diagnosis.has_started, view.pods)),
            )
        failures = [replace(cause, pod=pod) for pod in self.pods if (cause := _failure(pod))]
        spares = list(filter(self._is_spare, self.pods))
        if failed := self._count([f for f in failures if not (f.reason == "Evicted" and f.pod in spares)]):
            return Observation(failed, spares=spares)

        gone = [pod for pod in self.pods if objects.is_terminating(pod) and self._has_succeeded(pod)]
        notes = replace(self.notes, finished=sorted({*self.notes.finished, *map(objects.name, gone)}))
        broken, stale = [failure.pod for failure in failures], self._stale()
        needed = [pod for pod in (*stale, *broken * restarts.is_gang(view)) if pod not in spares]
        up = sum(objects.is_true(pod, "Ready") or self._has_succeeded(pod) for pod in self.pods)
        return Observation(
            self._state(trouble),
            due=min(filter(None, (run_policy.deadline(view), notes.pause_end(view))), default=None),
            ready=up + len(self.notes.finished) >= max(len(self.names), 1),
            spares=[*spares, *self.surplus],
            notes=notes.changes(view),
            discard=[*broken, *stale, *gone, *self.surplus],
            restart=bool(needed) or self.is_resized,
        )

    def _has_succeeded(self, pod: Obj) -> bool:
        """A program may exit with 0 on SIGTERM."""
        return sidecars.has_succeeded(self.view, pod) and not diagnosis.disruption(pod)

    def _success(self) -> str:
        """When the job succeeded. Empty if it has not."""
        well = {objects.name(pod): pod for pod in self.pods if self._has_succeeded(pod)}
        if self.master in self.names:
            well = {name: pod for name, pod in well.items() if name == self.master}
        elif not self.is_elastic and self.names - {*well, *self.notes.finished}:
            return ""
        now = objects.timestamp(self.view.now)
        ended = max((diagnosis.end_time(pod) or now for pod in well.values()), default="")
        return "" if any(self._spoils(pod, ended) for pod in self.pods if not self._is_spare(pod)) else ended

    def _spoils(self, pod: Obj, ended: str) -> bool:
        """The other ranks may have saved a checkpoint and exited with 0 only because this pod was going."""
        stopped = diagnosis.end_time(pod)
        if diagnosis.disruption(pod):
            taken = dig(objects.condition(pod, "DisruptionTarget"), "lastTransitionTime")
            return min(filter(None, (taken, stopped)), default="") <= ended
        return bool(_failure(pod)) and stopped < ended and not (stopped and restarts.allows(self.view, pod))

    def _is_spare(self, pod: Obj) -> bool:
        """Whether the other ranks can do without it for a while. Not so if it holds the rendezvous."""
        policy, first = self.spec and self.spec.elastic_policy, members.name(self.view, WORKER)
        if not (policy and self.is_elastic) or objects.name(pod) == self.master:
            return False
        taken = diagnosis.disruption(pod)
        if taken and taken.fatal and taken.reason != "Evicted":
            return False  # its node may refuse each new pod too, and an attempt backs off
        return objects.name(pod) != (policy.rdzv_host or first).partition(".")[0]

    def _count(self, failures: list[Trouble]) -> JobState | None:
        """Puts what has newly failed in the notes. Gives the job's failure, if no restart may follow."""
        view, before = self.view, self.notes
        crashes = [restarts.in_place(pod) for pod in self.pods if not _failure(pod)]
        total = sum(count for count, _ in crashes)
        if cause := pods.likeliest(view, failures):
            if not restarts.allows(view, cause.pod):
                return cause.state(Phase.FAILED, _FAILED)
            self.notes = before.after(view, cause, 1)  # the others may have failed only because it did
        elif total > before.in_place and (cause := pods.likeliest(view, (crash for _, crash in crashes))):
            self.notes = before.after(view, cause, total - before.in_place)
        self.notes = replace(self.notes, in_place=total)
        if cause and (excess := self.notes.excess(view)):
            return replace(cause, message=f"{cause.message}; {excess}").state(Phase.FAILED, _FAILED)
        return None

    def _stale(self) -> list[Obj]:
        """Pods from before an edit that cannot start, or that would start beside pods from after it."""
        if self.spec is None or not any(map(work.is_released, self.pods)):
            return []
        pending = [pod for pod in self.pods if diagnosis.phase(pod) == "Pending"]
        held = [pod for pod in pending if work.is_inert(pod) or diagnosis.pod_trouble(pod)]
        return [pod for pod in held if _is_outdated(pod, self.spec)]

    def _state(self, trouble: Trouble | None) -> JobState:
        view, notes = self.view, self.notes
        running = {objects.name(pod) for pod in self.pods if diagnosis.phase(pod) == "Running"}
        is_running = self.master in running if self.master in self.names else bool(running)
        is_crashing = trouble and trouble.exit_code is not None and restarts.in_place(trouble.pod)[0]
        earlier = f"restart {notes.restarts}: {notes.message}" if notes.is_recent(view) else ""
        if trouble and not is_crashing:
            goes_on = is_running and (self.is_elastic or running >= self.names)
            return trouble.state(Phase.RUNNING if goes_on else Phase.STARTING)
        if earlier and (is_crashing or not is_running):
            return Trouble(notes.cause, earlier).state(Phase.STARTING, status.reason(view, status.RESTARTING))
        state = status.running(view)
        if not is_running:
            state = JobState(Phase.STARTING, status.reason(view, "Starting"), "waiting for the pods to start")
        elif waiting := sorted(objects.name(pod) for pod in self.pods if _awaits_master(pod)):
            state = replace(
                state, message=f"{state.message}; pod {waiting[0]} waits to resolve {self.master}"
            )
        return replace(state, message="; ".join(filter(None, (state.message, earlier))))


def _failure(pod: Obj) -> Trouble | None:
    """Why the pod is lost to the job. One that was deleted is, before it can exit with 0 on SIGTERM."""
    if not work.is_released(pod):
        return None
    if taken := diagnosis.disruption(pod):
        return taken if taken.fatal else None
    if diagnosis.phase(pod) == "Failed":
        return diagnosis.pod_trouble(pod)
    is_deleted = objects.is_terminating(pod) and diagnosis.phase(pod) != "Succeeded"
    return (
        Trouble("WorkLost", f"pod {objects.name(pod)} was deleted before it had finished", True)
        if is_deleted
        else None
    )


def _is_outdated(pod: Obj, spec: Spec) -> bool:
    return objects.annotations(pod).get(TEMPLATE) not in (None, render.template_hash(spec))


def _awaits_master(pod: Obj) -> bool:
    statuses = diagnosis.container_statuses(pod)
    return any(
        each["name"] == render.INIT_CONTAINER and "running" in each.get("state", {}) for each in statuses
    )
