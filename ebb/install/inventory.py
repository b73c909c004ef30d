"""What a cluster holds, for the commands that must name it before they delete it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from ebb.core import apis, objects, well_known
from ebb.core.apis import Api, Ref
from ebb.core.objects import Obj, dig
from ebb.install import resources
from ebb.kube.client import Client
from ebb.records import history

Inventory = dict[Ref, Obj]

_NAMES_SHOWN = 20
_STORES = (apis.CLAIM, apis.CONFIG_MAP, apis.SECRET, apis.REVISION)
_OF_KUBERNETES = ("kube-system", "kube-public")


def users_data(client: Client) -> Inventory:
    """Jobs, results, claims and all else that `ebb up` would not make again."""
    custom = {objects.name(crd) for crd in client.each(apis.CRD, metadata_only=True)}
    custom -= {resources.crd_of(api).name for api in resources.KNATIVE}
    kept = (api for api in _served(client) if api in _STORES or resources.crd_of(api).name in custom)
    return {
        ref: obj
        for ref, obj in _all_of(client, kept).items()
        if not (resources.is_ours(obj) or ref.namespace in _OF_KUBERNETES or ref.name == "kube-root-ca.crt")
        and well_known.SHARED not in objects.labels(obj)
    }


def going_with(client: Client, deleted: Collection[Ref]) -> Inventory:
    """These objects, what lies in the namespaces and CRDs among them, and what any of that owns."""
    everything = _all_of(client, (api for api in _served(client) if api.kind != "Event"))
    named = {(ref.api.group, *ref[1:], ref.api.kind) for ref in deleted}
    going = {
        objects.uid(obj)
        for ref, obj in everything.items()
        if (ref.api.group, *ref[1:], ref.api.kind) in named
        or resources.crd_of(ref.api) in deleted
        or Ref(apis.NAMESPACE, "", ref.namespace) in deleted
    }
    owners = {
        objects.uid(obj): {owner["uid"] for owner in references}
        for obj in everything.values()
        if (references := dig(obj, "metadata", "ownerReferences"))
    }
    while orphans := {uid for uid, own in owners.items() if own <= going} - going:
        going |= orphans
    return {ref: obj for ref, obj in everything.items() if objects.uid(obj) in going}


def describe(inventory: Inventory) -> list[str]:
    """A line for each kind."""
    names = defaultdict(list)
    for ref, obj in inventory.items():
        title = ref.api.kind
        if ref.api == apis.CLAIM:
            title += " (claims, with their files)"
        elif history.is_history(obj):
            title += " (runs' records, results and logs)"
        elif ref.api in _STORES and well_known.KIND in objects.labels(obj):
            title += " (jobs' results and inputs)"
        names[title].append(f"{ref.namespace}/{ref.name}".lstrip("/"))
    lines = []
    for title, found in sorted(names.items()):
        more = f" and {len(found) - _NAMES_SHOWN} more" if len(found) > _NAMES_SHOWN else ""
        lines.append(f"{title}: {', '.join(found[:_NAMES_SHOWN])}{more}")
    return lines


def _all_of(client: Client, among: Iterable[Api]) -> Inventory:
    return {
        Ref(api, objects.namespace(obj), objects.name(obj)): obj
        for api in among
        for obj in client.each(api, metadata_only=True)
    }


def _served(client: Client) -> Iterator[Api]:
    """Each resource that the API server itself stores, once. An extension's server may be down."""
    seen = set()
    for service in client.list(Api("apiregistration.k8s.io", "v1", "APIService", "apiservices", False)):
        spec = service["spec"]
        group, version = spec.get("group", ""), spec["version"]
        if spec.get("service"):
            continue
        for found in client.request("GET", Api(group, version, "", "").root)["resources"]:
            if {"list", "delete"} <= set(found["verbs"]) and (group, found["name"]) not in seen:
                seen.add((group, found["name"]))
                yield Api(group, version, found["kind"], found["name"], found["namespaced"])
