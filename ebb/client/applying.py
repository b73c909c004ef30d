"""Documents of any kind onto a cluster, by server-side apply."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial, reduce
from urllib.parse import quote

from ebb import kinds
from ebb.client import jobs, listing, lookup
from ebb.client.as_user import optional
from ebb.client.batch import FEW
from ebb.client.cluster import Cluster
from ebb.client.jobs import Job
from ebb.core import apis, objects, well_known
from ebb.core.apis import Api, Ref
from ebb.core.errors import Conflict, EbbError, Fault, Refused
from ebb.core.objects import Obj
from ebb.kube.client import APPLY_PATCH, JSON, Client, path_of
from ebb.lifecycle import specs
from ebb.manifests import Document, Finding, Rejected, checks

_OPTIONS = {"fieldManager": "ebb-cli", "fieldValidation": "Strict"}
_DRY_RUN = {"dryRun": "All"}
_METADATA = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1"
# An exported object carries these, and the API server would refuse them or take them for preconditions.
_SET_BY_SERVER = ("uid", "resourceVersion", "generation", "creationTimestamp", "managedFields")


@dataclass(frozen=True)
class _Target:
    document: Document
    ref: Ref
    unchanged: Job | None = None  # from its record, if the cluster has the job just as the document does

    @property
    def body(self) -> Obj:
        obj = self.document.obj
        obj = objects.without_nulls(obj | {"status": None}) if checks.own_api(obj) else obj
        metadata = {key: value for key, value in obj["metadata"].items() if key not in _SET_BY_SERVER}
        return obj | {"metadata": metadata | {"namespace": self.ref.namespace}}

    def send(self, client: Client, dry_run: bool = False) -> Obj:
        query = _OPTIONS | (_DRY_RUN if dry_run else {})
        if not self.ref.name:
            return self._create(client, query)
        try:
            if checks.is_job(self.body) and (replaced := self._replace_spec(client, query)):
                return replaced
        except Refused as refusal:
            found = client.get(self.ref) if refusal.code == 422 else None
            if not (found and optional(lambda: Job(found).restored(client).has_never_run(client))):
                raise
            return self._recreate(client, found, dry_run)
        return self._apply(client, self.body, query)

    def would_leave(self, client: Client, job: Job) -> bool:
        """Whether `send` would change nothing. Another spec would show as another generation."""
        query = _OPTIONS | _DRY_RUN
        with suppress(Refused, Conflict):
            applied = self._apply(client, body := self._job_body(), query, _METADATA)
            body |= {"metadata": applied["metadata"]}
            after = client.request("PUT", path_of(self.ref), body, query, accept=_METADATA)
            ignored = {"managedFields": None}
            return bool(after["metadata"] | ignored == job.obj["metadata"] | ignored)
        return False

    def _job_body(self) -> Obj:
        body: Obj = objects.without_nulls(self.body)
        for key in well_known.REPORTED:  # an exported job has them, and would put an earlier run's back
            objects.annotations(body).pop(key, None)
        return body

    def _create(self, client: Client, query: dict[str, str]) -> Obj:
        return client.request("POST", self.ref.api.path(quote(self.ref.namespace)), self.body, query)

    def _apply(self, client: Client, body: Obj, query: dict[str, str], accept: str = JSON) -> Obj:
        forced = query | {"force": "true"}
        return client.request("PATCH", path_of(self.ref), body, forced, APPLY_PATCH, accept)

    def _recreate(self, client: Client, found: Obj, dry_run: bool) -> Obj:
        """For a field that the CRD does not let change."""
        with suppress(Conflict):  # only a valid job gets as far as the name that is taken
            self._create(client, _OPTIONS | _DRY_RUN)
        if dry_run:
            return found
        client.delete(self.ref, objects.uid(found))
        return self._apply(client, self.body, _OPTIONS)

    def _replace_spec(self, client: Client, query: dict[str, str]) -> Obj | None:
        """An apply keeps the fields that another tool set, but a job must run with the file's spec alone."""
        for _ in range(jobs.ATTEMPTS):
            if optional(lambda: client.get(self.ref)) is None:
                return None
            applied = self._apply(client, self._job_body(), query | _DRY_RUN)
            spec = objects.without_nulls(self.body.get("spec") or {})
            *parents, last = kinds.load(self.ref.api).spec_rules.suspend_path
            if objects.dig(applied, "spec", *parents, last):  # set by `ebb suspend` or by the queue
                reduce(lambda part, key: part.setdefault(key, {}), parents, spec)[last] = True
            with suppress(Conflict):
                return client.request("PUT", path_of(self.ref), applied | {"spec": spec}, query)
        raise Conflict("it keeps changing; try again")


def apply(
    cluster: Cluster, documents: Sequence[Document], brief: bool = False
) -> Iterator[tuple[Obj, str, Job | None]]:
    """Yields each object as stored, what became of it, and the job if it is one.

    The API server is asked about every object first, so that a file is not left half applied. Jobs go last,
    so that they find what they need. A job follows those that it waits for, so the caller can start their
    new runs before it is applied. With `brief`, a finished evaluation may have its record's facts in place
    of its results.
    """
    for target in checked(cluster, documents, brief):
        if target.unchanged:
            yield target.unchanged.obj, "unchanged", target.unchanged
            continue
        before = optional(partial(cluster.client.get, target.ref))
        try:
            stored = target.send(cluster.client)
        except (Refused, Conflict) as error:
            raise EbbError(str(target.document.finding(Fault("", str(error))))) from None
        yield stored, _verb(before, stored), Job(stored) if checks.is_job(stored) else None


def checked(cluster: Cluster, documents: Sequence[Document], brief: bool = False) -> list[_Target]:
    """Raises Rejected with all that the API server would refuse."""
    ordered = sorted(documents, key=lambda d: (checks.is_job(d.obj), d.obj["kind"] != "Namespace"))
    targets = _targets(cluster, ordered)
    planned = {target.ref: target.body for target in targets if checks.is_job(target.body)}
    targets.sort(key=lambda t: jobs.depth(cluster.client, t.body, planned) if t.ref in planned else -1)
    targets = list(_with_unchanged(cluster.client, targets)) if brief else targets
    names = Counter(target.ref.name for target in targets)
    to_send = (target for target in targets if not target.unchanged)
    if findings := [finding for target in to_send for finding in _dry_run(cluster.client, target, names)]:
        raise Rejected(findings)
    return targets


def _with_unchanged(client: Client, targets: Sequence[_Target]) -> Iterator[_Target]:
    """Each request of `send` is answered with the whole job, and so with all its results."""
    counts = Counter(target.ref.namespace for target in targets if target.ref.api == apis.LMEVALJOB)
    listed = (job for place in counts if counts[place] > FEW for job in listing.finished(client, place))
    # A record's spec lacks any credentials, and would then pass for an edit.
    finished = {job.ref: job for job in listed if specs.whole(job.alone) == job.alone.ledger.spec}
    for target in targets:
        job = finished.pop(target.ref, None)  # a second document of that name follows the first
        yield replace(target, unchanged=job) if job and target.would_leave(client, job) else target


def _targets(cluster: Cluster, documents: Sequence[Document]) -> list[_Target]:
    served: dict[str, dict[str, Api]] = {}
    targets, findings = [], []
    for document in documents:
        obj = document.obj
        if obj["apiVersion"] not in served:
            served[obj["apiVersion"]] = _discover(cluster.client, obj["apiVersion"])
        api, named = served[obj["apiVersion"]].get(obj["kind"]), objects.namespace(obj)
        if api is None:
            own = checks.own_api(obj)
            unknown = f"the cluster has no such kind in {obj['apiVersion']}"
            problem = str(lookup.not_installed([own])) if own else unknown
            findings.append(document.finding(Fault("kind", problem)))
        elif not (objects.name(obj) or objects.dig(obj, "metadata", "generateName")):
            findings.append(document.finding(Fault("metadata.name", "is required")))
        elif api.namespaced and named and cluster.chosen_namespace not in (None, named):
            problem = f"is {named}, but -n says {cluster.chosen_namespace}"
            findings.append(document.finding(Fault("metadata.namespace", problem)))
        else:
            namespace = (named or cluster.namespace) if api.namespaced else ""
            targets.append(_Target(document, Ref(api, namespace, objects.name(obj))))
    if findings:
        raise Rejected(findings)
    return targets


def _discover(client: Client, api_version: str) -> dict[str, Api]:
    group, _, version = api_version.rpartition("/")
    try:
        listing = client.request("GET", Api(quote(group, safe=""), quote(version, safe=""), "", "").root)
    except Refused as refusal:
        if refusal.code != 404:
            raise
        return {}
    return {
        resource["kind"]: Api(group, version, resource["kind"], resource["name"], resource["namespaced"])
        for resource in listing.get("resources", [])
        if "/" not in resource["name"]
    }


def _dry_run(client: Client, target: _Target, names: Counter[str]) -> Iterator[Finding]:
    try:
        target.send(client, dry_run=True)
    except (Refused, Conflict) as error:
        # A dry run cannot see the namespace or the ServiceAccount that the same files bring.
        missing = re.findall(r'"([^"]*)" not found', str(error))
        if not any(names[name] > (name == target.ref.name) for name in missing):
            yield target.document.finding(Fault("", str(error)))


def _verb(before: Obj | None, stored: Obj) -> str:
    def content(obj: Obj) -> object:
        rest = {key: value for key, value in obj.items() if key not in ("metadata", "status")}
        annotations = objects.annotations(obj) | {well_known.RUN: "", well_known.LEDGER: ""}
        return rest, objects.labels(obj), annotations

    if before is None:
        return "created"
    if objects.uid(before) != objects.uid(stored):
        return "replaced"
    return "unchanged" if content(before) == content(stored) else "configured"
