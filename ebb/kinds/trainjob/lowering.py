"""A JobSet as the Indexed Jobs and the headless Service that its controller would make of it."""

import hashlib

from ebb.core import apis, objects
from ebb.core.objects import Obj, dig
from ebb.kinds.trainjob import steps
from ebb.kinds.trainjob.patches import merge_metadata
from ebb.kinds.trainjob.steps import Step

PREFIX = "jobset.sigs.k8s.io/"
NAME_LABEL = f"{PREFIX}jobset-name"
INDEX_LABEL = f"{PREFIX}job-index"


def has_dns(jobset: Obj) -> bool:
    return bool(dig(jobset, "spec", "network", "enableDNSHostnames", default=True))


def service(jobset: Obj) -> Obj:
    spec = {
        "clusterIP": "None",
        "selector": {NAME_LABEL: objects.name(jobset)},
        "publishNotReadyAddresses": dig(jobset, "spec", "network", "publishNotReadyAddresses", default=True),
    }
    return apis.SERVICE.new(steps.subdomain(jobset), spec=spec)


def job(jobset: Obj, step: Step, index: int, owner: Obj, attempt: int) -> Obj:
    """The TrainJob `owner` stands where the JobSet would."""
    template = step.entry["template"]
    # A step's Jobs share its containers and volumes.
    pod = {"metadata": objects.without_nulls(step.pod.get("metadata") or {}), "spec": dict(step.pod["spec"])}
    made = apis.JOB.new(steps.job_name(jobset, step.name, index), spec=template["spec"] | {"template": pod})
    made["spec"].setdefault("completionMode", "Indexed")
    pod["spec"].setdefault("restartPolicy", "OnFailure")
    if has_dns(jobset):
        pod["spec"]["subdomain"] = steps.subdomain(jobset)
    key = f"{objects.namespace(owner)}/{objects.name(made)}"
    identity = _position(jobset, step, index) | {
        "jobset-name": objects.name(jobset),
        "jobset-uid": objects.uid(owner),
        "job-key": hashlib.sha1(key.encode(), usedforsecurity=False).hexdigest(),
        "restart-attempt": attempt,
    }
    if address := coordinator(jobset):
        identity["coordinator"] = address
    labels = {PREFIX + name: str(value) for name, value in identity.items()}
    merge_metadata(made, template.get("metadata"))
    for holder in (made, pod):
        merge_metadata(holder, {"labels": labels, "annotations": labels})
    return made


def coordinator(jobset: Obj) -> str:
    if not (chosen := dig(jobset, "spec", "coordinator")):
        return ""
    return steps.address(
        jobset, chosen["replicatedJob"], chosen.get("jobIndex", 0), chosen.get("podIndex", 0)
    )


def _position(jobset: Obj, step: Step, index: int) -> Obj:
    everyone = steps.of(jobset)
    earlier = everyone[: [other.name for other in everyone].index(step.name)]
    group = step.entry["groupName"]
    return {
        "replicatedjob-name": step.name,
        "replicatedjob-replicas": step.replicas,
        "job-index": index,
        "global-replicas": sum(other.replicas for other in everyone),
        "job-global-index": index + sum(other.replicas for other in earlier),
        "group-name": group,
        "group-replicas": sum(other.replicas for other in everyone if other.entry["groupName"] == group),
        "job-group-index": index
        + sum(other.replicas for other in earlier if other.entry["groupName"] == group),
    }
