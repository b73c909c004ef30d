"""Validation without a cluster. Kinds that are not Ebb's are skipped."""

import difflib
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from ebb import kinds
from ebb.core import apis, objects, settings, well_known, work
from ebb.core.apis import Api
from ebb.core.errors import Blocked, Fault, Invalid
from ebb.core.objects import Obj
from ebb.kinds import schema
from ebb.kinds.shared import services, sidecars
from ebb.kinds.trainjob import lowering, steps
from ebb.kinds.view import NATIVE
from ebb.lifecycle import after, preview
from ebb.manifests import metadata, pods
from ebb.manifests.documents import Document, Finding


@cache
def definitions() -> dict[Api, schema.Definition]:
    loaded = map(kinds.load, kinds.JOB_APIS)
    return {definition.api: definition for kind in loaded for definition in kind.definitions}


class _WantedService(NamedTuple):
    by: Document
    namespace: str
    name: str
    is_certain: bool


def own_api(obj: Obj) -> Api | None:
    """The API of a job, or of a runtime, toolchain or connection."""
    return next((api for api in definitions() if api.describes(obj)), None)


def is_job(obj: Obj) -> bool:
    return any(api.describes(obj) for api in kinds.JOB_APIS)


def check_form(documents: Sequence[Document]) -> list[Finding]:
    """The faults that no setting or other object of any cluster could fix."""
    findings = [document.finding(fault) for document in documents for fault in _form_faults(document.obj)]
    return [*findings, *_duplicates(documents), *_unserved(documents)]


def check_all(documents: Sequence[Document], namespace: str = "") -> list[Finding]:
    """A reference that the files do not hold is only a warning: it may be on the cluster."""
    findings = [*_duplicates(documents), *_unserved(documents)]
    checked = [(document, _form_faults(document.obj)) for document in documents]
    others = referable([document for document, faults in checked if not faults], namespace)
    has_invalid_reference = any(faults and not is_job(document.obj) for document, faults in checked)
    wanted: list[_WantedService] = []
    for document, faults in checked:
        if is_job(document.obj) and _has_metadata_and_spec(document.obj):
            job, rendered = in_namespace(document.obj, namespace), None
            try:
                rendered = preview.render(job, others)
                findings += (document.finding(f, warning=True) for f in _unknown_containers(job, rendered))
                findings += (document.finding(*each) for each in _pod_faults(job, others, rendered))
            except Invalid as error:
                faults += error.faults
            except Blocked as error:
                if not faults and not has_invalid_reference:
                    findings.append(document.finding(unresolved(error), warning=True))
            if not faults and job["kind"] in services.KINDS and objects.name(job):
                # Files that lack the runtime cannot show whether it chooses another Service, or none.
                names = [objects.name(job)] if rendered is None else _service_names(rendered)
                wanted += (_WantedService(document, objects.namespace(job), n, bool(rendered)) for n in names)
        findings += map(document.finding, dict.fromkeys(faults))
    return [*findings, *_clashes(wanted)]


def _pod_faults(job: Obj, others: preview.Files, rendered: list[Obj]) -> Iterator[tuple[Fault, bool]]:
    """Of the lowered form, since JobSet and Tekton add to the pods that they are given."""
    with suppress(Invalid, Blocked):  # it needs one of those
        if kinds.load(apis.api_of(job)).optional_backend:
            rendered = preview.render(job, others, NATIVE)
        yield from dict.fromkeys(pods.faults(job, rendered))


def _unknown_containers(job: Obj, rendered: list[Obj]) -> Iterator[Fault]:
    made = (pod for child in rendered for pod in work.pod_templates(child) or [child])
    names = {c["name"] for pod in made for c in objects.dig(pod, "spec", "containers", default=[])}
    for name in sorted(sidecars.named_in(job) - names):
        problem = f"no pod declares a container {name}, so nothing is waited for unless one is injected"
        yield Fault(f"metadata.annotations[{well_known.WAIT_FOR}]", problem)


def _service_names(rendered: list[Obj]) -> list[str]:
    by_jobset = map(steps.subdomain, filter(lowering.has_dns, filter(apis.JOBSET.describes, rendered)))
    return [*map(objects.name, filter(apis.SERVICE.describes, rendered)), *by_jobset]


def _clashes(wanted: list[_WantedService]) -> Iterator[Finding]:
    first: dict[tuple[str, str], _WantedService] = {}
    for service in wanted:
        earlier = first.setdefault((service.namespace, service.name), service)
        if earlier.by.obj["kind"] != service.by.obj["kind"]:
            other = f"{objects.title(earlier.by.obj)} at {earlier.by.source}:{earlier.by.node.line}"
            fault = Fault("metadata.name", f"{services.clash(service.name, other)}: rename one of them")
            yield service.by.finding(fault, warning=not (earlier.is_certain and service.is_certain))


def unresolved(error: Blocked) -> Fault:
    return Fault("", f"going by these files alone, {error}")


def in_namespace(obj: Obj, namespace: str) -> Obj:
    given = objects.without_nulls(obj["metadata"])
    return obj | {"metadata": given | {"namespace": objects.namespace(obj) or namespace or "default"}}


def referable(documents: Sequence[Document], namespace: str) -> preview.Files:
    """What a job can refer to, of documents that passed `check_form`."""
    known = (d.obj for d in documents if (d.obj["apiVersion"], d.obj["kind"]) in apis.KNOWN)
    return preview.Files(in_namespace(obj, namespace) for obj in known if not _generic_faults(obj))


def _generic_faults(obj: Obj) -> list[Fault]:
    return [*metadata.faults({"metadata": obj.get("metadata")}), *metadata.text_faults(obj)]


def _has_metadata_and_spec(obj: Obj) -> bool:
    return isinstance(obj.get("spec"), dict) and not metadata.faults({"metadata": obj.get("metadata")})


def _form_faults(obj: Obj) -> list[Fault]:
    api = own_api(obj)
    if apis.CONFIG_MAP.describes(obj) and objects.name(obj) == settings.CONFIG_NAME:
        return _generic_faults(obj)
    if api is None:
        return list(_typos(obj))
    definition = definitions()[api]
    faults = metadata.faults(obj)
    if obj.get("spec") is None:
        return [*faults, Fault("spec", "is required")]
    try:
        schema.parse(definition.spec, obj["spec"])
        if not faults and is_job(obj):
            faults += metadata.typos(obj)
            after.targets(objects.without_nulls(obj))
        elif not faults:
            definition.validate(objects.without_nulls(obj))
    except Invalid as error:
        faults += error.faults
    return faults


def _typos(obj: Obj) -> Iterator[Fault]:
    """A typo in `kind` or `apiVersion` must not get a job skipped as another project's kind."""
    by_kind = {api.kind.lower(): api for api in definitions()}
    group = obj["apiVersion"].partition("/")[0].lower()
    typed = unicodedata.normalize("NFKC", obj["kind"][:100]).lower()  # full-width letters too
    for likely in difflib.get_close_matches(typed, by_kind, n=1, cutoff=0.8):
        api = by_kind[likely]
        # Other projects have a Connection too.
        is_ours = api in kinds.JOB_APIS and likely == typed
        if is_ours or difflib.get_close_matches(group[:253], [api.group], cutoff=0.9):
            if obj["kind"] != api.kind:
                yield Fault("kind", f"unknown kind; did you mean {api.kind}?")
            if obj["apiVersion"] != api.api_version:
                is_other_version = group == api.group and obj["kind"] == api.kind
                why = f"; Ebb does not serve {api.kind} of {obj['apiVersion']}" if is_other_version else ""
                yield Fault("apiVersion", f"must be {api.api_version}{why}")


def _unserved(documents: Sequence[Document]) -> Iterator[Finding]:
    """Whoever brings Kubeflow's other jobs may expect Ebb to run them too."""
    for document in documents:
        obj = document.obj
        is_kubeflow = f".{obj['apiVersion'].partition('/')[0]}".endswith(".kubeflow.org")
        if is_kubeflow and obj["kind"].endswith("Job") and not (own_api(obj) or any(_typos(obj))):
            problem = "Ebb does not serve this kind of job, so it runs only where its own operator does"
            yield document.finding(
                Fault("kind", f"{problem}. A TrainJob can run any framework"), warning=True
            )


def _duplicates(documents: Sequence[Document]) -> Iterator[Finding]:
    first: dict[tuple[Api, str, str], Document] = {}
    for document in documents:
        api, name = own_api(document.obj), objects.name(document.obj)
        if api and name:
            earlier = first.setdefault((api, objects.namespace(document.obj), name), document)
            if earlier is not document and earlier.obj != document.obj:
                problem = f"replaces the object of the same name at {earlier.source}:{earlier.node.line}"
                yield document.finding(Fault("metadata.name", problem), warning=True)
