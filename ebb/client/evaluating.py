"""Evaluating models: check the drafts against the cluster, upload what it lacks, and run what is missing."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ebb.client import applying, copying, drafting, lookup, running, tokens, uploads
from ebb.client.as_user import AsUser, optional
from ebb.client.cluster import Cluster
from ebb.client.copying import OnProgress
from ebb.client.drafts import Draft, Options, essence
from ebb.client.jobs import Job
from ebb.client.model_sources import S3_LOGIN
from ebb.core import apis, objects, settings, well_known
from ebb.core.apis import Ref
from ebb.core.errors import Denied, EbbError
from ebb.core.objects import Obj, dig
from ebb.core.states import Phase
from ebb.kinds.lmevaljob import moving, policy, validate
from ebb.kinds.view import View
from ebb.lifecycle import preview, runs
from ebb.manifests import Document, Rejected, checks
from ebb.manifests.tree import Node

Models = Sequence[str | os.PathLike[str]]
_SETTINGS = (Ref(apis.CONFIG_MAP, settings.NAMESPACE, settings.CONFIG_NAME), policy.PLATFORM_CONFIG)
_KEPT = {  # other memory or shards are no reason to do their work again
    Phase.RUNNING: "is running already",
    Phase.SUCCEEDED: "has run already with this model, these tasks and these options",
}


class Submitted(NamedTuple):
    model: str  # as it was given
    job: Job | None  # None if it could not be submitted
    remark: str  # what was done, or the error
    error: EbbError | None = None


def manifests(
    cluster: Cluster,
    models: Models,
    options: Options,
    on_progress: OnProgress = lambda transfer: None,
    *,
    upload: bool = False,
) -> list[Obj]:
    """What `submit` would apply. It asks no cluster, unless it is to `upload` the folders."""
    drafts = drafting.draft(models, options, cluster.warn, on_progress)
    _lint(drafts, [], cluster.chosen_namespace or "")
    for each in {each.name: each for draft in drafts for each in draft.uploads}.values():
        if upload:
            uploads.send(cluster, each, options.storage_class, on_progress)
        else:
            cluster.warn(f"the jobs need {each.origin} on claim {each.name}; --upload-only puts it there")
    for draft in drafts:
        for why in draft.unknown[:1]:
            cluster.warn(f"the manifest of {draft.model} does not pin its inputs, since {why}")
    placed = {"namespace": cluster.chosen_namespace} if cluster.chosen_namespace else {}
    return [each.obj | {"metadata": each.obj["metadata"] | placed} for each in _documents(drafts)]


def submit(
    cluster: Cluster,
    models: Models,
    options: Options,
    on_progress: OnProgress = lambda transfer: None,
    on_submit: Callable[[Submitted], None] = lambda submitted: None,
) -> list[Submitted]:
    """One entry for each model. It does not wait for the jobs.

    Raises EbbError, with nothing made, for what the input or the cluster rules out. A later failure is
    its model's alone.
    """
    drafts = drafting.draft(models, options, cluster.warn, on_progress)
    _lint(drafts, [], "")
    _check(cluster, drafts, options)
    submitted = []
    for draft in drafts:
        try:
            outcome = _submit(cluster, draft, options, on_progress)
        except EbbError as error:
            outcome = Submitted(draft.model, None, str(error), error)
        submitted.append(outcome)
        on_submit(outcome)
    return submitted


def _submit(cluster: Cluster, draft: Draft, options: Options, on_progress: OnProgress) -> Submitted:
    found = cluster.client.get(Ref(apis.LMEVALJOB, cluster.namespace, draft.name))
    earlier = Job(found).restored(cluster.client) if found else None
    if earlier and objects.is_terminating(earlier.obj):
        raise EbbError(f"{earlier.title} is still being deleted; try again when it is gone")
    why = "a new run was asked for" if options.rerun else next(iter(draft.unknown), "")
    if earlier and essence(earlier.obj) != essence(draft.job):
        why = "the model, the tasks, the options or the image have changed"
    elif earlier and not why and earlier.phase in _KEPT and not runs.is_edited(earlier.alone):
        return Submitted(draft.model, earlier, _KEPT[earlier.phase])
    elif earlier and earlier.phase.is_final:
        why = why or f"its last run is {earlier.phase}"
    with copying.local_errors():
        for upload in draft.uploads:
            uploads.send(cluster, upload, options.storage_class, on_progress)
    documents = _documents([draft])
    [job] = running.submit(cluster, documents, bool(why))
    when = " once this run has ended" * (job.phase is Phase.RUNNING)
    remark = "created" if not earlier else f"runs again{when}: {why}" if why else "is submitted already"
    return Submitted(draft.model, job, remark)


def _documents(drafts: Sequence[Draft]) -> list[Document]:
    support = {objects.title(obj): obj for draft in drafts for obj in draft.support}
    made = [Document(obj, "ebb eval", Node(0, None)) for obj in support.values()]
    return [*made, *(Document(draft.job, draft.model, Node(0, None)) for draft in drafts)]


def _lint(drafts: Sequence[Draft], config: Sequence[Obj], namespace: str) -> None:
    documents = [*_documents(drafts), *(Document(obj, "", Node(0, None)) for obj in config)]
    if faults := [finding for finding in checks.check_all(documents, namespace) if not finding.warning]:
        raise Rejected([fault for fault in faults if fault.source == faults[0].source])  # the rest are alike


def _check(cluster: Cluster, drafts: Sequence[Draft], options: Options) -> None:
    client, namespace = cluster.client, cluster.namespace
    if not client.serves(apis.LMEVALJOB):
        raise lookup.not_installed([apis.LMEVALJOB])
    try:
        config: list[Obj] | None = list(filter(None, map(client.get, _SETTINGS)))
    except Denied:
        config = None
        if any(draft.code or dig(draft.job, "spec", "allowOnline") for draft in drafts):
            cluster.warn("you may not read Ebb's settings, so what they deny shows only once a job runs")
    problems: list[str] = []
    warnings: list[str] = []
    for draft in drafts:
        view = preview.view_of(checks.in_namespace(draft.job, namespace), config or [])
        problems += _missing(cluster, draft)
        warnings += _cautions(view, draft, options) if config else ()
        warnings += (f"{draft.model} runs again each time, since {why}" for why in draft.unknown[:1])
        # Then a new image on the cluster is a change, and its scores do not pass for the old one's.
        if config and view.settings.flag(policy.SWITCHES[well_known.IMAGE], True):
            annotations = draft.job["metadata"].setdefault("annotations", {})
            annotations.setdefault(well_known.IMAGE, policy.image(view.settings)["image"])
    problems += _denials(view, drafts, options) if config else ()
    if lacking := [each for draft in drafts for each in draft.uploads if not each.is_on(cluster)]:
        copying.helper_access(cluster)
        obstacle = moving.foreseen_obstacle(Job(view.job).view(AsUser(client)))
        if obstacle and not (options.storage_class and "StorageClass" in obstacle):
            problems.append(f"{lacking[0].origin} needs a claim, but {obstacle}; see --storage-class")
    if problems:
        raise EbbError("nothing was made:\n" + "\n".join(f"  {each}" for each in dict.fromkeys(problems)))
    _lint(drafts, config or [], namespace)
    applying.checked(cluster, _documents(drafts))
    for warning in dict.fromkeys(warnings):
        cluster.warn(warning)


def _denials(view: View, drafts: Sequence[Draft], options: Options) -> Iterator[str]:
    online, code = policy.permissions(view)
    where = f"in {settings.NAMESPACE}/{settings.CONFIG_NAME}"
    if not view.settings.serves(apis.LMEVALJOB.kind, view.namespace):
        yield f"Ebb is set up to leave LMEvalJobs in namespace {view.namespace} alone"
    if not (online or options.offline) and (downloads := _few(n for d in drafts for n in d.downloads)):
        yield (
            f"this cluster permits no download (lmes-allow-online {where}), but the jobs need {downloads}."
            " Use local folders, or --offline if the image has them"
        )
    if not code and (programs := _few(name for draft in drafts for name in draft.code)):
        yield f"this cluster permits no code (lmes-allow-code-execution {where}), but the jobs use {programs}"


def _cautions(view: View, draft: Draft, options: Options) -> Iterator[str]:
    asked = str(options.batch_size)
    if asked.isdecimal() and (size := policy.batch_size(asked, view.settings)) != asked:
        yield f"the batch size will be {size} (lmes-max-batch-size)"
    if not draft.downloads:
        yield from optional(lambda: policy.grant(view, validate.valid_spec(view)).denials) or ()


def _missing(cluster: Cluster, draft: Draft) -> Iterator[str]:
    """Claims and Secrets, where the user may read them."""

    def read(api: apis.Api, name: str) -> Obj | None:
        return optional(lambda: cluster.client.get(Ref(api, cluster.namespace, name)) or {})

    for claim in draft.claims:
        if read(apis.CLAIM, claim) == {}:
            yield f"there is no claim {claim} in namespace {cluster.namespace}"
    s3 = dig(draft.job, "spec", "offline", "storage", "s3", default={})
    env = dig(draft.job, "spec", "pod", "container", "env", default=[])
    selectors = [dig(each, "valueFrom", "secretKeyRef") for each in env] + [*map(s3.get, S3_LOGIN)]
    for name in dict.fromkeys(selector["name"] for selector in selectors if selector):
        own = [selector for selector in selectors if selector and selector["name"] == name]
        needed = {selector["key"] for selector in own if not selector.get("optional")}
        if (secret := read(apis.SECRET, name)) == {}:
            yield f"there is no Secret {name} in namespace {cluster.namespace}"
        elif secret and (absent := needed - (keys := set(secret.get("data") or {}))):
            yield f"Secret {name} has no key {_few(sorted(absent))}"
        elif secret and not needed and not keys & {*tokens.KEYS, *S3_LOGIN.values()}:
            known = ", ".join(tokens.KEYS)
            yield f"Secret {name} has none of the keys {known}; use --secret VARIABLE={name}:KEY"


def _few(items: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(items))
    return ", ".join(distinct[:3]) + (f" and {len(distinct) - 3} more" if distinct[3:] else "")
