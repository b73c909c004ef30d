"""What one pod's state means. Every kind, and `ebb why`, asks here."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from ebb.core import objects, well_known, work
from ebb.core.objects import Obj, dig
from ebb.core.remedies import KUBELET_REFUSAL, remedy
from ebb.core.states import JobState, Phase

ENDING = "ebb.dev/ending"  # on a pod whose sidecars Ebb stops: the containers that decide its outcome

_PULL_FAULTS = ("ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "ImageInspectError")
_MISSING_CLAIM = re.compile(r'persistentvolumeclaim "[^"]+" not found')
_OWN_LIMIT = re.compile(r"exceed\w* .*limit")  # the kubelet evicts for these too, and would again
_REJECTED = "Pod was rejected"  # how a kubelet's message begins, whatever the reason
_SIGNALLED = ((137, "Error"), (143, "Error"))
_TAKEN_BY_NODE = ("Evicted", "Preempting", "Terminated", "Shutdown", "NodeShutdown", "NodeLost")
_REPORTED_LATE = ("TerminationByKubelet", "DeletionByPodGC")  # set after the containers have ended
_USUAL_GATES = (well_known.GATE, "kueue.x-k8s.io/topology")
_USUAL_FINALIZERS = (well_known.TRACKED, "foregroundDeletion", "batch.kubernetes.io/job-tracking")
_LAST_DELETION = timedelta(seconds=5)
_KUBELET_DELAY = timedelta(seconds=45)
_MESSAGE_LIMIT = 2048


@dataclass(frozen=True)
class Trouble:
    reason: str
    message: str  # never holds a container's output
    fatal: bool = False  # this pod will not recover
    container: str = ""
    exit_code: int | None = None
    ended: str = ""  # when the container did
    # It may hold the values of the pod's Secrets. Only `masking` adds it to the message.
    output: str = field(default="", repr=False)
    pod: Obj = field(default_factory=dict, repr=False)
    cause: str = ""  # where the published reason is less exact

    @property
    def is_hopeless(self) -> bool:
        """The pod can never start, and no controller will replace it."""
        return self.reason == "InvalidImageName"

    @property
    def is_disruption(self) -> bool:
        """The cluster ended the pod."""
        taken = disruption(self.pod) if self.pod else None
        return taken is not None and taken.fatal

    def state(self, phase: Phase, reason: str = "") -> JobState:
        """`reason` is the kind's own word for it, if it has one."""
        message = objects.clip(self.message, _MESSAGE_LIMIT)
        cause = self.cause or self.reason
        return JobState(phase, reason or self.reason, message, remedy(cause), True, cause=cause)


def is_over_quota(refusal: str) -> bool:
    return bool(re.search(r"(exceeded|failed|for|insufficient) quota\b", refusal))


def phase(pod: Obj) -> str:
    """The deadline by which Ebb stops sidecars fails the pod, whatever its program did."""
    reported = str(dig(pod, "status", "phase", default="Pending"))
    if reported == "Failed" and (program := _deciding(pod)):
        return reported if any(exit_codes(pod).get(name, 1) for name in program) else "Succeeded"
    return reported


def _has_ended(pod: Obj) -> bool:
    return phase(pod) in ("Succeeded", "Failed")


def _deciding(pod: Obj) -> list[str]:
    return list(filter(None, objects.annotations(pod).get(ENDING, "").split(",")))


def exit_codes(pod: Obj) -> dict[str, int]:
    return {name: end.get("exitCode", 0) for name, end in _ends(pod).items()}


def container_names(pod: Obj) -> list[str]:
    """Without its init containers."""
    return [container["name"] for container in dig(pod, "spec", "containers", default=[])]


def native_sidecars(pod: Obj) -> set[str]:
    """The kubelet restarts them whatever the pod's policy, and stops them after the other containers."""
    first = dig(pod, "spec", "initContainers", default=[])
    return {container["name"] for container in first if container.get("restartPolicy") == "Always"}


def _suspects(pod: Obj) -> list[Obj]:
    """The statuses of the containers that may be at fault: the program's first, and none that was stopped."""
    native, declared, deciding = native_sidecars(pod), work.declared_containers(pod), _deciding(pod)
    regular = set(container_names(pod))
    is_over = _has_ended(pod) or objects.is_terminating(pod) or regular <= _ends(pod).keys()

    def is_stopped(status: Obj) -> bool:
        if deciding:
            return status["name"] in native | regular and status["name"] not in deciding
        return is_over and status["name"] in native

    beside = native | (regular - set(declared) if declared else set())
    statuses = (status for status in container_statuses(pod) if not is_stopped(status))
    return sorted(statuses, key=lambda status: status["name"] in beside)


def container_statuses(pod: Obj) -> list[Obj]:
    """In the order in which the containers start."""
    status = pod.get("status") or {}
    return [*status.get("initContainerStatuses", []), *status.get("containerStatuses", [])]


def is_unschedulable(pod: Obj) -> bool:
    return bool(dig(objects.condition(pod, "PodScheduled"), "reason") == "Unschedulable")


def has_started(pod: Obj) -> bool:
    statuses = container_statuses(pod)
    return any(s.get("restartCount") or set(s.get("state") or {}) - {"waiting"} for s in statuses)


def is_running(status: Obj) -> bool:
    """Of a container."""
    return "running" in (status.get("state") or {})


def has_log(status: Obj) -> bool:
    return any(
        dig(status, key, state) is not None
        for key in ("state", "lastState")
        for state in ("running", "terminated")
    )


def is_stuck(pod: Obj) -> bool:
    return phase(pod) == "Pending" and not has_started(pod) and bool(pod_trouble(pod))


def is_gone(pod: Obj) -> bool:
    """Whether it was deleted and its status is final, so that only a finalizer keeps the object."""
    return objects.is_terminating(pod) and (
        _has_ended(pod)
        or dig(pod, "metadata", "deletionGracePeriodSeconds") == 0
        or not dig(pod, "spec", "nodeName")
    )


def pod_trouble(pod: Obj, ignore: Iterable[str] = ()) -> Trouble | None:
    """The pod's first trouble, leaving out the containers named in `ignore`."""
    skipped = set(ignore)
    statuses = [status for status in _suspects(pod) if status["name"] not in skipped]
    own = next(filter(None, (_container_trouble(pod, status) for status in statuses)), None)
    if trouble := _stop(pod, own) or _unscheduled(pod) or own:
        return trouble
    if phase(pod) == "Failed" and not skipped:
        return Trouble(
            "PodFailed", _join(f"pod {objects.name(pod)} failed", pod["status"].get("message")), True
        )
    return None


def last_crash(pod: Obj) -> Trouble | None:
    """Why a container was restarted in place."""
    native = native_sidecars(pod)
    # A native sidecar's restarts spend a Job's backoffLimit only where the pod's own do.
    counted = [s for s in container_statuses(pod) if s["name"] in native and _restarts_in_place(pod)]
    statuses = [*(status for status in _suspects(pod) if status["name"] not in native), *counted]
    restarted = (status for status in statuses if status.get("restartCount"))
    ends = (
        (status, dig(status, key, "terminated")) for status in restarted for key in ("lastState", "state")
    )
    # The kubelet makes up an end for a container whose record it has lost.
    known = ((status, end) for status, end in ends if end and end.get("reason") != "ContainerStatusUnknown")
    return next(filter(None, (_exit_trouble(pod, status["name"], end) for status, end in known)), None)


def _restarts_in_place(pod: Obj) -> bool:
    return bool(dig(pod, "spec", "restartPolicy") != "Never")


def held_by_finalizer(obj: Obj) -> str:
    """Says which finalizers of others keep a deleted object, once nothing else does."""
    names = [n for n in dig(obj, "metadata", "finalizers", default=[]) if n not in _USUAL_FINALIZERS]
    is_kept = is_gone(obj) if obj.get("kind") == "Pod" else objects.is_terminating(obj)
    return f"it is kept by the finalizer {', '.join(names)}" if names and is_kept else ""


def disruption(pod: Obj) -> Trouble | None:
    """What the cluster did to the pod. Until the pod has ended it is not fatal, and may be withdrawn."""
    if _deciding(pod):
        return None  # its program had ended before
    subject = f"pod {objects.name(pod)}"
    reason, detail = (dig(pod, "status", key, default="") for key in ("reason", "message"))
    if phase(pod) == "Failed":
        if reason in _TAKEN_BY_NODE and not _OWN_LIMIT.search(detail):
            return Trouble("Evicted", _join(f"{subject} was evicted", detail), True, pod=pod)
        if KUBELET_REFUSAL.fullmatch(reason) or detail.startswith(_REJECTED):
            return Trouble(reason, _join(f"{subject} was refused by its node", detail), True, pod=pod)
    if reason == "DeadlineExceeded":
        return None
    if target := _target(pod):
        is_over = _has_ended(pod) or is_gone(pod)
        problem = f"{subject} {'was' if is_over else 'is being'} evicted"
        return Trouble("Evicted", _join(problem, target.get("message")), is_over, pod=pod)
    if not reason and _is_lost(pod):
        return Trouble("Evicted", f"{subject} was lost when its node restarted", True, pod=pod)
    if _awaits_reason(pod):
        return Trouble("Killed", f"{subject} was killed, and its node has yet to say why", pod=pod)
    return None


def _target(pod: Obj) -> Obj | None:
    """The condition DisruptionTarget, unless the pod ended by itself."""
    target = objects.condition(pod, "DisruptionTarget") or {}
    if target.get("status") != "True" or _ended_before(pod):
        return None
    was_stopped = objects.is_terminating(pod) or target.get("reason") in _REPORTED_LATE
    return target if was_stopped or phase(pod) != "Succeeded" else None


def _ends(pod: Obj) -> dict[str, Obj]:
    ends = {status["name"]: dig(status, "state", "terminated") for status in container_statuses(pod)}
    return {name: end for name, end in ends.items() if end}


def has_running_container(pod: Obj) -> bool:
    return any(map(is_running, container_statuses(pod)))


def _ended_before(pod: Obj) -> bool:
    """A drain evicts finished pods too. Times have whole seconds, and come from two clocks."""
    target = objects.condition(pod, "DisruptionTarget") or {}
    since, ends = target.get("lastTransitionTime"), [e for e in _ends(pod).values() if e.get("finishedAt")]
    if not (since and ends) or target.get("reason") in _REPORTED_LATE or has_running_container(pod):
        return False
    # An init container that ended well does not account for a failed pod.
    if phase(pod) == "Succeeded" or (phase(pod) == "Failed" and any(end.get("exitCode") for end in ends)):
        last = max(end["finishedAt"] for end in ends)
        return objects.parse_time(since) - objects.parse_time(last) > timedelta(seconds=1)
    return False


def _is_lost(pod: Obj) -> bool:
    """Nobody saw its containers end. The kubelet says the same of a deleted pod's that never began."""
    unseen = {"Unknown"} if objects.is_terminating(pod) else {"Unknown", "ContainerStatusUnknown"}
    reasons = {end.get("reason") for end in _ends(pod).values() if end.get("exitCode")}
    return phase(pod) == "Failed" and bool(reasons) and reasons <= unseen


def _awaits_reason(pod: Obj) -> bool:
    """A kubelet that evicts a pod may show the containers' ends first, and the phase and reason next."""
    if _has_ended(pod) or objects.is_terminating(pod) or has_running_container(pod):
        return False
    ends, regular = _ends(pod), set(container_names(pod))
    signalled = (name for name, end in ends.items() if (end.get("exitCode"), end.get("reason")) in _SIGNALLED)
    killed = set(signalled) - native_sidecars(pod)
    return bool(killed and (killed - regular or regular <= ends.keys()))  # else the phase will not change


def end_time(pod: Obj) -> str:
    """When its last container ended. Empty if that is unknown, or still to come."""
    is_known = _has_ended(pod) and not has_running_container(pod)
    return max((end.get("finishedAt") or "" for end in _ends(pod).values() if is_known), default="")


def deletion_time(pod: Obj) -> datetime:
    """The earliest that it may have been asked for. A kubelet's own last deletion can reset the time."""
    grace = timedelta(seconds=pod["metadata"].get("deletionGracePeriodSeconds", 0))
    return objects.parse_time(pod["metadata"]["deletionTimestamp"]) - (grace or _LAST_DELETION)


def ended_by_deletion(pod: Obj) -> bool:
    """Whatever its exit code."""
    ended = end_time(pod) if objects.is_terminating(pod) and not _ended_before(pod) else ""
    return bool(ended) and deletion_time(pod) <= objects.parse_time(ended)


def stop_deadline(pod: Obj) -> datetime | None:
    """By when a working kubelet has reported the end of this deleted pod."""
    is_stopping = objects.is_terminating(pod) and not is_gone(pod)
    return objects.parse_time(pod["metadata"]["deletionTimestamp"]) + _KUBELET_DELAY if is_stopping else None


def unreachable_node(pod: Obj, now: datetime) -> Trouble | None:
    """Only the node controller takes Ready from a pod whose containers are ready."""
    ready, deadline = objects.condition(pod, "Ready") or {}, stop_deadline(pod)
    is_marked = ready.get("status") == "False" and objects.is_true(pod, "ContainersReady")
    if is_marked and phase(pod) == "Running" and ready.get("reason") != "ReadinessGatesNotReady":
        since = ready.get("lastTransitionTime")
    elif deadline and now >= deadline:
        since = pod["metadata"]["deletionTimestamp"]
    else:
        return None
    message = (
        f"node {dig(pod, 'spec', 'nodeName')} has not answered for pod {objects.name(pod)} since {since}. "
        "The pod may still run, so no other takes its place"
    )
    message += f". {remedy('NodeUnreachable')}"
    return None if is_gone(pod) else Trouble("NodeUnreachable", message, pod=pod)


def _stop(pod: Obj, own: Trouble | None) -> Trouble | None:
    """Who stopped the pod. How its containers then ended says nothing about the program."""
    if _deciding(pod):
        return None
    subject, has_failed = f"pod {objects.name(pod)}", phase(pod) == "Failed"
    has_exited = own is not None and own.exit_code is not None
    was_deleted = objects.is_terminating(pod) and phase(pod) != "Succeeded" and (has_exited or is_gone(pod))
    if (taken := disruption(pod)) and (taken.fatal or was_deleted):
        return replace(taken, fatal=True)
    if has_failed and (reason := pod["status"].get("reason")):
        reason = "StorageLimitExceeded" if reason == "Evicted" else reason
        return Trouble(reason, _join(f"{subject} was stopped", pod["status"].get("message")), True)
    if not was_deleted or _ended_before(pod):
        return None
    # A Job deletes the pod of a container that keeps crashing.
    crash = own if own and own.reason in ("OOMKilled", "CrashLoop") else last_crash(pod)
    if crash:
        return replace(crash, fatal=True)
    lost = Trouble("WorkLost", f"{subject} was deleted before it had finished", True)
    return replace(lost, exit_code=own.exit_code, output=own.output, pod=pod) if own else lost


def _unscheduled(pod: Obj) -> Trouble | None:
    gates = (gate["name"] for gate in dig(pod, "spec", "schedulingGates", default=[]))
    if foreign := ", ".join(name for name in gates if name not in _USUAL_GATES):
        return Trouble("SchedulingGated", f"pod {objects.name(pod)} is held by the scheduling gate {foreign}")
    scheduled = objects.condition(pod, "PodScheduled") or {}
    if scheduled.get("status") != "False" or scheduled.get("reason") == "SchedulingGated":
        return None
    problem = f"pod {objects.name(pod)} cannot be scheduled"
    if claim := _MISSING_CLAIM.search(scheduled.get("message", "")):
        return Trouble("ClaimMissing", f"{problem}: {claim[0]}")
    return Trouble("Unschedulable", _join(problem, scheduled.get("message")))


def _container_trouble(pod: Obj, status: Obj) -> Trouble | None:
    name = status["name"]
    subject = f"container {name} of pod {objects.name(pod)}"
    if ended := dig(status, "state", "terminated"):
        return _exit_trouble(pod, name, ended, not (_restarts_in_place(pod) or name in native_sidecars(pod)))
    waiting = dig(status, "state", "waiting", default={})
    reason, detail = waiting.get("reason"), waiting.get("message") or ""
    if reason in _PULL_FAULTS:
        # The kubelet alternates between two wordings. Keep to the cause, so that status does not flap.
        cause = detail.rpartition("ErrImagePull: ")[2]
        cause = "" if cause.startswith("Back-off") else cause
        problem = f"image {status.get('image', '')} of {subject} cannot be pulled"
        return Trouble("ImagePullFailed", _join(problem, cause), container=name)
    if reason == "InvalidImageName":
        return Trouble(reason, _join(f"{subject} has an invalid image name", detail), True, name)
    if reason == "CreateContainerConfigError":
        return Trouble("ContainerConfigError", _join(f"{subject} cannot be set up", detail), container=name)
    if reason in ("CreateContainerError", "RunContainerError"):
        # The runtime quotes the command, with its variables expanded.
        return Trouble(
            "ContainerStartError", f"{subject} cannot start", container=name, output=detail, pod=pod
        )
    if reason == "CrashLoopBackOff":
        last = _exit_trouble(pod, name, dig(status, "lastState", "terminated", default={}))
        return last or Trouble("CrashLoop", f"{subject} keeps ending", container=name)
    return None


def _exit_trouble(pod: Obj, container: str, ended: Obj, fatal: bool = False) -> Trouble | None:
    code, output = ended.get("exitCode", 0), ended.get("message") or ""
    if ended.get("reason") == "OOMKilled":
        reason, problem, output = "OOMKilled", "ran out of memory (OOMKilled)", ""
    elif ended.get("reason") in ("StartError", "ContainerCannotRun"):
        reason, problem = "ContainerStartError", "cannot start"
    elif code:
        reason, problem = "ContainerFailed", f"ended with exit code {code}"
    else:
        return None
    message = f"container {container} of pod {objects.name(pod)} {problem}"
    return Trouble(reason, message, fatal, container, code, ended.get("finishedAt") or "", output, pod)


def _join(problem: str, detail: str | None) -> str:
    return f"{problem}: {detail.strip()}" if detail and detail.strip() else problem
