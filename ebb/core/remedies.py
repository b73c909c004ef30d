"""What a user can do about each reason for which a job waits or fails."""

import re

KUBELET_REFUSAL = re.compile(
    r"OutOf.+|.*(Admission|Affinity|Alignment|Taint|VolumeAttachment).*|NodeName|NodePorts"
)
_IMAGE_REMEDY = "Check the image's name and tag, and the pull secrets. The job goes on if the image appears."
_DISRUPTED = "The cluster took the pod. Use `ebb rerun`, and allow more retries with ebb.dev/retries."
_REMEDIES = {
    "ImagePullFailed": _IMAGE_REMEDY,
    "InvalidImageName": "Correct the image's name.",
    "ContainerConfigError": "Create what the message names, or correct the reference to it.",
    "ContainerStartError": "Check the container's command, mounts and security context.",
    "Unschedulable": "Lower the job's requests, loosen its placement, or add a node that fits.",
    "ClaimMissing": "Create the claim that the message names. The job then goes on.",
    "OOMKilled": "Raise the memory limit, or lower the batch size.",
    "Evicted": _DISRUPTED,
    "Retrying": "Nothing: the job starts again by itself.",
    "StorageLimitExceeded": "Raise the limit on ephemeral storage, or write to a claim.",
    "NodeUnreachable": (
        "Bring the node back. If it is switched off, delete the Node or taint it with "
        "node.kubernetes.io/out-of-service:NoExecute, and the job goes on elsewhere."
    ),
    "DeadlineExceeded": "Allow the job more time, or give it less to do.",
    "ContainerFailed": "Read the output with `ebb logs`, fix the cause, then use `ebb rerun`.",
    "CrashLoop": "Read the output with `ebb logs`.",
    "FailedMount": "Create the Secret, ConfigMap or claim that the message names, if it is missing.",
    "EarlierWorkStopping": "If it stays, check its node and its finalizers.",
    "RestoredWorkStopping": "The job then starts by itself.",
    "FailedAttachVolume": "See whether another node still holds the volume.",
    "FailedCreatePodSandBox": "Show this to the cluster's administrator.",
    "SchedulingGated": "Ask whoever set the gate to remove it. The job then goes on.",
    "HeldByFinalizer": "Have the finalizer's controller finish, or remove it. The job then goes on.",
    "AnnotationsTooLarge": "Remove or shorten an annotation. The job then goes on.",
    "SidecarsRunning": "Make them native sidecars: init containers with `restartPolicy: Always`.",
    "NameTaken": "Unless the name's holder is on its way out, rename this job or delete the holder.",
    "FailedCreate": "Change the job, or the policy that forbids its pods.",
    "PodNotCreated": "Change the job, or the policy that forbids its pods.",
    "ChildForbidden": "Change the job, or the policy that forbids it.",
    "QuotaExceeded": "Free or raise the ResourceQuota, or change the requests.",
    "Forbidden": "Have an administrator run `ebb doctor`, which names the right that Ebb lacks.",
    "InvalidSpec": "Correct the manifest and apply it again. `ebb lint` finds most faults beforehand.",
    "DependencyFailed": "Fix the job that it waits for and run that again, then use `ebb rerun`.",
    "DependencyCycle": "Take one of them out of ebb.dev/after, then use `ebb rerun`.",
    "ResultsLost": "Use `ebb rerun`. With a claim in `outputs`, the files outlast the pod.",
    "TaskNotFound": "Correct the name in taskList.taskNames, or mount the task in my_tasks.",
    "ShardsDisagree": "Pin the model and the data to a revision, then use `ebb rerun`.",
    "AnswersMissing": "Check the model, and that nothing deletes the job's Secrets, then use `ebb rerun`.",
    "WorkLost": "Find out who deleted it, then use `ebb rerun`.",
}


def remedy(reason: str) -> str:
    return _REMEDIES.get(reason, _DISRUPTED if KUBELET_REFUSAL.fullmatch(reason) else "")
