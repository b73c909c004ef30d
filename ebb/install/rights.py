"""Asks the API server whether Ebb's accounts have the rights that they are to have, and that they use."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from ebb.core import apis, objects
from ebb.core.apis import Ref
from ebb.core.objects import Obj
from ebb.core.settings import Settings
from ebb.core.well_known import FUNCTIONS
from ebb.install import resources
from ebb.install.choices import Choices
from ebb.install.findings import REINSTALL, Finding
from ebb.kinds.lmevaljob import policy
from ebb.kinds.modeltraining.config import Config
from ebb.kube.client import Client
from ebb.lifecycle.queueing import config as kueue_config
from ebb.records.config import STORE_SECRET

_REVIEWS = "/apis/authorization.k8s.io/v1/subjectaccessreviews"
_SHOWN = 3


class Right(NamedTuple):
    user: str
    verb: str
    resource: str  # with its subresource, if any
    group: str = ""
    namespace: str = ""  # empty means everywhere
    name: str = ""

    def __str__(self) -> str:
        what = " ".join(filter(None, (self.verb, self.resource, self.name)))
        return f"{what} in {self.namespace}" if self.namespace else what


def user_of(account: str) -> str:
    return f"system:serviceaccount:{resources.NAMESPACE}:{account}"


def is_granted(client: Client, right: Right) -> bool:
    resource, _, subresource = right.resource.partition("/")
    attributes = {
        "verb": right.verb,
        "group": right.group,
        "resource": resource,
        "subresource": subresource,
        "namespace": right.namespace,
        "name": right.name,
    }
    review = client.request(
        "POST", _REVIEWS, {"spec": {"user": right.user, "resourceAttributes": attributes}}
    )
    return bool(review["status"]["allowed"])


def missing(client: Client, documents: list[Obj]) -> Iterator[Finding]:
    rights = list(dict.fromkeys(_promised(documents)))
    lacking = defaultdict(list)
    with ThreadPoolExecutor(8) as pool:
        for right, granted in zip(rights, pool.map(lambda one: is_granted(client, one), rights), strict=True):
            if not granted:
                lacking[right.user.rpartition(":")[2]].append(str(right))
    for account, lost in lacking.items():
        more = f", and {len(lost) - _SHOWN} more" if len(lost) > _SHOWN else ""
        yield Finding(f"ServiceAccount {account} may not {', '.join(lost[:_SHOWN])}{more}.", REINSTALL)


def missing_for_reads(client: Client, choices: Choices, settings: Settings) -> Iterator[Finding]:
    """What the functions read outside a job's namespace. It follows from the settings, not the manifests."""
    everyone, training = FUNCTIONS, Config(settings)
    reads: list[tuple[Sequence[str], Ref, str]] = [(everyone, resources.CONFIG, REINSTALL)]
    if apis.LMEVALJOB in choices.kinds:
        reads += [
            (everyone, policy.PLATFORM_CONFIG, REINSTALL),
            (("poll", "shutdown"), STORE_SECRET, REINSTALL),
        ]
    shared = {apis.CONNECTION: training.shared_connections, apis.TOOLCHAIN: training.shared_toolchains}
    for api, namespace in shared.items():
        if namespace and apis.MODELTRAINING in choices.kinds:
            remedy = f"A setting shares namespace {namespace}. Add it to `ebb install --namespace`."
            reads.append((everyone, Ref(api, namespace, ""), remedy))
    if "kueue" in choices.components:
        ref = kueue_config.location(settings)
        reads.append((everyone, ref, f"Bind the functions' accounts to a Role that may get {ref}."))
    for functions, ref, remedy in reads:
        right = Right("", "get", ref.api.plural, ref.api.group, ref.namespace, ref.name)
        accounts = (f"ebb-{function}" for function in functions)
        if denied := [one for one in accounts if not is_granted(client, right._replace(user=user_of(one)))]:
            yield Finding(f"ServiceAccount {', '.join(denied)} may not {right}.", remedy)


def _promised(documents: list[Obj]) -> Iterator[Right]:
    """Each role is gone through once. For further accounts and namespaces, one right shows the binding."""
    rules = {objects.title(document): document["rules"] for document in documents if "rules" in document}
    seen = set()
    for binding in (document for document in documents if "roleRef" in document):
        role = "{kind}/{name}".format(**binding["roleRef"])
        for subject in binding["subjects"]:
            if subject.get("namespace") != resources.NAMESPACE:
                continue
            rights = _spelled_out(rules[role], user_of(subject["name"]), objects.namespace(binding))
            yield from itertools.islice(rights, 1 if role in seen else None)
            seen.add(role)


def _spelled_out(rules: list[Obj], user: str, namespace: str) -> Iterator[Right]:
    for rule in rules:
        parts = rule["verbs"], rule["resources"], rule["apiGroups"], rule.get("resourceNames", [""])
        for verb, resource, group, name in itertools.product(*parts):
            yield Right(user, verb, resource, group, namespace, name)
