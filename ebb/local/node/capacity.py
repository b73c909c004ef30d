"""The node says that it is large, so that manifests written for real clusters get scheduled."""

from pathlib import Path

from ebb.local.apiserver import ApiServer
from ebb.local.node import mounts

ADVERTISED = {"cpu": "256", "memory": "1Ti"}
NAME = "ebb-node-capacity"
VERSION = "admissionregistration.k8s.io/v1beta1"
# runc gives a hook the container's state as JSON. Each version of control groups has some of the files.
_EQUAL_WEIGHTS = """#!/bin/sh
read -r state
id=${state#*'"id":"'}
id=${id%%'"'*}
put() { [ ! -w "/sys/fs/cgroup/$1" ] || echo "$2" > "/sys/fs/cgroup/$1"; }
put "k8s.io/$id/cpu.weight" 100
put "cpu/k8s.io/$id/cpu.shares" 1024
# In version 1, all pods together would weigh as much as one thread of the API server.
put cpu/k8s.io/cpu.shares 8192
"""


def write_hook() -> Path:
    """Containers weigh the same, whatever they request of processors that are not there.

    Otherwise one that asks for a core gets 500 times the time of one that asks for none, in which even an
    exec then times out.
    """
    return mounts.write("equal-weights", _EQUAL_WEIGHTS, 0o755)


def advertise(api: ApiServer) -> None:
    """The kubelet has no setting for this, so a policy corrects each of its reports."""
    patches = ", ".join(
        f'JSONPatch{{op: "add", path: "/status/{field}/{resource}", value: "{amount}"}}'
        for field in ("capacity", "allocatable")
        for resource, amount in ADVERTISED.items()
    )
    rule = {
        "apiGroups": [""],
        "apiVersions": ["v1"],
        "operations": ["CREATE", "UPDATE"],
        "resources": ["nodes", "nodes/status"],
    }
    policy = {
        "matchConstraints": {"resourceRules": [rule]},
        "failurePolicy": "Ignore",
        "reinvocationPolicy": "Never",
        "mutations": [{"patchType": "JSONPatch", "jsonPatch": {"expression": f"[{patches}]"}}],
    }
    common = {"apiVersion": VERSION, "metadata": {"name": NAME}}
    api.apply(
        f"/apis/{VERSION}/mutatingadmissionpolicies",
        {**common, "kind": "MutatingAdmissionPolicy", "spec": policy},
    )
    api.apply(
        f"/apis/{VERSION}/mutatingadmissionpolicybindings",
        {**common, "kind": "MutatingAdmissionPolicyBinding", "spec": {"policyName": NAME}},
    )


def in_force(api: ApiServer) -> bool:
    """A policy takes a moment to load, and a kubelet that reported before then is silent for minutes."""
    small = {"cpu": "1"}
    trial = {"metadata": {"name": "trial"}, "status": {"capacity": small, "allocatable": small}}
    status = api.call("POST", "/api/v1/nodes?dryRun=All", trial)["status"]
    return bool(status["allocatable"] == ADVERTISED)
