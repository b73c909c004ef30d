"""The objects of an installation: eventing/, narrowed to the chosen kinds and namespaces."""

from copy import deepcopy

from ebb import kinds
from ebb.core import apis, objects, paths
from ebb.core.objects import Obj
from ebb.install import kustomization, resources
from ebb.install.choices import Choices


def render(choices: Choices) -> list[Obj]:
    """In the order of applying, with images still named by ebb:// references. Needs no cluster."""
    components = [paths.EVENTING / "components" / name for name in sorted(set(choices.components))]
    documents = kustomization.build(paths.EVENTING, components)
    documents = _only_kinds(documents, choices)
    if choices.namespaces:
        documents += kustomization.build(paths.EVENTING / "namespaced")
        documents = [new for old in documents for new in _only_namespaces(old, choices)]
    scope = {"kinds": ",".join(api.kind for api in choices.kinds), "namespaces": ",".join(choices.namespaces)}
    next(filter(apis.CONFIG_MAP.describes, documents))["data"] |= scope
    for service in filter(resources.FUNCTION.describes, documents):  # for when the ConfigMap is gone
        variables = service["spec"]["template"]["spec"]["containers"][0]["env"]
        variables += [{"name": f"EBB_{key.upper()}", "value": value} for key, value in scope.items() if value]
    return _in_order(documents)


def runtimes() -> list[Obj]:
    """TrainJob's ready-made runtimes. They can be applied only once its CRDs are established."""
    return _in_order(kustomization.build(paths.EVENTING / "runtimes"))


def _in_order(documents: list[Obj]) -> list[Obj]:
    return sorted(documents, key=lambda document: resources.ORDER.index(resources.ref_of(document).api))


def _only_kinds(documents: list[Obj], choices: Choices) -> list[Obj]:
    """A kind that is left out takes its CRDs, rights and watches with it."""
    unwanted = {
        name for api in kinds.JOB_APIS if api not in choices.kinds for name in resources.crd_names(api)
    }
    for document in documents:
        for rule in document.get("rules", []):
            (group,) = rule["apiGroups"]
            rule["resources"] = [
                r for r in rule["resources"] if f"{r.partition('/')[0]}.{group}" not in unwanted
            ]
        if "rules" in document:
            document["rules"] = [rule for rule in document["rules"] if rule["resources"]]
        elif resources.SOURCE.describes(document):
            watched = document["spec"]["resources"]
            watched[:] = [
                entry
                for entry in watched
                if resources.crd_of(resources.guess_api(entry["apiVersion"], entry["kind"])).name
                not in unwanted
            ]
    unwanted |= {objects.name(document) for document in documents if document.get("rules") == []}
    return [document for document in documents if objects.name(document) not in unwanted]


def _only_namespaces(document: Obj, choices: Choices) -> list[Obj]:
    # A source also watches itself and its adapter, which are in Ebb's namespace, and the Broker's parts.
    eventing = [resources.EVENTING_NAMESPACE] * choices.eventing_namespace
    watched = sorted({*choices.namespaces, resources.NAMESPACE, *eventing})
    if resources.SOURCE.describes(document):
        term = {"key": "kubernetes.io/metadata.name", "operator": "In", "values": watched}
        document["spec"]["namespaceSelector"] = {"matchExpressions": [term]}
    if resources.SCOPE not in objects.labels(document):
        return [document]
    namespaces = watched if objects.name(document) == "ebb-source" else sorted(set(choices.namespaces))
    if objects.labels(document)[resources.SCOPE] == resources.EVENTING_NAMESPACE:
        namespaces = eventing
    return [_role_binding(document, namespace) for namespace in namespaces]


def _role_binding(cluster_wide: Obj, namespace: str) -> Obj:
    binding: Obj = deepcopy(cluster_wide) | {"kind": "RoleBinding"}
    binding["metadata"]["namespace"] = namespace
    return binding
