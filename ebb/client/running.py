"""Submitting manifests. A job that exists runs again if its spec or its inputs have changed."""

from collections.abc import Callable, Sequence

from ebb import kinds
from ebb.client import actions, applying, jobs
from ebb.client.as_user import AsUser, optional
from ebb.client.cluster import Cluster
from ebb.client.jobs import Job
from ebb.core import apis, objects, well_known
from ebb.core.errors import Denied
from ebb.core.objects import Obj
from ebb.core.states import Phase
from ebb.kinds.lmevaljob import validate
from ebb.kinds.view import View
from ebb.kube.client import Client
from ebb.lifecycle import after, inputs, restores, runs
from ebb.manifests import Document


def submit(
    cluster: Cluster,
    documents: Sequence[Document],
    rerun: bool,
    on_apply: Callable[[Obj, str], None] = lambda obj, verb: None,
    on_rerun: Callable[[Job, str], None] = lambda job, why: None,
    *,
    brief: bool = False,
) -> list[Job]:
    """`on_apply` gets each object with a word such as "created", and `on_rerun` a job with the reason."""
    submitted: dict[str, Job] = {}
    for obj, verb, applied in applying.apply(cluster, documents, brief):
        on_apply(obj, verb)
        if applied:
            job, why = _renew(cluster.client, applied.restored(cluster.client), rerun)
            submitted[objects.uid(obj)] = job
            if why:
                on_rerun(job, why)
    return list(submitted.values())


def warnings(client: Client, job: Job) -> list[str]:
    """What a user should know about a job that was just submitted."""
    reader = AsUser(client)
    view = job.view(reader)
    if job.phase.is_final:
        return []
    found = optional(lambda: validate.warnings(view)) if job.ref.api == apis.LMEVALJOB else None
    # A user who may not read the settings cannot tell whether these are permitted.
    needs_permission = view.spec.get("allowOnline") or view.spec.get("allowCodeExecution")
    return [] if reader.was_denied and needs_permission else [f"{job.title}: {text}" for text in found or []]


def _renew(client: Client, job: Job, always: bool) -> tuple[Job, str]:
    """Ask for a new run if the job needs one. Returns the job, and why. A run in progress ends first."""
    run, why = job.alone.ledger.run, ""

    def patch(latest: Job) -> Obj | None:
        nonlocal why
        view = latest.view(client)
        if view.ledger.run != run or view.ledger.resetting or not (view.status or view.ledger.restored):
            return None
        has_begun = view.ledger.starts or latest.phase.is_final
        why = "--rerun was given" if always and has_begun else _cause(view)
        if not why or (runs.will_rerun(view) and not view.is_cancelled):
            return None
        if latest.phase.is_final or view.ledger.restored:
            return actions.rerun_request()
        if view.is_cancelled:
            raise actions.still_cancelling(job)
        return {"metadata": {"annotations": {well_known.RERUN: runs.next_run_token(view)}}}

    return jobs.change(client, job, patch)[0], why


def _cause(view: View) -> str:
    ledger, phase = view.ledger, view.kind.stored(view.job).phase
    if runs.is_edited(view) and (phase.is_final or runs.will_rerun(view)):
        return "its spec has changed"
    if restores.lacks_outcome(view):
        return "it was restored from a backup without its outcome"
    if phase is Phase.FAILED and ledger.spec and not ledger.starts:
        return "it failed before it started"
    if phase is Phase.CANCELLED and not ledger.starts:
        return ""
    if not (phase.is_final or ledger.since or (ledger.shards <= 1 and (ledger.done or view.work))):
        # It starts with what is there then, except for its copy of a runtime.
        return "its runtime has changed" if optional(lambda: inputs.has_stale_copy(view)) else ""
    if not ledger.digested:
        return "there is no record of the inputs that it used" if ledger.starts or phase.is_final else ""
    for ref in dict.fromkeys([*inputs.recorded(view), *(optional(lambda: after.targets(view.job)) or [])]):
        title = f"{ref.api.kind}/{ref.name}"
        try:
            if inputs.has_changed(view, ref):
                return f"{title} has {'a newer run' if ref.api in kinds.JOB_APIS else 'changed'}"
        except Denied:
            return f"you may not read {title}, which may have changed"
    return ""
