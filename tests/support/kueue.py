"""Queued jobs for tests, and Kueue's part for a test to play. It writes as Kueue's scheduler does."""

from ebb.core import apis, objects, well_known, work
from ebb.lifecycle.queueing import config, keys
from tests.support import lmeval, modeltraining, trainjob
from tests.support.mpi import mpijob
from tests.support.pytorch import pytorchjob

CLUSTER_QUEUE = "everyone"


def queued(job, queue="main", **labels):
    """Further labels are Kueue's, as in `priority_class="high"`."""
    added = {keys.PREFIX + key.replace("_", "-"): value for key, value in labels.items()}
    merged = objects.labels(job) | added | {well_known.QUEUE: queue}
    return job | {"metadata": job["metadata"] | {"labels": merged}}


def job_of_kind(stage, api):
    """A small job, whose references are put in the stage's namespace."""
    if api == apis.TRAINJOB:
        stage.add(trainjob.runtime())
        return trainjob.trainjob()
    if api == apis.MODELTRAINING:
        for reference in modeltraining.references(stage.namespace):
            stage.add(reference)
        return modeltraining.training()
    if api == apis.PYTORCHJOB:
        return pytorchjob(workers=1)
    return mpijob(workers=1) if api == apis.MPIJOB else lmeval.plain_job()


def released_work(stage):
    found = (obj for api in work.APIS for obj in stage.all(api).values())
    return [objects.title(obj) for obj in found if work.is_released(obj) and not work.has_ended(obj)]


class Kueue:
    def __init__(self, stage):
        self.stage = stage

    def configure(self, document):
        self.stage.overlay.put("kueue-system", "kueue-manager-config", {config.KEY: document})

    def unique(self, name):
        """For an object that has no namespace, on a server that tests share."""
        return f"{self.stage.namespace}-{name}"

    def flavor(self, name, **spec):
        return objects.name(self.stage.add(apis.RESOURCE_FLAVOR.new(self.unique(name), spec=spec)))

    def priority_class(self, name, value):
        return objects.name(self.stage.add(apis.WORKLOAD_PRIORITY_CLASS.new(self.unique(name), value=value)))

    def workload(self, job):
        selector = {keys.JOB_UID: objects.uid(job)}
        found = self.stage.client.list(apis.WORKLOAD, self.stage.namespace, selector)
        assert len(found) <= 1
        return found[0] if found else None

    def holds_quota(self, job):
        workload = self.workload(job) or {}
        return objects.is_true(workload, "QuotaReserved") and not objects.is_true(workload, "Finished")

    def admit(self, job, flavor=None, checks=(), **assignment):
        """With a check that is not Ready, this only reserves the quota."""
        workload = self.workload(job)
        flavors = {"flavors": {"cpu": flavor}} if flavor else {}
        assignments = [
            {"name": each["name"], "count": each["count"], **flavors, **assignment}
            for each in workload["spec"]["podSets"]
        ]
        changes = [self._condition("QuotaReserved", True, "QuotaReserved")]
        if all(check["state"] == "Ready" for check in checks):
            changes.append(self._condition("Admitted", True, "Admitted"))
        if objects.condition(workload, "Evicted"):
            changes.append(self._condition("Evicted", False, "QuotaReserved"))
        stamped = [{"message": "", "lastTransitionTime": self._now(), **check} for check in checks]
        admission = {"clusterQueue": CLUSTER_QUEUE, "podSetAssignments": assignments}
        self.write(job, *changes, admission=admission, **({"admissionChecks": stamped} if checks else {}))

    def evict(self, job, reason="Preempted", **fields):
        self.write(job, self._condition("Evicted", True, reason, "another needs the room"), **fields)

    def refuse(self, job, reason, message):
        self.write(job, self._condition("QuotaReserved", False, reason, message))

    def write(self, job, *conditions, **fields):
        workload = self.workload(job)
        status = {key: value for key, value in workload.get("status", {}).items() if key != "reclaimablePods"}
        by_type = {entry["type"]: entry for entry in (*status.get("conditions", []), *conditions)}
        metadata = {key: workload["metadata"][key] for key in ("name", "namespace")}
        status |= fields | {"conditions": list(by_type.values())}
        body = apis.WORKLOAD.new("", metadata=metadata, status=status)
        self.stage.client.apply(body, "kueue-admission", subresource="status")

    def start(self, manifest, **how):
        """Submit a job and admit it. Gives the job, whose work is released."""
        job = self.stage.submit(
            manifest if well_known.QUEUE in objects.labels(manifest) else queued(manifest)
        )
        self.admit(job, **how)
        return self.stage.settle(job)

    def _now(self):
        return objects.timestamp(self.stage.clock())

    def _condition(self, type_, holds, reason, message=""):
        fields = {"reason": reason, "message": message, "lastTransitionTime": self._now()}
        return {"type": type_, "status": str(holds), **fields}
