"""Deleting a job without taking the only copy of anything along."""

import re
import time
from typing import NamedTuple

from ebb.client import jobs, lookup, uploads
from ebb.client.as_user import optional
from ebb.client.cluster import Cluster
from ebb.client.jobs import Job
from ebb.core import apis, objects
from ebb.core.errors import Conflict, EbbError
from ebb.core.states import Phase
from ebb.core.writes import Patch
from ebb.kube.client import Client, path_of
from ebb.lifecycle import expiry, recording
from ebb.records import history
from ebb.records.only_copy import IN_POD

_PATIENCE = 10  # tries, half a second apart: the record follows the outcome by one write


class Deleted(NamedTuple):
    """What a deleted job leaves."""

    state: Phase  # at the time. A run that had not ended has no record
    runs: int  # of this name in the history, with their results and logs
    claims: list[str]  # that the job owned
    uploads: list[str]


def delete(cluster: Cluster, job: Job, *, claims: bool = False, force: bool = False) -> Deleted:
    """The job's own claims stay, as at its expiry, unless `claims` is set."""
    client, kept = cluster.client, list[Patch]()
    for _ in range(jobs.ATTEMPTS):
        # One that has given up its claims must go.
        job = jobs.latest(client, job) if force or kept else _safe_to_delete(cluster, job)
        if not claims and (owned := expiry.disown_claims(job.view(client))):
            client.request("DELETE", path_of(job.ref), query={"dryRun": "All"})  # the user may lack the right
            for write in owned:
                client.patch(apis.ref_of(write.obj), write.patch)
            kept += owned
        if _delete_as_read(client, job):
            break
    else:
        raise EbbError(f"{job.title} keeps changing; try again")
    recorded = optional(lambda: len(list(lookup.left_by(cluster, job.title, history.RECORD))))
    uploaded = re.findall(rf"{uploads.PREFIX}\w+", str(objects.dig(job.obj, "spec", "pod", "volumes")))
    return Deleted(job.phase, recorded or 0, [objects.name(each.obj) for each in kept], sorted(set(uploaded)))


def _safe_to_delete(cluster: Cluster, job: Job) -> Job:
    """The job as it is now. Raises EbbError if something would be lost with it."""
    job = jobs.latest(cluster.client, job)
    for _ in range(_PATIENCE):
        if not _lacks_record(cluster, job):
            break
        time.sleep(0.5)
        job = jobs.latest(cluster.client, job)
    if loss := _loss(cluster, job):
        raise EbbError(f"{job.title} is not deleted, since {loss}. To lose that, use --force")
    return job


def _delete_as_read(client: Client, job: Job) -> bool:
    """False if it has changed: it may have ended since, with results that are nowhere else yet."""
    try:
        client.delete(job.ref, objects.uid(job.obj), version=objects.version(job.obj))
    except Conflict:
        return False
    return True


def _lacks_record(cluster: Cluster, job: Job) -> bool:
    view = job.view(cluster.client)
    if not (view.stored.phase.is_final and view.is_managed) or view.ledger.recorded >= view.ledger.run:
        return False
    return not optional(lambda: recording.is_complete(view))


def _loss(cluster: Cluster, job: Job) -> str:
    view = job.view(cluster.client)
    if job.only_copy and job.only_copy.state == IN_POD:
        return job.files_warning
    if job.phase.is_underway and optional(lambda: view.kind.observe(view).only_copy):
        return "its pod has the only copy of its result, and has yet to store it"
    if _lacks_record(cluster, job):
        return "its outcome is not in the history yet (`ebb doctor` checks that Ebb is running)"
    return ""
