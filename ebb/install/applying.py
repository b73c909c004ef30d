"""Making a cluster hold the objects of an installation, and none from an earlier one."""

import json
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ebb import kinds
from ebb.core import apis, objects, well_known
from ebb.core.apis import Api, Ref
from ebb.core.errors import Conflict, EbbError, Refused, TransientError
from ebb.core.formats import is_namespace
from ebb.core.objects import Obj
from ebb.core.settings import Settings
from ebb.install import resources
from ebb.install.choices import COMPONENTS, Choices, kinds_named
from ebb.kube.client import APPLY_PATCH, Client, path_of
from ebb.runtime import finalizers

MANAGER = "ebb-install"
# These hold users' jobs and settings, or jobs refer to them.
KEPT = (apis.NAMESPACE, apis.CRD, apis.CONFIG_MAP, apis.CLUSTER_TRAINING_RUNTIME)


def served_components(client: Client) -> tuple[str, ...]:
    return tuple(name for name, api in COMPONENTS.items() if client.serves(api))


def current_choices(client: Client) -> Choices:
    """The kinds and namespaces that were last installed, and the components that are of use now."""
    settings = Settings(objects.dig(client.get(resources.CONFIG), "data"))
    words, namespaces = settings.kinds, settings.namespaces
    # Where the ConfigMap or a key is gone or wrong, the watches and rights tell.
    source = objects.dig(client.get(resources.MAIN_SOURCE), "spec")
    if "kinds" not in settings.data or not all(word == "all" or kinds.named(word) for word in words):
        words = [
            one["kind"] for one in objects.dig(source, "resources", default=[]) if kinds.named(one["kind"])
        ]
    if "namespaces" not in settings.data or not all(map(is_namespace, namespaces)):
        bindings = client.each(resources.ROLE_BINDING, selector=resources.SCOPE, metadata_only=True)
        bound = {objects.namespace(one) for one in bindings if objects.name(one) == "ebb-reader"}
        watched = set(resources.watched_namespaces(source))
        namespaces = sorted(bound | (watched - {resources.NAMESPACE, resources.EVENTING_NAMESPACE}))
    eventing = client.get(Ref(apis.NAMESPACE, "", resources.EVENTING_NAMESPACE))
    known = _known_kinds(client)
    served = tuple(api for api in kinds_named(words) if api in known or api in map(kinds.named, words))
    return Choices(served, tuple(namespaces), served_components(client), bool(eventing))


def _known_kinds(client: Client) -> tuple[Api, ...]:
    """The kinds of the installed release. Its Triggers name them all, whichever were chosen."""
    filters = json.dumps(objects.dig(client.get(resources.MAIN_TRIGGER), "spec", "filters"))
    return tuple(api for api in kinds.JOB_APIS if f'"{api.kind}"' in filters) or kinds.JOB_APIS


def upgraded_choices(client: Client, say: Callable[[str], None] = lambda _line: None) -> Choices:
    """An install that served every kind gains the new ones, unless another operator may serve them."""
    choices, known = current_choices(client), _known_kinds(client)
    if choices.kinds != known:
        return choices
    taken = [api for api in kinds.JOB_APIS if api not in known and client.get(resources.crd_of(api))]
    for api in taken:
        advice = "Once no other operator serves it, add it with `--kind all`."
        say(f"{api.kind} is new in this release, and is left out because its CRD exists. {advice}")
    return replace(choices, kinds=tuple(api for api in kinds.JOB_APIS if api not in taken))


def is_installed(client: Client) -> bool:
    return bool(client.get(resources.CONFIG) or client.get(resources.MAIN_SOURCE))


def remove_finalizer(client: Client, ref: Ref, finalizer: str) -> None:
    while (obj := client.get(ref)) and finalizer in finalizers.of(obj):
        with suppress(Conflict):
            finalizers.change(client, ref, obj, finalizer)
            return


def delete(client: Client, ref: Ref, uid: str = "") -> None:
    """A RoleBinding's finalizer goes second, since none can be added to what is being deleted."""
    client.delete(ref, uid)
    if ref.api == resources.ROLE_BINDING:
        remove_finalizer(client, ref, well_known.TRACKED)


def installed(client: Client, among: Iterable[Api]) -> Iterator[Obj]:
    """The objects with Ebb's label, in the order of removal."""
    for api in reversed(resources.ORDER):
        if api in among:
            yield from filter(resources.is_ours, client.list(api, selector=resources.PART_OF))


def wait_for(condition: Callable[[], object], timeout: float, interval: float = 0.2) -> bool:
    deadline = time.monotonic() + timeout
    while True:
        with suppress(TransientError):
            if condition():
                return True
        if time.monotonic() > deadline:
            return False
        time.sleep(interval)


@dataclass
class Applier:
    client: Client
    say: Callable[[str], None] = lambda _line: None
    dry_run: bool = False
    _wanted: set[Ref] = field(default_factory=set)
    _unborn: set[Ref] = field(default_factory=set)  # what a dry run only pretended to create

    def apply(self, documents: Iterable[Obj], yielding: bool = False) -> None:
        """A CRD or Broker that someone else made is left as it is; with `yielding`, any object is."""
        crds: list[Ref] = []
        for document in documents:
            ref = resources.ref_of(document)
            if ref.api != apis.CRD:
                self._await_established(crds)
            self._wanted.add(ref)
            before = self.client.get(ref)
            if (
                before
                and (yielding or ref.api in (apis.CRD, resources.BROKER))
                and not resources.is_ours(before)
            ):
                self.say(f"{ref} left alone: Ebb did not make it")
                continue
            if before and objects.is_terminating(before):
                raise EbbError(f"{ref} is being deleted. Wait until it is gone, and try again.")
            self.say(f"{ref} {self._apply_one(ref, document, before)}")
            if ref.api == apis.CRD and not self.dry_run:
                crds.append(ref)
        self._await_established(crds)

    def _apply_one(self, ref: Ref, document: Obj, before: Obj | None) -> str:
        query = {"fieldManager": MANAGER, "force": "true", "fieldValidation": "Strict"}
        if self.dry_run:
            query["dryRun"] = "All"
            if not before:
                self._unborn.add(ref)
            if self._needs_unborn(ref, document):
                return "created"
        try:
            after = self.client.request("PATCH", path_of(ref), document, query, APPLY_PATCH)
        except Refused as refusal:
            raise EbbError(f"{ref} was refused: {refusal}") from refusal
        if not before:
            return "created"
        return "unchanged" if _content(before) == _content(after) else "configured"

    def _needs_unborn(self, ref: Ref, document: Obj) -> bool:
        needs = {Ref(apis.NAMESPACE, "", ref.namespace), resources.crd_of(ref.api)}
        if role := objects.dig(document, "roleRef", "name"):
            needs |= {Ref(resources.CLUSTER_ROLE, "", role), Ref(resources.ROLE, ref.namespace, role)}
        # Knative's webhook tries a Service's pod, which needs its account.
        if account := objects.dig(document, "spec", "template", "spec", "serviceAccountName"):
            needs.add(Ref(apis.SERVICE_ACCOUNT, ref.namespace, account))
        return not needs.isdisjoint(self._unborn)

    def _await_established(self, crds: list[Ref]) -> None:
        while crds:
            if not wait_for(lambda: objects.is_true(self.client.get(crds[-1]) or {}, "Established"), 60):
                raise EbbError(f"{crds[-1]} was not established within a minute.")
            crds.pop()

    def prune(self) -> None:
        """Delete what an earlier installation applied and this one did not, such as a wider binding."""
        for obj in installed(self.client, [api for api in resources.ORDER if api not in KEPT]):
            ref = resources.ref_of(obj)
            if ref not in self._wanted and is_shipped(obj):
                if not self.dry_run:
                    delete(self.client, ref, objects.uid(obj))
                self.say(f"{ref} deleted")

    def configure(self, settings: Mapping[str, str]) -> None:
        """Not by applying, or the next upgrade would take these keys out again."""
        if settings and not self.dry_run:
            self.client.patch(resources.CONFIG, {"data": dict(settings)})
        for key in settings:
            self.say(f"{key} set")


def is_shipped(obj: Obj) -> bool:
    """Ebb's label is not enough: a user may have copied it to a Trigger of their own."""
    managers = {entry["manager"] for entry in objects.dig(obj, "metadata", "managedFields", default=[])}
    return MANAGER in managers or resources.SCOPE in objects.labels(obj)


def _content(obj: Obj) -> Obj:
    body = {key: value for key, value in obj.items() if key not in ("metadata", "status")}
    return body | {"labels": objects.labels(obj), "annotations": objects.annotations(obj)}
