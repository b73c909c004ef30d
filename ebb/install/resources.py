"""The API resources that an installation is made of, beyond those that the functions touch."""

from ebb import kinds
from ebb.core import apis, objects
from ebb.core.apis import Api, Ref
from ebb.core.objects import Obj
from ebb.core.settings import CONFIG_NAME
from ebb.runtime import catch_up, finalizers

NAMESPACE = "ebb-system"
EVENTING_NAMESPACE = "knative-eventing"
PART_OF = {"app.kubernetes.io/part-of": "ebb"}
SCOPE = "ebb.dev/scope"  # labels the bindings that a list of namespaces narrows, and says to which
PROCESSES = "ebb.dev/processes"  # in a Service's status.annotations: the ids of the relay's processes

BROKER = Api("eventing.knative.dev", "v1", "Broker", "brokers")
TRIGGER = Api("eventing.knative.dev", "v1", "Trigger", "triggers")
SOURCE = Api("sources.knative.dev", "v1", "ApiServerSource", "apiserversources")
FUNCTION = Api("serving.knative.dev", "v1", "Service", "services")
KNATIVE = (apis.PING_SOURCE, SOURCE, BROKER, TRIGGER, FUNCTION)

ADMISSION = "admissionregistration.k8s.io"
_RBAC = "rbac.authorization.k8s.io"
CLUSTER_ROLE = Api(_RBAC, "v1", "ClusterRole", "clusterroles", False)
CLUSTER_ROLE_BINDING = Api(_RBAC, "v1", "ClusterRoleBinding", "clusterrolebindings", False)
ROLE = Api(_RBAC, "v1", "Role", "roles")
ROLE_BINDING = finalizers.ROLE_BINDING
NETWORK_POLICY = Api("networking.k8s.io", "v1", "NetworkPolicy", "networkpolicies")
DEPLOYMENT = catch_up.DEPLOYMENT

# The order of applying: nothing starts before what it needs is there. Removal goes backwards.
ORDER = (
    apis.NAMESPACE,
    apis.CRD,
    apis.SERVICE_ACCOUNT,
    CLUSTER_ROLE,
    ROLE,
    CLUSTER_ROLE_BINDING,
    ROLE_BINDING,
    apis.CONFIG_MAP,
    NETWORK_POLICY,
    FUNCTION,
    BROKER,
    TRIGGER,
    SOURCE,
    apis.PING_SOURCE,
    apis.CLUSTER_TRAINING_RUNTIME,
)

CONFIG = Ref(apis.CONFIG_MAP, NAMESPACE, CONFIG_NAME)
MAIN_SOURCE = Ref(SOURCE, NAMESPACE, "ebb")
SWEEP = Ref(apis.PING_SOURCE, NAMESPACE, "ebb-sweep")
MAIN_BROKER = Ref(BROKER, NAMESPACE, "ebb")
MAIN_TRIGGER = Ref(TRIGGER, NAMESPACE, "reconcile")
LAST_SWEEP = Ref(apis.LEASE, NAMESPACE, "ebb-sweep")


def ref_of(document: Obj) -> Ref:
    api = next(api for api in ORDER if api.describes(document))
    return Ref(api, objects.namespace(document), objects.name(document))


def crd_of(api: Api) -> Ref:
    return Ref(apis.CRD, "", f"{api.plural}.{api.group}")


def crd_names(job_api: Api) -> list[str]:
    """Of a kind, and of what its jobs refer to."""
    return [crd_of(definition.api).name for definition in kinds.load(job_api).definitions]


def watched_namespaces(source_spec: Obj | None) -> list[str]:
    """Empty means all."""
    if (selector := objects.dig(source_spec, "namespaceSelector")) is None:
        return [NAMESPACE]
    return [name for term in selector.get("matchExpressions") or [] for name in term.get("values", [])]


def is_ours(obj: Obj) -> bool:
    if not PART_OF.items() <= objects.labels(obj).items():
        return False
    if not apis.CRD.describes(obj):
        return True
    # The label outlasts upstream's CRD being applied on top of Ebb's. Who wrote the schema tells.
    entries = objects.dig(obj, "metadata", "managedFields", default=[])

    def writers(*path: str) -> set[str]:
        return {entry["manager"] for entry in entries if objects.dig(entry, "fieldsV1", *path) is not None}

    labellers = writers("f:metadata", "f:labels", "f:app.kubernetes.io/part-of")
    return not entries or not labellers.isdisjoint(writers("f:spec", "f:versions"))


def guess_api(api_version: str, kind: str) -> Api:
    """As a source's adapter does: the plural comes from the spelling, not from discovery."""
    if known := apis.KNOWN.get((api_version, kind)):
        return known
    group, _, version = api_version.rpartition("/")
    word = kind.lower()
    plural = word[:-1] + "ies" if word.endswith("y") else word + ("es" if word.endswith("s") else "s")
    return Api(group, version, kind, plural)
