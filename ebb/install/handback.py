"""Leaves nothing of Ebb's that would hold up a job which it no longer serves, or that job's pods."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from ebb.core import apis, objects, well_known, work
from ebb.core.apis import Api, Ref
from ebb.core.errors import Conflict, EbbError, Refused
from ebb.core.objects import Obj
from ebb.core.snapshot import Snapshot
from ebb.install import resources
from ebb.install.applying import MANAGER, remove_finalizer, wait_for
from ebb.install.choices import Choices
from ebb.kube.client import APPLY_PATCH, Client, path_of
from ebb.kube.executor import Executor
from ebb.lifecycle import runs
from ebb.runtime import finalizers, hint

POLICY = "ebb-pod-tracking"
_TRACKED = json.dumps(well_known.TRACKED)
_WITHOUT_IT = (
    '[JSONPatch{op: "replace", path: "/metadata/finalizers", '
    f"value: object.metadata.finalizers.filter(name, name != {_TRACKED})}}]"
)
_STRIP = {
    "reinvocationPolicy": "Never",
    "mutations": [{"patchType": "JSONPatch", "jsonPatch": {"expression": _WITHOUT_IT}}],
}
_REFUSAL = (
    f"Ebb no longer serves this job, so nothing would remove the finalizer {well_known.TRACKED} from a new "
    "pod. Run `ebb install`, or submit the job again"
)
# By preference: the start of the kind's name, its version, and what it does to a pod.
_POLICIES: list[tuple[str, str, Obj]] = [
    ("Mutating", "v1", _STRIP),
    ("Mutating", "v1beta1", _STRIP),
    ("Validating", "v1", {"validations": [{"expression": "false", "message": _REFUSAL}]}),
]


@dataclass(frozen=True)
class Handback:
    """Run it once the functions have stopped serving these jobs."""

    client: Client
    served: Choices | None  # None after an uninstall
    say: Callable[[str], None]
    dry_run: bool = False

    def run(self) -> None:
        for timer in self._unserved(apis.PING_SOURCE, well_known.KIND):
            self._delete(apis.ref_of(timer))
        for api in work.APIS:
            for obj in self._unserved(api, well_known.INERT):
                self._remove_inert(apis.ref_of(obj))
        self._guard_new_pods()
        for obj, finalizer in list(finalizers.held(self.client)):
            if not self._is_served(obj):
                self.free(apis.ref_of(obj), finalizer)

    def free(self, ref: Ref, finalizer: str) -> None:
        if not self.dry_run:
            remove_finalizer(self.client, ref, finalizer)
        self.say(f"{ref} freed of {finalizer}")

    def _is_served(self, child: Obj) -> bool:
        kind = objects.labels(child).get(well_known.KIND, "")
        return self.served is not None and self.served.serves(kind, objects.namespace(child))

    def _unserved(self, api: Api, label: str) -> list[Obj]:
        found = self.client.each(api, selector={label: None}, metadata_only=True)
        return [obj for obj in found if not self._is_served(obj)]

    def _remove_inert(self, ref: Ref) -> None:
        """It never ran. Its removal is recorded, so that Ebb would make it again. A JobSet stays."""
        while (obj := self.client.get(ref)) and work.is_inert(obj) and not work.can_be_held(obj):
            snapshot, about = Snapshot(self.client, datetime.now(UTC)), hint.about(obj)
            view = runs.view_of(snapshot, about.ref) if isinstance(about, hint.Hint) else None
            with suppress(Conflict):
                if view and not self.dry_run and objects.uid(obj) in view.ledger.work.values():
                    Executor(self.client, None).perform(runs.retire(view, [obj]).store(view.job), snapshot)
                self._delete(ref, objects.uid(obj))
                return

    def _guard_new_pods(self) -> None:
        """A pod template cannot be changed, so an unfinished Job or JobSet goes on adding the finalizer."""
        makers = list(self._makers())
        served = [entry for entry in _POLICIES if self.client.serves(_policy_refs(*entry[:2])[0].api)]
        for index, (prefix, version, action) in enumerate(served):
            refs = _policy_refs(prefix, version)
            if makers and index == 0:
                self._apply_policy(refs, action, makers)
            elif not makers or prefix != served[0][0]:
                for ref in filter(self.client.get, refs):
                    self._delete(ref)

    def _makers(self) -> Iterator[Obj]:
        for api in (apis.JOB, apis.JOBSET):
            for listed in self._unserved(api, well_known.KIND):
                obj = self.client.get(apis.ref_of(listed))
                if obj and not work.has_ended(obj) and any(map(work.is_tracked, work.pod_templates(obj))):
                    yield obj

    def _apply_policy(self, refs: tuple[Ref, Ref], action: Obj, makers: list[Obj]) -> None:
        uids = sorted({objects.labels(obj)[well_known.JOB_UID] for obj in makers})
        pods = {"apiGroups": [""], "apiVersions": ["v1"], "resources": ["pods"], "operations": ["CREATE"]}
        selector = {"matchExpressions": [{"key": well_known.JOB_UID, "operator": "In", "values": uids}]}
        has_it = f"has(object.metadata.finalizers) && {_TRACKED} in object.metadata.finalizers"
        policy = action | {
            "matchConstraints": {"resourceRules": [pods], "objectSelector": selector},
            "matchConditions": [{"name": "tracked", "expression": has_it}],
        }
        refuses = "validations" in action
        binding = {"policyName": POLICY} | ({"validationActions": ["Deny"]} if refuses else {})
        effect = "get no new pod" if refuses else "get their new pods without Ebb's finalizer"
        self.say(
            f"{refs[0]} stays for {len(uids)} unfinished jobs, which {effect}. "
            "Once they have ended, the same command removes it."
        )
        if self.dry_run:
            return
        for ref, spec in zip(refs, (policy, binding), strict=True):
            body = ref.api.new(POLICY, metadata={"name": POLICY, "labels": resources.PART_OF}, spec=spec)
            self.client.request(
                "PATCH", path_of(ref), body, {"fieldManager": MANAGER, "force": "true"}, APPLY_PATCH
            )
        if not wait_for(lambda: all(map(self._is_guarded, makers)), 60):
            raise EbbError(f"{refs[0]} did not take effect within a minute. Run the command again.")

    def _is_guarded(self, maker: Obj) -> bool:
        template = work.pod_templates(maker)[0]
        metadata = template["metadata"] | {"generateName": "ebb-", "namespace": objects.namespace(maker)}
        pod = apis.POD.new("", metadata=metadata, spec=template["spec"])
        try:
            return not work.is_tracked(self.client.create(pod, dry_run=True))
        except Refused:
            return True

    def _delete(self, ref: Ref, uid: str = "") -> None:
        if not self.dry_run:
            self.client.delete(ref, uid)
        self.say(f"{ref} deleted")


def _policy_refs(prefix: str, version: str) -> tuple[Ref, Ref]:
    """The policy and its binding."""
    policy, binding = (
        resources.guess_api(f"{resources.ADMISSION}/{version}", f"{prefix}AdmissionPolicy{suffix}")
        for suffix in ("", "Binding")
    )
    return Ref(policy, "", POLICY), Ref(binding, "", POLICY)
