"""The node says that it is large, so that manifests written for real clusters get scheduled."""

from ebb.local.apiserver import ApiServer

ADVERTISED = {"cpu": "256", "memory": "1Ti"}
NAME = "ebb-node-capacity"
VERSION = "admissionregistration.k8s.io/v1beta1"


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
