"""Deleting a job without taking the only copy of anything along."""

import re
import time
from typing import NamedTuple

from ebb.client import jobs, uploads
from ebb.client.as_user import optional
from ebb.client.cluster import Cluster
from ebb.client.jobs import Job
from ebb.core import apis, objects
from ebb.core.errors import EbbError
from ebb.core.states import Phase
from ebb.kube.client import path_of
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
    client = cluster.client
    job = jobs.latest(client, job)
    for _ in range(_PATIENCE):
        if force or not _lacks_record(cluster, job):
            break
        time.sleep(0.5)
        job = jobs.latest(client, job)
    if not force and (loss := _loss(cluster, job)):
        raise EbbError(f"{job.title} is not deleted, since {loss}. To lose that, use --force")
    kept = [] if claims else expiry.disown_claims(job.view(client))
    if kept:  # a job that stays must not lose its claims
        client.request("DELETE", path_of(job.ref), query={"dryRun": "All"})
    for write in kept:
        client.patch(apis.ref_of(write.obj), write.patch)
    client.delete(job.ref, objects.uid(job.obj))
    recorded = optional(lambda: len(list(jobs.left_by(cluster, job.title, history.RECORD))))
    uploaded = re.findall(rf"{uploads.PREFIX}\w+", str(objects.dig(job.obj, "spec", "pod", "volumes")))
    return Deleted(job.phase, recorded or 0, [objects.name(each.obj) for each in kept], sorted(set(uploaded)))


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
