"""Signs of the operators that Ebb replaces: those that still run, and what the removed ones left."""

from collections.abc import Iterator, Sequence

from ebb.core import objects
from ebb.core.apis import Api, Ref
from ebb.core.objects import Obj, dig
from ebb.install import resources
from ebb.install.findings import Finding
from ebb.kinds import load
from ebb.kube.client import Client

_WEBHOOK_APIS = (
    Api(resources.ADMISSION, "v1", "MutatingWebhookConfiguration", "mutatingwebhookconfigurations", False),
    Api(
        resources.ADMISSION, "v1", "ValidatingWebhookConfiguration", "validatingwebhookconfigurations", False
    ),
)
_ENDPOINT_SLICE = Api("discovery.k8s.io", "v1", "EndpointSlice", "endpointslices")


def operators(client: Client, kinds: Sequence[Api]) -> Iterator[Finding]:
    for deployment in client.each(resources.DEPLOYMENT):
        namespace, name = objects.namespace(deployment), objects.name(deployment)
        for api in kinds:
            if not serves(deployment, api):
                continue
            stop = f"Stop it with `kubectl -n {namespace} scale deployment {name} --replicas 0`"
            stop = load(api).upstream.how_to_stop or stop
            yield Finding(
                f"Deployment {namespace}/{name} still serves {api.kind}, so a job could run twice.",
                f"{stop}, or leave the kind to it with `ebb install --kind`.",
            )


def serves(deployment: Obj, api: Api) -> bool:
    if not (dig(deployment, "spec", "replicas", default=1) or dig(deployment, "status", "replicas")):
        return False
    containers = dig(deployment, "spec", "template", "spec", "containers", default=[])
    names = " ".join([objects.name(deployment), *(container.get("image", "") for container in containers)])
    words = " ".join(word for one in containers for word in one.get("command", []) + one.get("args", []))
    upstream = load(api).upstream
    if upstream.option in words and upstream.value.lower() not in words.lower():
        return False
    return any(name in names for name in upstream.names)


def webhooks(client: Client, kinds: Sequence[Api]) -> Iterator[Finding]:
    """Those for Ebb's kinds with nobody behind them. Kueue's name the same kinds, and do answer."""
    for api in _WEBHOOK_APIS:
        for configuration in client.each(api):
            hooks = [hook for hook in configuration.get("webhooks", []) if _concerns(hook, kinds)]
            dead = [hook for hook in hooks if not _is_answered(client, hook)]
            ref = Ref(api, "", objects.name(configuration))
            if not dead:
                yield from (_outlived(ref, hook) for hook in hooks if _is_switched_off(client, hook, kinds))
                continue
            blocks = any(hook.get("failurePolicy") != "Ignore" for hook in dead)
            service = "{namespace}/{name}".format(**dead[0]["clientConfig"]["service"])
            yield Finding(
                f"{ref} sends jobs to Service {service}, which has no ready pod"
                + (", so writes to them are refused." if blocks else "."),
                f"If its operator was removed, run `kubectl delete {api.kind.lower()} {ref.name}`.",
                broken=blocks,
            )


def _is_switched_off(client: Client, hook: Obj, kinds: Sequence[Api]) -> bool:
    """An operator that runs on for its other kinds has a ready pod, and answers this hook with 404."""
    service = dig(hook, "clientConfig", "service", "name", default="")
    own = [
        api for api in kinds if _concerns(hook, [api]) and any(n in service for n in load(api).upstream.names)
    ]
    return bool(own) and not any(operators(client, own))


def _outlived(ref: Ref, hook: Obj) -> Finding:
    return Finding(
        f"{ref} sends jobs to an operator that no longer serves their kind.",
        f"Remove its webhook {hook['name']} with `kubectl edit {ref.api.kind.lower()} {ref.name}`.",
        broken=hook.get("failurePolicy") != "Ignore",
    )


def _concerns(hook: Obj, kinds: Sequence[Api]) -> bool:
    defined = (definition.api for api in kinds for definition in load(api).definitions)
    ours = {(api.group, name) for api in defined for name in (api.plural, "*")}
    return any(
        (group, resource.partition("/")[0]) in ours
        for rule in hook.get("rules", [])
        for group in rule["apiGroups"]
        for resource in rule["resources"]
    )


def _is_answered(client: Client, hook: Obj) -> bool:
    service = hook["clientConfig"].get("service")
    if service is None:
        return True  # a URL, of which nothing can be known from here
    return has_ready_pod(client, service["namespace"], service["name"])


def has_ready_pod(client: Client, namespace: str, service: str) -> bool:
    slices = client.each(_ENDPOINT_SLICE, namespace, {"kubernetes.io/service-name": service})
    endpoints = (endpoint for one in slices for endpoint in one.get("endpoints") or [])
    return any(dig(endpoint, "conditions", "ready", default=True) for endpoint in endpoints)
