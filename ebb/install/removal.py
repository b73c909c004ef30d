"""Taking Ebb off a cluster."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ebb import kinds
from ebb.core import apis, ledger, well_known
from ebb.core.apis import Api, Ref
from ebb.core.objects import Obj
from ebb.install import inventory, manifests, predecessors, resources, standins
from ebb.install.applying import KEPT, current_choices, delete, installed, is_installed, is_shipped
from ebb.install.choices import COMPONENTS, Choices
from ebb.install.handback import Handback
from ebb.kube.client import Client
from ebb.records import history
from ebb.runtime import catch_up, finalizers


@dataclass
class Removal:
    client: Client
    say: Callable[[str], None]
    dry_run: bool = False
    _deleted: set[Ref] = field(default_factory=set)

    def purge_takes(self) -> list[str]:
        """All that a purge deletes, itself or through Kubernetes' garbage collection."""
        trial = Removal(self.client, lambda _line: None, dry_run=True)
        trial.run(purge=True)
        return inventory.describe(inventory.going_with(self.client, trial._deleted))

    def unfinished_jobs(self) -> int:
        jobs = (job for api in self._served() for job in self.client.each(api, metadata_only=True))
        return sum(not ledger.is_settled(job) for job in jobs)

    def run(self, purge: bool) -> None:
        served = self._served()
        # Another tool may have applied the manifests, so their names count too.
        everything = manifests.render(Choices(components=tuple(COMPONENTS)))
        everything += manifests.render(Choices(namespaces=(resources.NAMESPACE,)))
        names = set(map(resources.ref_of, everything))
        for obj in installed(self.client, [api for api in resources.ORDER if api not in KEPT]):
            if is_shipped(obj) or resources.ref_of(obj) in names:
                self._delete(resources.ref_of(obj))
        # After the functions' rights, so that a function which is still at work adds nothing again.
        for ref in filter(self.client.get, (catch_up.TIMER, resources.LAST_SWEEP)):
            self._delete(ref)
        handback = Handback(self.client, None, self.say, self.dry_run)
        handback.run()
        for obj, finalizer in list(self._abandoned(served)):
            handback.free(apis.ref_of(obj), finalizer)
        for obj in installed(self.client, KEPT):
            ref = resources.ref_of(obj)
            is_shared = ref.api == apis.NAMESPACE and ref.name != resources.NAMESPACE
            if (purge and not is_shared) or (ref.api == apis.CRD and standins.is_stand_in(obj)):
                self._delete(ref)
        ownerless = [(api, history.PART) for api in (apis.REVISION, apis.CONFIG_MAP, apis.SECRET)]
        for api, label in [*ownerless, (apis.CONFIG_MAP, well_known.SHARED)] if purge else ():
            for obj in list(self.client.each(api, selector={label: None}, metadata_only=True)):
                self._delete(apis.ref_of(obj))

    def _served(self) -> tuple[Api, ...]:
        return current_choices(self.client).kinds if is_installed(self.client) else ()

    def _abandoned(self, served: tuple[Api, ...]) -> Iterator[tuple[Obj, str]]:
        """Objects with a finalizer of upstream's that Ebb would have taken off, and that nobody now will."""
        groups = {api.group for api in served if not any(predecessors.operators(self.client, [api]))}
        for api, finalizer in kinds.ABANDONED_FINALIZERS.items():
            for obj in self.client.each(api, metadata_only=True) if api.group in groups else []:
                if finalizer in finalizers.of(obj):
                    yield obj, finalizer

    def _delete(self, ref: Ref) -> None:
        if not self.dry_run:
            delete(self.client, ref)
        self._deleted.add(ref)
        self.say(f"{ref} deleted")
