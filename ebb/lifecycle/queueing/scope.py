"""Which jobs Ebb queues, and which Workload stands for each."""

import hashlib
import json
from dataclasses import asdict, dataclass

from ebb.core import apis, objects, well_known
from ebb.core.apis import Api, Ref
from ebb.core.errors import Denied
from ebb.core.objects import Obj, dig
from ebb.core.settings import Settings
from ebb.kinds.view import View
from ebb.lifecycle.queueing import config, keys

DEFAULT_QUEUE = "default"


@dataclass(frozen=True)
class WorkloadRecord:
    """An annotation that `admit` puts on a job before it makes the Workload, and takes off after.

    With it, removing the queue label neither frees a running job from its quota nor strands its Workload.
    """

    workload: str = ""
    admission: str = ""  # the admission that `suspend: false` was written for
    refusal: str = ""  # why the API server does not take the Workload

    @staticmethod
    def of(job: Obj) -> "WorkloadRecord":
        try:
            stored = json.loads(objects.annotations(job)[well_known.WORKLOAD])
        except (KeyError, ValueError, RecursionError):
            return WorkloadRecord()
        if dig(stored, "job") != objects.uid(job):  # copied from another job
            return WorkloadRecord()
        return WorkloadRecord(**{key: str(stored.get(key, "")) for key in vars(WorkloadRecord())})

    def encode(self, job: Obj) -> str:
        stored = {key: value for key, value in asdict(self).items() if value}
        return json.dumps({"job": objects.uid(job)} | stored, separators=(",", ":"))


def workload_name(kind: str, group: str, name: str, uid: str) -> str:
    """The name that Kueue's own integrations would choose."""
    digest = hashlib.sha1("\n".join((kind, group, name, uid)).encode(), usedforsecurity=False).hexdigest()
    return f"{f'{kind.lower()}-{name}'[:247]}-{digest[:5]}"


def by_name(job: Ref) -> dict[str, str]:
    """The labels of the Workloads of every job that has had this name."""
    return {well_known.KIND: job.api.kind.lower(), keys.JOB_KEY: objects.digest(job.name)}


def prebuilt_name(view: View) -> str:
    return (objects.labels(view.job) | objects.annotations(view.job)).get(keys.PREBUILT, "")


def wanted_name(view: View) -> str:
    api = view.kind.api
    return prebuilt_name(view) or workload_name(api.kind, api.group, view.name, view.uid)


def find_workload(view: View) -> Obj | None:
    """The job's Workload, or the object that has its name."""
    record = WorkloadRecord.of(view.job)
    for name in filter(None, (record.workload, wanted_name(view))):
        if found := view.get(apis.WORKLOAD, name):
            return found
    if record.workload or not has_started(view):
        return None
    # A job that is taken over as it runs. Kueue may have shortened the name.
    earlier = view.select(apis.WORKLOAD, {keys.JOB_UID: view.uid})
    return next((found for found in earlier if objects.is_controlled_by(found, view.job)), None)


def has_started(view: View) -> bool:
    if view.ledger.starts:
        return bool(view.ledger.since)
    return view.kind.stored(view.job).phase.is_underway


def queue_name(view: View) -> str:
    """The job's LocalQueue. Only for an unlabelled job that never started does this cost a read."""
    if name := objects.labels(view.job).get(well_known.QUEUE):
        return name
    phase = view.kind.stored(view.job).phase
    if view.ledger.starts or phase.is_underway or phase.is_final:
        return ""
    try:
        queue = view.snapshot.get_common(Ref(apis.LOCAL_QUEUE, view.namespace, DEFAULT_QUEUE))
    except Denied:
        return ""
    # Kueue gives the default to a job as it is created, so a later queue does not catch a suspended job.
    if queue is None or _created(queue) > _created(view.job):
        return ""
    owner = objects.controller(view.job)
    return "" if owner and config.read(view.snapshot).manages_owner(owner) else DEFAULT_QUEUE


def _created(obj: Obj) -> str:
    return str(dig(obj, "metadata", "creationTimestamp", default=""))


def needs_queue(view: View) -> bool:
    """Whether the job may start only on an admission."""
    return bool(queue_name(view) or prebuilt_name(view)) or (
        not has_started(view) and view.settings.flag("kueue-manage-unlabelled")
    )


def is_queued(view: View) -> bool:
    """Whether Ebb is the job's Kueue integration."""
    if view.preview or not (WorkloadRecord.of(view.job).workload or needs_queue(view)):
        return False
    kueue = config.read(view.snapshot)
    is_covered = bool(WorkloadRecord.of(view.job).workload) or kueue.covers(view.snapshot, view.namespace)
    return is_covered and not _yields(view, kueue)


def is_yielded(view: View) -> bool:
    """Whether Kueue's own integration queues the job, and so controls `suspend`."""
    if view.preview or not objects.labels(view.job).get(well_known.QUEUE):
        return False
    kueue = config.read(view.snapshot)
    return _yields(view, kueue) and kueue.covers(view.snapshot, view.namespace)


def mode(settings: Settings, api: Api) -> str:
    return settings.choice(f"kueue-{api.kind.lower()}", "auto", "own", "yield")


def _yields(view: View, kueue: config.Config) -> bool:
    api = view.kind.api
    if (chosen := mode(view.settings, api)) != "auto":
        return chosen == "yield"
    if kueue.document is not None or not view.kind.upstream.in_kueue:
        return kueue.integrates(api)
    workload = find_workload(view)
    if workload is None or prebuilt_name(view) or well_known.KIND in objects.labels(workload):
        return False
    writers: list[Obj] = dig(workload, "metadata", "managedFields", default=[])
    return any(
        w.get("manager") == "kueue" and "f:podSets" in dig(w, "fieldsV1", "f:spec", default={})
        for w in writers
    )
