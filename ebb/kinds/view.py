"""One job and the cluster around it, as a decision sees them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from typing import TYPE_CHECKING, TypeVar

from ebb.core import apis, objects, remedies, well_known
from ebb.core.apis import Api, Ref
from ebb.core.errors import Refused, Unreachable
from ebb.core.lazy import lazy
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj
from ebb.core.settings import Settings
from ebb.core.snapshot import Selector, Snapshot
from ebb.core.states import JobState, Phase, Request

if TYPE_CHECKING:
    from ebb.kinds.base import Kind

T = TypeVar("T")
NATIVE = "native"


def is_old_tekton(refusal: Refused | None) -> bool:
    """Before 1.11 a TaskRun cannot be created inert. Only the refusal tells: the CRD takes any status."""
    return "TaskRunPending should be" in str(refusal)


class View:
    """Reads are lazy and repeatable, so a decision is a function of what it asked for. Never change them."""

    def __init__(self, kind: Kind, job: Obj, snapshot: Snapshot, *, preview: str = "") -> None:
        self.kind = kind
        self.job = job
        self.snapshot = snapshot
        # For `ebb lint` and `ebb render`: the back end to show. Only the files exist, so a kind assumes
        # that a claim or Secret will be there, and renders every child that the job would ever get.
        self.preview = preview
        self.now = snapshot.now
        self.name = objects.name(job)
        self.namespace = objects.namespace(job)
        self.uid = objects.uid(job)
        self.ref = Ref(kind.api, self.namespace, self.name)
        self.spec: Obj = job.get("spec") or {}
        self.policy: Obj = objects.dig(self.spec, *kind.spec_rules.policy, default={})
        self.status: Obj = job.get("status") or {}
        self.ledger = Ledger.of(job)

    @property
    def settings(self) -> Settings:
        return self.snapshot.settings

    @property
    def is_managed(self) -> bool:
        """Any other value of `managedBy` is Ebb's or a typo, which `validate` reports."""
        return bool(objects.dig(self.policy, "managedBy") != well_known.MULTIKUEUE)

    @property
    def is_suspended(self) -> bool:
        return objects.dig(self.policy, "suspend") is True

    @property
    def is_cancelled(self) -> bool:
        is_annotated = well_known.is_set(objects.annotations(self.job).get(well_known.CANCEL))
        return is_annotated or self.stored.request is Request.CANCEL

    def is_replaceable(self, work: Obj) -> bool:
        return apis.api_of(work) in self.kind.replaceable and objects.is_controlled_by(work, self.job)

    def get(self, api: Api, name: str, namespace: str = "") -> Obj | None:
        """An object by name, from the job's namespace unless another is given."""
        return self.snapshot.get(Ref(api, (namespace or self.namespace) if api.namespaced else "", name))

    def own(self, api: Api, name: str) -> Obj | None:
        """The object, if this very job controls it."""
        found = self.get(api, name)
        return found if found and objects.is_controlled_by(found, self.job) else None

    def select(self, api: Api, selector: Selector | None = None) -> list[Obj]:
        """Objects by label. This costs the API server a walk of the namespace: prefer `get`."""
        return self.snapshot.list(api, self.namespace if api.namespaced else "", selector)

    def serves(self, api: Api) -> bool:
        return self.snapshot.serves(api)

    def refusal(self, target: Obj | str) -> Refused | None:
        """Why this invocation's write to an object, or its upload to a URL, was turned down."""
        return self.snapshot.refusals.get(target if isinstance(target, str) else apis.ref_of(target))

    def ask(self, pod: Obj, container: str, command: Sequence[str], limit: int) -> bytes:
        """The whole output, at most `limit` bytes, of a command that changes nothing. Raises Unreachable."""
        if not objects.is_controlled_by(pod, self.job):
            raise Unreachable(f"{objects.title(pod)} does not belong to {self.ref}")
        self.snapshot.reads += 1
        return self.snapshot.source.exec(pod, container, command, limit)

    @lazy
    def manifest_digest(self) -> str:
        """Of what the user wrote."""
        ours = (well_known.RUN, well_known.LEDGER)
        annotations = {key: value for key, value in objects.annotations(self.job).items() if key not in ours}
        return objects.digest([self.ref, self.uid, self.spec, objects.labels(self.job), annotations])

    @lazy
    def stored(self) -> JobState:
        """What the job's status says, with the cause of a failure and its remedy."""
        stored = self.kind.stored(self.job)
        if stored.phase is not Phase.FAILED:
            return replace(stored, remedy=remedies.remedy(stored.reason))
        cause = self.ledger.cause or stored.cause or stored.reason
        return replace(stored, cause=cause, remedy=remedies.remedy(cause))

    @lazy
    def backend(self) -> str:
        """`native`, or the lower-case kind of the optional API that runs this job."""
        optional = self.kind.optional_backend
        if self.preview or self.ledger.backend or optional is None:
            return self.preview or self.ledger.backend or NATIVE
        # Work that exists decides, whoever created it and whatever is installed by now.
        is_used = any(map(optional.describes, self.work)) if self.work else self._can_use(optional)
        return optional.kind.lower() if is_used else NATIVE

    def _can_use(self, optional: Api) -> bool:
        refusal = self.snapshot.refusals.get(Ref(optional, self.namespace, self.name))
        return self.serves(optional) and not is_old_tekton(refusal)

    @lazy
    def all_work(self) -> list[Obj]:
        return self.kind.find_work(self)

    @lazy
    def work(self) -> list[Obj]:
        """The job's work, less what Ebb is removing."""
        retired = set(self.ledger.retired)
        return [obj for obj in self.all_work if objects.uid(obj) not in retired]

    @lazy
    def pods(self) -> list[Obj]:
        return self.kind.find_pods(self)


def once_a_pass(compute: Callable[[View], T]) -> Callable[[View], T]:
    """For what follows from the manifest and from objects that Ebb does not write. Never change the value."""
    return wraps(compute)(
        lambda view: view.snapshot.once((compute, view.manifest_digest), lambda: compute(view))
    )
