"""A run's files on a claim: the claim that Ebb makes, and the small pod through which one is reached."""

from ebb.core import apis, objects
from ebb.core.objects import Obj, dig
from ebb.driver import layout
from ebb.records import result_objects

CONTAINER = "files"
OWN_GROUP = {"fsGroup": 65534}  # for a claim of Ebb's, which starts as root's, unless the job has a group
_SPARE_MIB = 64  # for the file system's own use, beside a tenth of the size
RESOURCES = {"requests": {"cpu": "50m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "256Mi"}}


def longest_pod_name(namespace: str) -> int:
    """The kubelet keeps a pod's logs in a directory NAMESPACE_NAME_UID, and cannot start it without."""
    return 255 - len(f"{namespace}__") - 36


def pod_name(wanted: str, namespace: str) -> str:
    room = longest_pod_name(namespace)
    if len(wanted) <= room:
        return wanted
    return f"{wanted[: room - 9].rstrip('.-')}-{objects.digest(wanted)[:8]}"


def name(job: Obj, run: int) -> str:
    """Of the claim, and of the pod that fills it."""
    return pod_name(result_objects.short_name(job, run, "files"), objects.namespace(job))


def of_outputs(job: Obj) -> str | None:
    outputs = dig(job, "spec", "outputs", default={})
    managed = result_objects.child_name(objects.name(job), "pvc")
    return managed if outputs.get("pvcManaged") else outputs.get("pvcName")


def claim(own_name: str, size: int) -> Obj:
    resources = {"requests": {"storage": f"{size * 11 // 10 // 2**20 + _SPARE_MIB}Mi"}}
    return apis.CLAIM.new(own_name, spec={"accessModes": ["ReadWriteOnce"], "resources": resources})


def access(job_pod: Obj, image: Obj) -> Obj:
    """What another pod needs to read this one's files, and to be let into its namespace."""
    spec = job_pod["spec"]
    context = dig(spec, "securityContext", default={})
    context = context | dig(spec["containers"][0], "securityContext", default={})
    ids = {key: context.get(key) or None for key in ("runAsUser", "runAsGroup", "fsGroup")}
    placement = {key: spec.get(key) for key in ("imagePullSecrets", "tolerations")}
    return dict(objects.without_nulls(image | ids | placement))


def pod(
    own_name: str, claim_name: str, given: Obj, resources: Obj = RESOURCES, *, writes: bool = False
) -> Obj:
    """It waits for commands. `given` is from `access`; it may have been stored, so no more of it is taken."""
    container = {
        "name": CONTAINER,
        "image": given.get("image"),
        "imagePullPolicy": given.get("imagePullPolicy"),
        "command": command("wait"),
        "resources": resources,
        "volumeMounts": [{"name": "files", "mountPath": layout.OUTPUT, "readOnly": not writes}],
        "securityContext": {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}},
        "terminationMessagePolicy": "FallbackToLogsOnError",
    }
    spec = {
        "restartPolicy": "Never",
        "automountServiceAccountToken": False,
        "securityContext": {
            "runAsNonRoot": True,
            "seccompProfile": {"type": "RuntimeDefault"},
            "runAsUser": given.get("runAsUser"),
            "runAsGroup": given.get("runAsGroup"),
            "fsGroup": given.get("fsGroup"),
        },
        "imagePullSecrets": given.get("imagePullSecrets"),
        "tolerations": given.get("tolerations"),
        "containers": [container],
        "volumes": [{"name": "files", "persistentVolumeClaim": {"claimName": claim_name}}],
    }
    return dict(objects.without_nulls(apis.POD.new(own_name, spec=spec)))


def command(verb: str, *arguments: object) -> tuple[str, ...]:
    return ("python", "-m", "ebb.transfers.volume", layout.OUTPUT, verb, *map(str, arguments))
