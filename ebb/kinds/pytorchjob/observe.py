"""What a PyTorchJob's pods mean."""

from dataclasses import replace
from datetime import datetime, timedelta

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
_LAST_STEPS = timedelta(minutes=10)  # for a master whose peers are done, as to write the model


def observe(view: View) -> Observation:
    return _Attempt(view).judge()


class _Attempt:
    def __init__(self, view: View) -> None:
        self.view, self.notes, self.spec = view, Notes.of(view), validate.if_valid(view.job)
        present = members.present(view)
        self.is_resized = any(
            self.spec and _is_resized(pod, self.spec) for pod in filter(work.is_released, present)
        )
        # After a bad edit, or one that the ranks know nothing of, the pods that exist are the job.
        shape = None if self.is_resized else self.spec
        self.names = set(members.names(view, shape) if shape else map(objects.name, present))
        self.elastic = shape if shape and shape.elastic_policy else None
        self.master = members.name(view, MASTER)
        self.pods = [pod for pod in present if objects.name(pod) in self.names]
        self.surplus = [pod for pod in present if objects.name(pod) not in self.names]
        self.well = {objects.name(pod): pod for pod in self.pods if _has_succeeded(view, pod)}
        self.others = [pod for pod in self.pods if objects.name(pod) not in self.well]
        self.running = {objects.name(pod): pod for pod in self.others if diagnosis.phase(pod) == "Running"}
        self.pending = [pod for pod in self.others if diagnosis.phase(pod) == "Pending"]
        self.failures = [replace(cause, pod=pod) for pod in self.others if (cause := _failure(pod))]
        # Ranks that end beside a disrupted one may do so because of it, so then the job could not spare it.
        has_ends = self.well or any(not diagnosis.disruption(failure.pod) for failure in self.failures)
        self.spares = [
            p for p in self.pods if self._is_spare(p) and not (has_ends and diagnosis.disruption(p))
        ]

    def judge(self) -> Observation:
        view = self.view
        if ended := self._success():
            return Observation(status.succeeded(view, ended), ready=True, has_result=True)
        if overdue := run_policy.overdue(view):
            return Observation(overdue.state(Phase.FAILED, _FAILED))
        trouble = pods.trouble(view, self.others)
        if trouble and trouble.is_hopeless:
            untouched = not view.ledger.restarts and not any(map(diagnosis.has_started, view.pods))
            return Observation(trouble.state(Phase.FAILED), untouched=untouched)
        reprieve = self._reprieve()
        failures = [] if reprieve else self.failures
        if failed := self._count(
            [f for f in failures if not (f.reason == "Evicted" and f.pod in self.spares)]
        ):
            return Observation(failed, spares=self.spares)

        gone = list(filter(objects.is_terminating, self.well.values()))
        notes = replace(self.notes, finished=sorted({*self.notes.finished, *map(objects.name, gone)}))
        broken, stale = [failure.pod for failure in failures], self._stale()
        needed = [pod for pod in (*stale, *broken * restarts.is_gang(view)) if pod not in self.spares]
        up = len({*self.well, *notes.finished}) + sum(objects.is_true(pod, "Ready") for pod in self.others)
        return Observation(
            self._state(trouble),
            due=min(filter(None, (run_policy.deadline(view), notes.pause_end(view), reprieve)), default=None),
            ready=up >= max(len(self.names), 1),
            spares=[*self.spares, *self.surplus],
            notes=notes.changes(view),
            discard=[*broken, *stale, *gone, *self.surplus],
            restart=bool(needed) or self.is_resized,
        )

    def _success(self) -> str:
        """When the job succeeded. Empty if it has not."""
        deciding = self.well
        if self.master in self.names:
            deciding = {name: pod for name, pod in self.well.items() if name == self.master}
        elif not self.elastic and self.names - {*self.well, *self.notes.finished}:
            return ""
        now = objects.timestamp(self.view.now)
        ended = max((diagnosis.end_time(pod) or now for pod in deciding.values()), default="")
        return "" if not ended or any(self._spoils(pod, ended) for pod in self.others) else ended

    def _spoils(self, pod: Obj, ended: str) -> bool:
        """The other ranks may have saved a checkpoint and exited with 0 only because this pod was going."""
        stopped = diagnosis.end_time(pod)
        if diagnosis.disruption(pod):
            taken = dig(objects.condition(pod, "DisruptionTarget"), "lastTransitionTime")
            return min(filter(None, (taken, stopped)), default="") <= ended
        if objects.is_terminating(pod):
            return diagnosis.deletion_time(pod) <= objects.parse_time(ended)
        return bool(_failure(pod)) and stopped < ended and not restarts.allows(self.view, pod)

    def _is_spare(self, pod: Obj) -> bool:
        """Whether the other ranks can do without it for a while. Not so if it holds the rendezvous."""
        spec, taken = self.elastic, diagnosis.disruption(pod)
        if not (spec and spec.elastic_policy and spec.bounds[0] < spec.bounds[1]):
            return False
        if taken and taken.fatal and taken.reason != "Evicted":
            return False  # its node may refuse each new pod too, and an attempt backs off
        host = spec.elastic_policy.rdzv_host or members.name(self.view, WORKER)
        return objects.name(pod) not in (self.master, host.partition(".")[0])

    def _reprieve(self) -> datetime | None:
        """Once a rank has ended well, another's crash on its way out must not cost the master its work."""
        if not (self.master in self.running and (self.well or self.notes.finished) and self.failures):
            return None
        if not all(
            f.ended and restarts.allows(self.view, f.pod) and not objects.is_terminating(f.pod)
            for f in self.failures
        ):
            return None
        due = objects.parse_time(min(failure.ended for failure in self.failures)) + _LAST_STEPS
        return due if self.view.now < due else None

    def _count(self, failures: list[Trouble]) -> JobState | None:
        """Puts what has newly failed in the notes. Gives the job's failure, if no restart may follow."""
        view, before = self.view, self.notes
        crashes = [restarts.in_place(pod) for pod in self.others if not _failure(pod)]
        most = max((count for count, _ in crashes), default=0)  # ranks that fail together count once
        self.notes = replace(before, in_place=most)
        cause = pods.likeliest(view, failures or (crash for _, crash in crashes if most > before.in_place))
        if cause is None:
            return None
        if absent := pods.trouble(view, (pod for pod in self.pending if pod != cause.pod)):
            cause = replace(cause, message=f"{cause.message}; meanwhile {absent.message}")
        is_barred = any(restarts.policy(view, members.role_of(f.pod)) == "Never" for f in failures)
        if failures and (is_barred or not restarts.allows(view, cause.pod)):
            return cause.state(Phase.FAILED, _FAILED)
        # The program is not at fault if a peer never came, or if others have run on since the last failure.
        is_alone = failures and all(failure.pod in self.spares for failure in failures)
        goes_on = is_alone and any(
            p["metadata"]["creationTimestamp"] <= before.at for p in self.running.values()
        )
        is_futile = not (goes_on or (absent and absent.exit_code is None))
        self.notes = self.notes.after(view, cause, 1 if failures else most - before.in_place, is_futile)
        if excess := self.notes.excess(view):
            return replace(cause, message=f"{cause.message}; {excess}").state(Phase.FAILED, _FAILED)
        return None

    def _stale(self) -> list[Obj]:
        """Pods from before an edit that cannot start, or that would start beside pods from after it."""
        if self.spec is None or not any(map(work.is_released, self.pods)):
            return []
        held = [pod for pod in self.pending if work.is_inert(pod) or diagnosis.pod_trouble(pod)]
        current = (None, render.template_hash(self.spec)) if held else ()
        return [pod for pod in held if objects.annotations(pod).get(TEMPLATE) not in current]

    def _state(self, trouble: Trouble | None) -> JobState:
        view, notes = self.view, self.notes
        is_running = self.master in self.running if self.master in self.names else bool(self.running)
        is_crashing = trouble and trouble.exit_code is not None and restarts.in_place(trouble.pod)[0]
        earlier = f"restart {notes.restarts}: {notes.message}" if notes.is_recent(view) else ""
        if trouble and not is_crashing:
            goes_on = is_running and (self.elastic or not self.pending)
            return trouble.state(Phase.RUNNING if goes_on else Phase.STARTING)
        if earlier and (is_crashing or not is_running):
            return Trouble(notes.cause, earlier).state(Phase.STARTING, status.reason(view, status.RESTARTING))
        starting = JobState(Phase.STARTING, status.reason(view, "Starting"), "waiting for the pods to start")
        state = status.running(view) if is_running else starting
        if obstacle := self._scaling_obstacle():
            state = replace(
                state, reason="ScalingFailed", message=f"{state.message}; {obstacle}", trouble=True
            )
        first = min(map(objects.name, filter(_awaits_master, self.pending)), default="")
        waiting = f"pod {first} waits to resolve {self.master}" if first and is_running else ""
        return replace(state, message="; ".join(filter(None, (state.message, waiting, earlier))))

    def _scaling_obstacle(self) -> str:
        if not (spec := self.elastic):
            return ""
        if not spec.bounds[0] <= len(self.names) or spec.workers > spec.bounds[1]:
            return f"it has {len(self.names)} pods, and its ranks expect {spec.bounds[0]} to {spec.bounds[1]}"
        return render.autoscaler_problem(self.view) if render.wants_autoscaler(self.view, spec) else ""


def _has_succeeded(view: View, pod: Obj) -> bool:
    """A program may exit with 0 on SIGTERM."""
    return sidecars.has_succeeded(view, pod) and not (
        diagnosis.disruption(pod) or diagnosis.ended_by_deletion(pod)
    )


def _failure(pod: Obj) -> Trouble | None:
    """Why a pod that has not succeeded is lost to the job. A deleted one is at once."""
    if not work.is_released(pod):
        return None
    if taken := diagnosis.disruption(pod):
        return taken if taken.fatal else None
    if diagnosis.phase(pod) == "Failed":
        return diagnosis.pod_trouble(pod)
    lost = Trouble("WorkLost", f"pod {objects.name(pod)} was deleted before it had finished", True)
    return lost if objects.is_terminating(pod) else None


def _is_resized(pod: Obj, spec: Spec) -> bool:
    if shape := objects.annotations(pod).get(members.SHAPE):
        return shape != spec.shape
    # Upstream's pod. Those of an elastic job may rightly have earlier bounds.
    env = {entry["name"]: entry.get("value") for entry in pod["spec"]["containers"][0].get("env", [])}
    return not spec.elastic_policy and env.get("PET_NNODES", spec.nodes) != spec.nodes


def _awaits_master(pod: Obj) -> bool:
    statuses = diagnosis.container_statuses(pod)
    return any(each["name"] == render.INIT_CONTAINER and diagnosis.is_running(each) for each in statuses)
