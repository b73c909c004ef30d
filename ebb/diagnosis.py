"""What is wrong with a pod, in plain words. Status messages and `ebb why` both come from here."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ebb import objects
from ebb.objects import Obj, dig
from ebb.standing import Phase, Standing

_IMAGE_REMEDY = "Check the image's name and tag, and the pull secrets. The job goes on if the image appears."
_REMEDIES = {
    "ImagePullFailed": _IMAGE_REMEDY,
    "InvalidImageName": "Correct the image's name.",
    "ContainerConfigError": "Create what the message names, or correct the reference to it.",
    "ContainerStartError": "Check the container's command, mounts and security context.",
    "Unschedulable": "Lower the job's requests, loosen its placement, or add a node that fits.",
    "ClaimMissing": "Create the claim that the message names. The job then goes on.",
    "OOMKilled": "Raise the memory limit, or lower the batch size.",
    "Evicted": "Run the job again, with requests that cover what it uses.",
    "DeadlineExceeded": "Allow the job more time, or give it less to do.",
    "ContainerFailed": "Read the whole output with `ebb logs`.",
    "CrashLoop": "Read the whole output with `ebb logs`.",
    "FailedMount": "Create the Secret, ConfigMap or claim that the message names. The job then goes on.",
    "FailedAttachVolume": "See whether another node still holds the volume.",
    "FailedCreatePodSandBox": "Show this to the cluster's administrator.",
    "FailedCreate": "Change the job, or the policy that forbids its pods.",
    "ChildForbidden": "Change the job, or the policy that forbids it.",
    "QuotaExceeded": "Free or raise the ResourceQuota, or change the requests.",
    "Forbidden": "Have an administrator run `ebb doctor`, which names the right that Ebb lacks.",
    "InvalidSpec": "Correct the manifest and apply it again. `ebb lint` finds most faults beforehand.",
    "DependencyFailed": "Mend the job that it waits for and run that again, then use `ebb rerun`.",
    "DependencyCycle": "Take one of them out of ebb.dev/after, then use `ebb rerun`.",
    "WorkLost": "Find out who deleted it, then use `ebb rerun`.",
}
_PULL_FAULTS = ("ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "ImageInspectError")
_MISSING_CLAIM = re.compile(r'persistentvolumeclaim "[^"]+" not found')
_MESSAGE_LIMIT = 2048


def remedy(reason: str) -> str:
    return _REMEDIES.get(reason, "")


@dataclass(frozen=True)
class Trouble:
    reason: str
    message: str
    fatal: bool = False  # this pod will not get over it
    container: str = ""
    exit_code: int | None = None

    def standing(self, phase: Phase) -> Standing:
        message = objects.clip(self.message, _MESSAGE_LIMIT)
        return Standing(phase, self.reason, message, remedy(self.reason), trouble=True)


def container_statuses(pod: Obj) -> list[Obj]:
    """In the order in which the containers start."""
    status = pod.get("status") or {}
    return [*status.get("initContainerStatuses", []), *status.get("containerStatuses", [])]


def pod_trouble(pod: Obj, ignore: Iterable[str] = ()) -> Trouble | None:
    """The pod's first trouble, leaving out the containers named in `ignore`."""
    subject = f"pod {objects.name(pod)}"
    status = pod.get("status") or {}
    if status.get("phase") == "Failed":
        disruption = objects.condition(pod, "DisruptionTarget") or {}
        if status.get("reason"):
            return Trouble(status["reason"], _join(f"{subject} was stopped", status.get("message")), True)
        if disruption.get("status") == "True":
            return Trouble("Evicted", _join(f"{subject} was evicted", disruption.get("message")), True)
    scheduled = objects.condition(pod, "PodScheduled") or {}
    if scheduled.get("status") == "False" and scheduled.get("reason") != "SchedulingGated":
        if claim := _MISSING_CLAIM.search(scheduled.get("message", "")):
            return Trouble("ClaimMissing", f"{subject} cannot be scheduled: {claim[0]}")
        return Trouble("Unschedulable", _join(f"{subject} cannot be scheduled", scheduled.get("message")))
    skipped = set(ignore)
    for container in container_statuses(pod):
        if container["name"] not in skipped and (trouble := _container_trouble(pod, container)):
            return trouble
    if status.get("phase") == "Failed" and not skipped:
        return Trouble("PodFailed", _join(f"{subject} failed", status.get("message")), True)
    return None


def first_trouble(pods: Iterable[Obj]) -> Trouble | None:
    """The trouble most likely to be the cause: one rank runs out of memory, and the rest fail after it."""
    found = [(trouble, pod) for pod in pods if (trouble := pod_trouble(pod))]

    def precedence(entry: tuple[Trouble, Obj]) -> tuple[bool, bool, str, str]:
        trouble, pod = entry
        ends = (dig(status, "state", "terminated", "finishedAt") for status in container_statuses(pod))
        ended = max(filter(None, ends), default="")
        return not trouble.fatal, trouble.reason == "ContainerFailed", ended, objects.name(pod)

    return min(found, key=precedence)[0] if found else None


def _container_trouble(pod: Obj, status: Obj) -> Trouble | None:
    name = status["name"]
    subject = f"container {name} of pod {objects.name(pod)}"
    if ended := dig(status, "state", "terminated"):
        return _exit_trouble(subject, name, ended, fatal=dig(pod, "spec", "restartPolicy") == "Never")
    waiting = dig(status, "state", "waiting", default={})
    reason, detail = waiting.get("reason"), waiting.get("message")
    if reason in _PULL_FAULTS:
        # The kubelet alternates between two wordings. Keep to the cause, so that status does not flap.
        cause = (detail or "").rpartition("ErrImagePull: ")[2]
        cause = "" if cause.startswith("Back-off") else cause
        problem = f"image {status.get('image', '')} of {subject} cannot be pulled"
        return Trouble("ImagePullFailed", _join(problem, cause), container=name)
    if reason == "InvalidImageName":
        return Trouble(reason, _join(f"{subject} has an invalid image name", detail), True, name)
    if reason == "CreateContainerConfigError":
        return Trouble("ContainerConfigError", _join(f"{subject} cannot be set up", detail), container=name)
    if reason in ("CreateContainerError", "RunContainerError"):
        return Trouble("ContainerStartError", _join(f"{subject} cannot start", detail), container=name)
    if reason == "CrashLoopBackOff":
        last = _exit_trouble(subject, name, dig(status, "lastState", "terminated", default={}), fatal=False)
        return last or Trouble("CrashLoop", f"{subject} keeps ending", container=name)
    return None


def _exit_trouble(subject: str, container: str, ended: Obj, fatal: bool) -> Trouble | None:
    code, detail = ended.get("exitCode", 0), ended.get("message")
    if ended.get("reason") == "OOMKilled":
        return Trouble("OOMKilled", f"{subject} ran out of memory (OOMKilled)", fatal, container, code)
    if ended.get("reason") in ("StartError", "ContainerCannotRun"):
        return Trouble(
            "ContainerStartError", _join(f"{subject} cannot start", detail), fatal, container, code
        )
    if code:
        problem = f"{subject} ended with exit code {code}"
        return Trouble("ContainerFailed", _join(problem, detail), fatal, container, code)
    return None


def _join(problem: str, detail: str | None) -> str:
    return f"{problem}: {detail.strip()}" if detail and detail.strip() else problem
