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
